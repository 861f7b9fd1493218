#include "convert/convert.h"

#include "base/text.h"
#include "convert/import.h"
#include "convert/skeleton.h"

typedef struct {
    const char *format;
    const char *magic, *extension; // Either identifies the format; either may be nullptr.
    bool (*read)(wk_import *import);
} file_reader;

static const file_reader file_readers[] = {
    {"obj", nullptr, ".obj", wk_read_obj},       {"gltf", "glTF", ".glb", wk_read_gltf},
    {"gltf", nullptr, ".gltf", wk_read_gltf},    {"m3", "43DM", ".m3", wk_read_m3},
    {"m3d", "3DMO", ".m3d", wk_read_m3d_binary}, {"m3d", "3dmodel", ".a3d", wk_read_m3d_ascii},
    {"mdl", "IDST", ".mdl", wk_read_mdl},        {"spr", "IDSP", ".spr", wk_read_spr},
};

static bool read_picture(wk_import *import) {
    import->image = wk_decode_image(import, &import->file);
    return import->image != nullptr;
}

static const file_reader *choose_reader(const wk_source *file) {
    static const file_reader picture = {"image", .read = read_picture}, script = {"m3d", .read = wk_read_script};
    if (wk_is_picture(file))
        return &picture;
    for (size_t i = 0; i < WK_COUNT(file_readers); i++)
        if (file_readers[i].magic && wk_source_starts_with(file, file_readers[i].magic))
            return &file_readers[i];
    for (size_t i = 0; i < WK_COUNT(file_readers); i++)
        if (file_readers[i].extension && wk_ends_with(file->name, file_readers[i].extension))
            return &file_readers[i];
    return &script;
}

static bool read_file(wk_import *import) {
    wk_asset *asset = &import->facts;
    const file_reader *reader = choose_reader(&import->file);
    if (import->file.size == 0)
        return WK_REFUSE(import, "the file is empty");
    if (!reader->read(import))
        return false;
    wk_set_text(asset->format, sizeof asset->format, import->image ? "image" : reader->format);
    asset->kind = import->image ? WK_ASSET_IMAGE : WK_ASSET_MODEL;
    if (!import->image) {
        wk_skeleton_finish(&import->model);
        return wk_builder_finish(&import->model, &asset->model, WK_IN_FILE(import->file.name), import->err);
    }
    wk_image_scan_alpha(import->image);
    asset->image = *import->image;
    return true;
}

bool wk_convert(const wk_conversion *job, const wk_interpreter *interpreters, wk_buffer *packed, wk_error *err) {
    wk_import import = {
        .job = job, .file = {job->name, job->data, job->size}, .err = err, .interpreters = interpreters};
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
