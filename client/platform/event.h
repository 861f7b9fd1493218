/// What a player does to a window. Tests and scripts make the same events without one.
#pragma once

#include <welkin/core.h>

enum { WK_KEY_NAME_SIZE = 32 };

typedef enum {
    WK_EVENT_KEY_DOWN,
    WK_EVENT_KEY_UP,
    WK_EVENT_TEXT,
    WK_EVENT_MOTION,
    WK_EVENT_FOCUS_LOST,
    WK_EVENT_CLOSE,
} wk_event_type;

enum { WK_SHIFT = 1, WK_CTRL = 2, WK_ALT = 4 };

typedef struct {
    wk_event_type type;
    /// The UTF-8 that was typed, or a key's name: lower case, for its place on a US keyboard ("w", "space",
    /// "left_shift"). The mouse has "mouse1" (left), "mouse2" (right), "mouse3", "wheel_up" and "wheel_down".
    char text[WK_KEY_NAME_SIZE];
    unsigned modifiers;
    bool repeat;
    float x, y;   ///< Motion: the cursor, from 0 to 1 across and down the picture.
    float dx, dy; ///< Motion: how far the mouse moved, in its own counts.
} wk_event;

/// True for the names that key events have.
bool wk_is_key_name(const char *name);
