/// The window that shows finished frames and reports input. A process has at most one.
#pragma once

#include "base/error.h"
#include "platform/event.h"

#include <welkin/math.h>

typedef struct wk_window wk_window;

typedef struct {
    bool fullscreen;
    bool vsync;
    bool smooth;      ///< Scale the picture with a linear filter.
    bool whole_scale; ///< Enlarge the picture by whole numbers only.
} wk_window_options;

/// Fails when there is no display.
wk_window *wk_window_open(const char *title, int width, int height, wk_error *err);
void wk_window_close(wk_window *window);
void wk_window_set_options(wk_window *window, wk_window_options options);
/// In the screen's real pixels, which on a high-DPI screen are more than were asked for.
void wk_window_size(const wk_window *window, int *width, int *height);
/// False while it is minimised.
bool wk_window_visible(const wk_window *window);

/// Takes the next event. False when none waits.
bool wk_window_poll(wk_window *window, wk_event *event);
/// A captured mouse is hidden, stays in the window and never meets its edge.
void wk_window_capture_mouse(wk_window *window, bool capture);
/// Text events, and the input method's pop-up, come only while this is on.
void wk_window_take_text(wk_window *window, bool take);
/// A heap copy of the clipboard's text.
char *wk_window_clipboard(const wk_window *window);

/// Shows pixels, whose rows are `stride` pixels apart, as large as they fit with their shape kept.
void wk_window_present(wk_window *window, const wk_color *pixels, int width, int height, int stride);
