// The keys of lights and the shapes of faces, which a stranger's server chooses.
#include "light/bake.h"
#include "light/probe.h"

#include "fuzz.h"

enum { PATCHES_BAKED = 6 };

static void ignore(void *, wk_severity, wk_where, const char *) {
}

static void bake_some(const wk_level *level, wk_lamps *lamps) {
    wk_atlas atlas = wk_atlas_lay_out(level);
    wk_lamp_list near = {};
    wk_buffer layers = {};
    for (size_t i = 0; i < atlas.patches.count; i += atlas.patches.count / PATCHES_BAKED + 1) {
        wk_lamps_for(lamps, &atlas.patches.items[i], &near);
        wk_bake_patch(level, &atlas.patches.items[i], &near, &layers);
    }
    wk_channels_advance(&lamps->channels, 12.3, wk_vec(1, 1, 1));
    const wk_probe_light probe = wk_probe_light_at(level, lamps, wk_vec(0, 0, 32), &near);
    wk_probe_lighting(&probe, &lamps->channels, wk_least_light(&level->map->entities[0]), (uint8_t[256]){});
    wk_buffer_free(&layers);
    WK_RELEASE(near);
    wk_atlas_free(&atlas);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    wk_level *level = wk_level_load("fuzz.map", data, size, &(wk_report){.receive = ignore}, nullptr);
    if (!level)
        return 0;
    wk_lamps lamps = wk_lamps_read(level);
    bake_some(level, &lamps);
    wk_lamps_free(&lamps);
    wk_level_free(level);
    return 0;
}
