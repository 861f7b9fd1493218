/// Stock files with placeholders such as @NAME@.
#pragma once

#include "base/files.h"

typedef struct {
    const char *placeholder; ///< nullptr ends a list.
    char *text;
} wk_substitution;

/// Appends the file's text with its placeholders replaced. What is put in is not searched again.
bool wk_fill_template(const char *path, const wk_substitution *substitutions, wk_buffer *text, wk_error *err);
/// Frees each `text`.
void wk_substitutions_free(const wk_substitution *substitutions);
/// The path, made absolute if it exists, as a JSON string. Frees `path`; the caller frees the result.
char *wk_path_to_json(char *path);
