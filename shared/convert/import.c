#include "convert/import.h"

#include "base/text.h"
#include "convert/script.h"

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
    wk_buffer contents = {};
    const bool found = import->job->supply(import->job->context, reference, &contents);
    if (found)
        *source = (wk_source){wk_arena_text(&import->arena, reference),
                              wk_arena_copy(&import->arena, wk_buffer_text(&contents), contents.size), contents.size};
    wk_buffer_free(&contents);
    return found;
}

bool wk_import_probe(wk_import *import, const char *reference) {
    return import->job->supply(import->job->context, reference, nullptr);
}

bool wk_source_starts_with(const wk_source *source, const char *magic) {
    const size_t length = strlen(magic);
    return source->size >= length && memcmp(source->data, magic, length) == 0;
}

static const char PNG_MAGIC[] = "\x89PNG", JPEG_MAGIC[] = "\xff\xd8\xff", DDS_MAGIC[] = "DDS ";

bool wk_is_picture(const wk_source *source) {
    return wk_source_starts_with(source, PNG_MAGIC) || wk_source_starts_with(source, JPEG_MAGIC) ||
           wk_source_starts_with(source, DDS_MAGIC) || wk_ends_with(source->name, ".tga");
}

wk_image *wk_decode_image(wk_import *import, const wk_source *source) {
    if (!wk_is_picture(source))
        return wk_run_texture_script(import, source);
    if (wk_source_starts_with(source, PNG_MAGIC))
        return wk_decode_png(source, import->err);
    if (wk_source_starts_with(source, JPEG_MAGIC))
        return wk_decode_jpeg(source, import->err);
    if (wk_source_starts_with(source, DDS_MAGIC))
        return wk_decode_dds(import, source);
    return wk_decode_tga(source, import->err);
}

int32_t wk_import_texture(wk_import *import, const wk_source *source) {
    wk_image *image = wk_decode_image(import, source);
    if (!image)
        wk_import_warn(import, "%s", import->err->text);
    return wk_builder_add_image(&import->model, image ? image : wk_image_placeholder());
}
