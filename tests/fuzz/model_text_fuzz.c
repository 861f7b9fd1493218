/// What the project reads of OBJ, MTL and glTF files itself, before assimp sees them.
#include "convert/gltf.h"
#include "convert/obj_text.h"
#include "fuzz.h"

static bool supply_nothing(void *, const char *, wk_buffer *) {
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    wk_error err;
    const wk_conversion job = {"a", data, size, supply_nothing};
    wk_import import = {.job = &job, .file = {job.name, data, size}, .err = &err};
    wk_tidy_obj(&import, &(wk_source){});
    wk_tidy_mtl(&import, &import.file);
    json_t *document = json_loadb((const char *)data, size, 0, nullptr);
    if (document)
        wk_gltf_widen_accessors(&import, document, import.file);
    json_decref(document);
    wk_arena_free(&import.arena);
    return 0;
}
