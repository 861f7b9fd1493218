/// Telling which entities an edit of the map left alone.
#pragma once

#include "world/level.h"

/// For each entity of the level, the index of one of `old` (may be nullptr) whose state it can keep, or -1. To be
/// freed.
int *wk_match_unchanged(const wk_level *level, const wk_level *old);
