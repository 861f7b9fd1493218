#include "convert/import.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

void wk_import_warn(wk_import *import, const char *format, ...) {
    if (import->facts.warning[0])
        return;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(import->facts.warning, sizeof import->facts.warning, format, arguments);
    va_end(arguments);
}

bool wk_import_read(wk_import *import, const char *reference, wk_source *source) {
    wk_buffer contents = {0};
    const bool found = import->job->supply(import->job->context, reference, &contents);
    if (found)
        *source = (wk_source){wk_arena_text(&import->arena, reference),
                              wk_arena_copy(&import->arena, wk_buffer_text(&contents), contents.size), contents.size};
    wk_buffer_free(&contents);
    return found;
}

bool wk_import_probe(wk_import *import, const char *reference) {
    return import->job->supply(import->job->context, reference, NULL);
}

bool wk_source_starts_with(const wk_source *source, const char *magic) {
    const size_t length = strlen(magic);
    return source->size >= length && memcmp(source->data, magic, length) == 0;
}

wk_image *wk_decode_image(wk_import *import, const wk_source *source) {
    if (wk_source_starts_with(source, "\x89PNG"))
        return wk_decode_png(source, import->err);
    if (wk_source_starts_with(source, "\xff\xd8\xff"))
        return wk_decode_jpeg(source, import->err);
    if (wk_ends_with(source->name, ".tga"))
        return wk_decode_tga(source, import->err);
    wk_fail(import->err, WK_IN_FILE(source->name), "%s",
            source->size ? "not an image or model in a supported format" : "the file is empty");
    return NULL;
}

int32_t wk_import_texture(wk_import *import, const wk_source *source) {
    wk_image *image = wk_decode_image(import, source);
    if (!image)
        wk_import_warn(import, "%s", import->err->text);
    return wk_builder_add_image(&import->model, image ? image : wk_image_placeholder());
}
