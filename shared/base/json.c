#include "base/json.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

json_t *wk_json_text(const char *text) {
    if (!text)
        return json_null();
    wk_buffer valid = {};
    while (*text) {
        const char *start = text;
        if (wk_next_character(&text) == 0xfffd)
            wk_print(&valid, "\xef\xbf\xbd");
        else
            wk_put(&valid, start, (size_t)(text - start));
    }
    json_t *value = json_string(wk_buffer_text(&valid));
    wk_buffer_free(&valid);
    return value;
}

json_t *wk_json_float(float value) {
    if (!isfinite(value))
        return json_null();
    wk_buffer text = {};
    wk_print_float(&text, value);
    json_t *number = json_real(strtod(wk_buffer_text(&text), nullptr));
    wk_buffer_free(&text);
    return number;
}

static int append(const char *text, size_t size, void *buffer) {
    wk_put(buffer, text, size);
    return 0;
}

void wk_print_json(wk_buffer *buffer, json_t *value) {
    json_dump_callback(value ? value : json_null(), append, buffer, JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
    wk_put_u8(buffer, '\n');
    json_decref(value);
}

void wk_answer_json(json_t *value) {
    wk_buffer line = {};
    wk_print_json(&line, value);
    fputs(wk_buffer_text(&line), stdout);
    wk_buffer_free(&line);
}
