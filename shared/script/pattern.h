/// Lua's string patterns. The library's own matcher can backtrack for years and cannot be interrupted.
#pragma once

#include "script/sandbox.h"

enum { WK_PATTERN_MAX_CAPTURES = 32 };

typedef struct {
    const char *start, *end; ///< `end` is nullptr while the capture is open.
    bool is_position;
} wk_capture;

/// Fill in the members up to `pattern_end`. Both strings must have a zero byte after them, as Lua's do.
typedef struct {
    lua_State *lua;
    const char *text, *text_end;
    const char *pattern, *pattern_end;
    int depth, capture_count;
    wk_capture captures[WK_PATTERN_MAX_CAPTURES];
} wk_matcher;

/// Returns the end of the match that starts at `at`, or nullptr. Raises a Lua error on a bad pattern or when time is
/// up.
const char *wk_match_at(wk_matcher *matcher, const char *at);
