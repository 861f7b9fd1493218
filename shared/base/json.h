/// The one-line JSON that commands answer with.
#pragma once

#include "base/bytes.h"
#include <jansson.h>

/// A JSON string of any bytes: those that are not UTF-8 become U+FFFD. nullptr gives null.
json_t *wk_json_text(const char *text);
/// A number that prints as the float's shortest decimal; null if it is not finite.
json_t *wk_json_float(float value);
/// Appends the value and a newline, and releases the value.
void wk_print_json(wk_buffer *buffer, json_t *value);
/// The same, to standard output.
void wk_answer_json(json_t *value);
