/// The size of the frame, which need not be the window's.
#pragma once

#include <welkin/core.h>

typedef struct {
    int width, height;
} wk_size;

#define WK_USUAL_WINDOW ((wk_size){1280, 720})
#define WK_USUAL_FIXED_FRAME ((wk_size){320, 200})

/// Reads "640x480", or a share of the window such as "50%". False, with `size` unchanged, for anything else.
bool wk_resolution_parse(const char *text, wk_size window, wk_size *size);
