// Baked light as it is read back from the cache.
#include "light/archive.h"

#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char map[] = "{\n\"classname\" \"worldspawn\"\n}\n";
    wk_level *level = wk_level_load("fuzz.map", map, sizeof map - 1, nullptr, nullptr);
    wk_past_bake past = wk_archive_read(&(wk_buffer){.data = (uint8_t *)data, .size = size}, level);
    const wk_lamp *lamp = &(wk_lamp){.size = 1};
    WK_EACH (baked, past.patches) {
        const wk_patch patch = {.width = 2, .height = 2, .place = baked->place};
        const wk_baked *found = wk_past_light(&past, &patch);
        if (found && found->size > 0)
            wk_checksum(found->layers, found->size, 0);
        wk_shadows_may_differ(&past, &patch, &(wk_lamp_list){&lamp, 1, 1});
    }
    wk_past_bake_free(&past);
    wk_level_free(level);
    return 0;
}
