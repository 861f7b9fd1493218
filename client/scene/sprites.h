/// Entities as flat pictures.
#pragma once

#include "scene/draft.h"
#include "scene/looks.h"

#define WK_HEADINGS 8

/// Which side of a thing is seen from that direction: 0 is its front, and each next is 45 degrees round to its left.
int wk_heading_from(wk_vec3 direction, float yaw);

/// The entity's present picture. With a `height` it stands on the origin and is that tall, as a unit's does; with 0 it
/// lies about the origin, as an env_sprite's does.
wk_billboard wk_sprite_of(const wk_draft *draft, wk_subject subject, const wk_art *sprite, float height);
