#include "mod/template.h"

#include "base/json.h"
#include "base/text.h"

enum { LARGEST_TEMPLATE = 1 << 20 };

bool wk_fill_template(const char *path, const wk_substitution *substitutions, wk_buffer *text, wk_error *err) {
    wk_buffer template = {};
    const bool read = wk_read_text(path, LARGEST_TEMPLATE, &template, err);
    for (const char *c = wk_buffer_text(&template); read && *c;) {
        const wk_substitution *match = substitutions;
        while (match->placeholder && !wk_starts_with(c, match->placeholder))
            match++;
        wk_put(text, match->placeholder ? match->text : c, match->placeholder ? strlen(match->text) : 1);
        c += match->placeholder ? strlen(match->placeholder) : 1;
    }
    wk_buffer_free(&template);
    return read;
}

void wk_substitutions_free(const wk_substitution *substitutions) {
    for (; substitutions->placeholder; substitutions++)
        free(substitutions->text);
}

char *wk_path_to_json(char *path) {
    char *real = realpath(path, nullptr);
    wk_buffer text = {};
    wk_print_json(&text, wk_json_text(real ? real : path));
    wk_buffer_truncate(&text, text.size - 1);
    free(path);
    free(real);
    return (char *)text.data;
}
