/// Entities as flat pictures.
#pragma once

#include "scene/draft.h"
#include "scene/looks.h"

/// A sprite about the entity's origin, as an env_sprite is.
void wk_draw_sprite(wk_draft *draft, wk_subject subject, const wk_art *sprite);
/// A sprite that stands on the origin and is `height` units tall, as a unit's is.
void wk_draw_standing_sprite(wk_draft *draft, wk_subject subject, const wk_art *sprite, float height);
