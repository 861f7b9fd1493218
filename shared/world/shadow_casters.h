/// The world's brushes as shadow rays see them.
#pragma once

#include "world/brush.h"

const struct wk_shadow_casters *wk_shadow_casters_build(const wk_brush *brushes, size_t count, wk_arena *memory);
