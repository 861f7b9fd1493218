/// Every reader that the project wrote, chosen by the input's first bytes. The input is also whatever file it names.
#include "base/memory.h"
#include "convert/convert.h"
#include "fuzz.h"

static bool supply_itself(void *context, const char *reference, wk_buffer *contents) {
    const wk_conversion *job = context;
    if (contents)
        wk_put(contents, job->data, job->size);
    return strlen(reference) % 4 != 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // What assimp makes of a bad file is contained by the converter process instead.
    if (size >= 4 && memcmp(data, "glTF", 4) == 0)
        return 0;
    wk_conversion job = {size > 0 && data[0] < ' ' ? "a.tga" : "a", data, size, supply_itself};
    job.context = &job;
    wk_buffer packed = {};
    wk_error err;
    if (wk_convert(&job, nullptr, &packed, &err)) {
        wk_asset *asset = wk_asset_unpack(&packed);
        if (!asset)
            abort();
        free(asset);
    }
    wk_buffer_free(&packed);
    return 0;
}
