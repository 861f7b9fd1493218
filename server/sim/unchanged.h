/// Telling which entities an edit of the map left alone.
#pragma once

#include "sim/stage.h"

/// For each entity of the stage, the index of one of `old` (may be nullptr) with the same text, or -1. To be freed.
int *wk_match_unchanged(const wk_stage *stage, const wk_stage *old);
