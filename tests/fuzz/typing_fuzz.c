// What a player or a server can put into text: key names, resolutions, edited lines and laid-out text.
#include "app/bindings.h"
#include "app/resolution.h"
#include "base/text.h"
#include "fuzz.h"
#include "ui/line.h"

static void edit(wk_line *line, const char *text) {
    static const char *const keys[] = {"backspace", "delete", "left", "right", "home", "end"};
    for (; *text; text++) {
        const uint8_t byte = (uint8_t)*text;
        wk_event event = {WK_EVENT_TEXT, {*text}, byte & 8 ? WK_CTRL : 0};
        if (byte < 16) {
            event.type = WK_EVENT_KEY_DOWN;
            wk_set_text(event.text, sizeof event.text, keys[byte % WK_COUNT(keys)]);
        }
        wk_line_event(line, &event);
        if (line->caret > strlen(line->text))
            abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = wk_copy(data, size), label[WK_CHORD_TEXT_SIZE];
    wk_chord chord;
    wk_chord_parse(text, &chord);
    wk_chord_label(&chord, label);
    wk_size frame;
    wk_resolution_parse(text, WK_USUAL_WINDOW, &frame);

    wk_line line = {};
    edit(&line, text);
    // Opening the font takes far longer than a case.
    static wk_canvas canvas;
    static bool opened;
    if (!opened)
        canvas = wk_canvas_create();
    opened = true;
    wk_canvas_clear(&canvas);
    const wk_text_style style = {.wrap = (float)(size % 64)};
    wk_canvas_text(&canvas, (wk_point){}, text, style);
    wk_line_draw(&line, &canvas, (wk_point){}, 100, (wk_text_style){}, size % 2);
    free(text);
    return 0;
}
