/// One line of text that the player is typing.
#pragma once

#include "platform/event.h"
#include "ui/canvas.h"

enum { WK_LINE_SIZE = 256 };

/// Zeroed is empty.
typedef struct {
    char text[WK_LINE_SIZE];
    size_t caret; ///< In bytes; never inside a character.
} wk_line;

/// Replaces the text, and puts the caret at its end.
void wk_line_set(wk_line *line, const char *text);
/// Takes typed text and editing keys. False for any other event.
bool wk_line_event(wk_line *line, const wk_event *event);
/// Draws as much as fits in `width`, with the caret in view. A secret is drawn as dots.
void wk_line_draw(const wk_line *line, wk_canvas *canvas, wk_point at, float width, wk_text_style style, bool secret);
