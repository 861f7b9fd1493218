/// The colours of the engine's own screens.
#pragma once

#include <welkin/math.h>

#define WK_THEME_TEXT ((wk_color){232, 238, 246, 255})
#define WK_THEME_DIM ((wk_color){148, 163, 184, 255})
#define WK_THEME_ACCENT ((wk_color){96, 200, 255, 255})
#define WK_THEME_ERROR ((wk_color){255, 132, 112, 255})
#define WK_THEME_PANEL ((wk_color){10, 16, 28, 225})
#define WK_THEME_RAISED ((wk_color){255, 255, 255, 30})
