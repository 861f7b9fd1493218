#include "convert/convert.h"

#include "base/text.h"
#include "convert/import.h"

typedef struct {
    const char *format;
    const char *magic, *extension; // Either identifies the format; either may be NULL.
    bool (*read)(wk_import *import);
} model_reader;

static const model_reader model_readers[] = {
    {"obj", NULL, ".obj", wk_read_obj},
};

static const model_reader *choose_reader(const wk_source *file) {
    for (size_t i = 0; i < WK_COUNT(model_readers); i++)
        if (model_readers[i].magic && wk_source_starts_with(file, model_readers[i].magic))
            return &model_readers[i];
    for (size_t i = 0; i < WK_COUNT(model_readers); i++)
        if (model_readers[i].extension && wk_ends_with(file->name, model_readers[i].extension))
            return &model_readers[i];
    return NULL;
}

static bool read_file(wk_import *import) {
    wk_asset *asset = &import->facts;
    const model_reader *reader = choose_reader(&import->file);
    if (reader ? !reader->read(import) : !(import->image = wk_decode_image(import, &import->file)))
        return false;
    wk_set_text(asset->format, sizeof asset->format, import->image ? "image" : reader->format);
    asset->kind = import->image ? WK_ASSET_IMAGE : WK_ASSET_MODEL;
    if (!import->image)
        return wk_builder_finish(&import->model, &asset->model, WK_IN_FILE(import->file.name), import->err);
    wk_image_scan_alpha(import->image);
    asset->image = *import->image;
    return true;
}

bool wk_convert(const wk_conversion *job, wk_buffer *packed, wk_error *err) {
    wk_import import = {.job = job, .file = {job->name, job->data, job->size}, .err = err};
    bool converted = read_file(&import);
    if (converted)
        wk_asset_pack(&import.facts, packed);
    if (packed->size > WK_ASSET_MAX_PACKED_SIZE)
        converted = WK_REFUSE(&import, "converted, it is over the limit of %d MB", WK_ASSET_MAX_PACKED_SIZE >> 20);
    wk_image_free(import.image);
    wk_builder_free(&import.model);
    wk_arena_free(&import.arena);
    return converted;
}
