#include "sound/samples.h"

#include "base/files.h"
#include "base/text.h"
#include "sound/format.h"

#include <stdio.h>

// Past either, everything is dropped and loaded again as it is needed.
#define MAX_SAMPLES 4096
#define MAX_BYTES ((size_t)512 << 20)

void wk_samples_clear(wk_samples *samples) {
    for (size_t i = 0; i < samples->by_name.capacity; i++)
        if (samples->by_name.slots[i].name)
            wk_sample_free(samples->by_name.slots[i].pointer);
    wk_table_free(&samples->by_name);
    samples->bytes = 0;
}

// Half-Life's and Quake's maps name sounds from inside sound/.
static bool find(const wk_search *search, const char *name, char path[WK_ASSET_PATH_SIZE]) {
    char inside[WK_ASSET_NAME_SIZE + 8];
    snprintf(inside, sizeof inside, "sound/%s", name);
    return wk_search_find(search, name, path) || wk_search_find(search, inside, path);
}

static wk_sample *load(const wk_samples *samples, const char *name, wk_error *err) {
    char path[WK_ASSET_PATH_SIZE];
    if (!find(samples->search, name, path)) {
        wk_fail(err, WK_IN_FILE(name), "no such sound in the asset folders");
        return nullptr;
    }
    wk_buffer file = {};
    wk_sample *sample = nullptr;
    if (wk_read_file(path, WK_MAX_SOUND_BYTES, &file, err) && wk_sound_file_check(name, file.data, file.size, err))
        sample = wk_sample_decode(samples->audio, name, file.data, file.size, err);
    wk_buffer_free(&file);
    return sample;
}

static wk_sample *make(wk_samples *samples, const char *name, int pitch) {
    if (pitch != 100) {
        const wk_sample *original = wk_samples_get(samples, name, 100);
        return original ? wk_sample_repitch(original, (float)pitch / 100) : nullptr;
    }
    wk_error err;
    wk_sample *sample = load(samples, name, &err);
    if (!sample)
        wk_note_error(nullptr, WK_WARNING, &err);
    return sample;
}

wk_sample *wk_samples_get(wk_samples *samples, const char *name, int pitch) {
    char key[WK_ASSET_NAME_SIZE + 8];
    snprintf(key, sizeof key, "%d %s", pitch, name);
    const wk_table_entry *known = wk_table_find(&samples->by_name, key);
    if (known)
        return known->pointer;
    if (samples->by_name.count >= MAX_SAMPLES || samples->bytes > MAX_BYTES)
        wk_samples_clear(samples);
    wk_sample *sample = make(samples, name, pitch);
    samples->bytes += sample ? wk_sample_bytes(sample) : 0;
    wk_table_insert(&samples->by_name, key)->pointer = sample;
    return sample;
}
