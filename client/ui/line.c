#include "ui/line.h"

#include "base/text.h"

#include <stdio.h>

void wk_line_set(wk_line *line, const char *text) {
    wk_set_text(line->text, sizeof line->text, text);
    line->caret = strlen(line->text);
}

static bool inside_character(char byte) {
    return (byte & 0xc0) == 0x80;
}

static size_t step_back(const wk_line *line, size_t place) {
    while (place > 0 && inside_character(line->text[--place]))
        continue;
    return place;
}

static size_t step_on(const wk_line *line, size_t place) {
    while (line->text[place] && inside_character(line->text[++place]))
        continue;
    return place;
}

static size_t word_start(const wk_line *line) {
    size_t place = line->caret;
    while (place > 0 && line->text[place - 1] == ' ')
        place--;
    while (place > 0 && line->text[place - 1] != ' ')
        place--;
    return place;
}

static void erase(wk_line *line, size_t from, size_t to) {
    memmove(line->text + from, line->text + to, strlen(line->text + to) + 1);
    line->caret = from;
}

static void insert(wk_line *line, const char *text) {
    const size_t length = strlen(line->text), added = strlen(text);
    if (length + added >= sizeof line->text)
        return;
    memmove(line->text + line->caret + added, line->text + line->caret, length - line->caret + 1);
    for (size_t i = 0; i < added; i++)
        line->text[line->caret++] = (char)((uint8_t)text[i] < ' ' ? ' ' : text[i]);
}

static bool edit(wk_line *line, const char *key, bool by_word) {
    const size_t before = by_word ? word_start(line) : step_back(line, line->caret);
    if (wk_same(key, "backspace"))
        erase(line, before, line->caret);
    else if (wk_same(key, "delete"))
        erase(line, line->caret, step_on(line, line->caret));
    else if (wk_same(key, "left"))
        line->caret = before;
    else if (wk_same(key, "right"))
        line->caret = step_on(line, line->caret);
    else if (wk_same(key, "home"))
        line->caret = 0;
    else if (wk_same(key, "end"))
        line->caret = strlen(line->text);
    else
        return false;
    return true;
}

bool wk_line_event(wk_line *line, const wk_event *event) {
    if (event->type == WK_EVENT_TEXT) {
        insert(line, event->text);
        return true;
    }
    return event->type == WK_EVENT_KEY_DOWN && edit(line, event->text, event->modifiers & WK_CTRL);
}

static float width_of(const wk_line *line, wk_canvas *canvas, size_t from, size_t to, wk_text_style style) {
    char part[WK_LINE_SIZE];
    snprintf(part, sizeof part, "%.*s", (int)(to - from), line->text + from);
    return wk_canvas_measure(canvas, part, style).x;
}

void wk_line_draw(const wk_line *line, wk_canvas *canvas, wk_point at, float width, wk_text_style style, bool secret) {
    wk_line shown = *line;
    if (secret)
        memset(shown.text, '*', strlen(shown.text));
    size_t first = 0, last = strlen(shown.text);
    while (first < shown.caret && width_of(&shown, canvas, first, shown.caret, style) > width)
        first = step_on(&shown, first);
    while (last > shown.caret && width_of(&shown, canvas, first, last, style) > width)
        last = step_back(&shown, last);
    shown.text[last] = 0;
    const float height = wk_canvas_text(canvas, at, shown.text + first, style).y;
    const float caret = at.x + width_of(&shown, canvas, first, shown.caret, style);
    wk_canvas_rect(canvas, (wk_rect){caret, at.y, 1.5f, height}, 0, wk_color_or_white(style.color));
}
