#include "light/archive.h"

#include "assets/cache.h"
#include "base/files.h"

// Raise it when a change to the baker changes what it makes.
#define FORMAT "light 2"
enum { MAX_CHANGES = 32 };

typedef WK_ARRAY(wk_caster_mark) marks;

uint64_t wk_hash_lamps(const wk_lamp_list *lamps) {
    uint64_t hash = 0;
    WK_EACH (lamp, *lamps)
        hash = hash * 0x9e3779b97f4a7c15u + (*lamp)->hash;
    return hash;
}

// For structs that start with a hash.
static int by_hash(const void *left, const void *right) {
    const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static marks casters_of(const wk_level *level) {
    marks all = {.count = wk_shadow_caster_count(level)};
    WK_RESERVE(all, all.count + 1);
    for (size_t i = 0; i < all.count; i++)
        all.items[i] = wk_shadow_caster_mark(level, i);
    qsort(all.items, all.count, sizeof *all.items, by_hash);
    return all;
}

void wk_archive_start(wk_buffer *archive, const wk_level *level) {
    marks casters = casters_of(level);
    wk_put_varint(archive, casters.count);
    wk_put(archive, casters.items, casters.count * sizeof *casters.items);
    WK_RELEASE(casters);
}

void wk_archive_add(wk_buffer *archive, const wk_baked *baked) {
    wk_put_u64(archive, baked->place);
    wk_put_u64(archive, baked->lamps);
    wk_put_varint(archive, baked->size);
    if (baked->size > 0)
        wk_put(archive, baked->layers, baked->size);
}

static float span_of(wk_box box) {
    return wk_distance(box.min, box.max);
}

// Past a few changes each joins the one that it widens least, so that testing a patch against them stays cheap.
static void note_change(wk_past_bake *past, wk_box box) {
    if (past->changes.count < MAX_CHANGES) {
        WK_PUSH(past->changes, box);
        return;
    }
    wk_box *best = past->changes.items;
    WK_EACH (change, past->changes)
        if (span_of(wk_box_union(*change, box)) - span_of(*change) < span_of(wk_box_union(*best, box)) - span_of(*best))
            best = change;
    *best = wk_box_union(*best, box);
}

static void read_changes(wk_reader *reader, const wk_level *level, wk_past_bake *past) {
    marks now = casters_of(level);
    size_t next = 0;
    for (uint64_t left = wk_take_varint(reader); left > 0 && !reader->failed; left--) {
        wk_caster_mark then;
        wk_take_into(reader, &then, sizeof then);
        for (; next < now.count && now.items[next].hash < then.hash; next++)
            note_change(past, now.items[next].bounds);
        if (next < now.count && now.items[next].hash == then.hash)
            next++;
        else
            note_change(past, then.bounds);
    }
    for (; next < now.count; next++)
        note_change(past, now.items[next].bounds);
    WK_RELEASE(now);
}

wk_past_bake wk_archive_read(const wk_buffer *archive, const wk_level *level) {
    wk_past_bake past = {};
    if (archive->size == 0)
        return past;
    wk_reader reader = wk_reader_of(archive->data, archive->size);
    read_changes(&reader, level, &past);
    while (!reader.failed && wk_remaining(&reader) > 0) {
        wk_baked baked = {.place = wk_take_u64(&reader)};
        baked.lamps = wk_take_u64(&reader);
        baked.size = wk_take_varint(&reader);
        baked.layers = wk_take(&reader, baked.size, 1);
        WK_PUSH(past.patches, baked);
    }
    if (reader.failed)
        past.patches.count = 0;
    if (past.patches.count > 1)
        qsort(past.patches.items, past.patches.count, sizeof(wk_baked), by_hash);
    return past;
}

void wk_past_bake_free(wk_past_bake *past) {
    WK_RELEASE(past->patches);
    WK_RELEASE(past->changes);
}

const wk_baked *wk_past_light(const wk_past_bake *past, const wk_patch *patch) {
    if (past->patches.count == 0)
        return nullptr;
    const wk_baked *found = bsearch(&patch->place, past->patches.items, past->patches.count, sizeof(wk_baked), by_hash);
    const size_t layer = wk_layer_size(patch);
    return found && found->size % layer == 0 && found->size / layer <= WK_MAX_LAYERS ? found : nullptr;
}

// Every ray lies within a box that moves from the patch to the lamp, changing size as it goes. On each axis its two
// sides move steadily, so each gives one bound on when it can overlap the change.
static bool sweep_meets(wk_box from, wk_box to, wk_box change) {
    float enter = 0, leave = 1;
    for (int side = 0; side < 6; side++) {
        const int axis = side % 3;
        const float before = side < 3 ? wk_component(from.max, axis) - wk_component(change.min, axis)
                                      : wk_component(change.max, axis) - wk_component(from.min, axis);
        const float after = side < 3 ? wk_component(to.max, axis) - wk_component(change.min, axis)
                                     : wk_component(change.max, axis) - wk_component(to.min, axis);
        if (before < 0 && after < 0)
            return false;
        if (before < 0)
            enter = WK_MAX(enter, before / (before - after));
        else if (after < 0)
            leave = WK_MIN(leave, before / (before - after));
    }
    return enter <= leave;
}

static wk_box far_end(const wk_patch *patch, const wk_lamp *lamp) {
    wk_box end = wk_empty_box();
    for (int i = 0; i < (lamp->size > 0 ? WK_LAMP_SAMPLES : 1); i++)
        end = lamp->kind == WK_LAMP_POINT
                  ? wk_box_include(end, lamp->samples[i])
                  : wk_box_union(end, wk_box_move(patch->bounds, wk_scale(lamp->samples[i], WK_SKY_DISTANCE)));
    return end;
}

bool wk_shadows_may_differ(const wk_past_bake *past, const wk_patch *patch, const wk_lamp_list *lamps) {
    for (size_t i = 0; i < lamps->count && past->changes.count > 0; i++) {
        const wk_box end = far_end(patch, lamps->items[i]);
        WK_EACH (change, past->changes)
            if (sweep_meets(patch->bounds, end, wk_box_grow(*change, 0.25f)))
                return true;
    }
    return false;
}

static wk_hash key_of(const char *kind, const char *text) {
    wk_buffer name = {};
    wk_print(&name, FORMAT " %s %s", kind, text);
    const wk_hash key = wk_hash_of(name.data, name.size);
    wk_buffer_free(&name);
    return key;
}

// Heightmaps are not in these keys, and need not be: an archive is only ever trusted patch by patch.
static wk_hash content_key(const wk_level *level) {
    const wk_hash_hex hex = wk_hash_to_hex(&level->hash);
    return key_of("of", hex.text);
}

static wk_hash name_key(const wk_level *level) {
    return key_of("latest", wk_path_name(level->map->name));
}

wk_buffer wk_archive_load(const wk_level *level) {
    wk_cache cache = wk_cache_open("light");
    wk_buffer archive = {};
    wk_hash key = content_key(level);
    const wk_hash latest = name_key(level);
    bool found = wk_cache_get(&cache, &key, &archive);
    if (!found && wk_cache_get(&cache, &latest, &archive) && archive.size == sizeof key) {
        memcpy(&key, archive.data, sizeof key);
        found = wk_cache_get(&cache, &key, &archive);
    }
    if (!found)
        wk_buffer_free(&archive);
    wk_cache_close(&cache);
    return archive;
}

void wk_archive_store(const wk_level *level, wk_buffer *archive) {
    wk_cache cache = wk_cache_open("light");
    cache.limit = 256 << 20;
    const wk_hash key = content_key(level), latest = name_key(level);
    wk_buffer pointer = {};
    wk_put(&pointer, &key, sizeof key);
    wk_cache_put(&cache, &key, archive);
    wk_cache_put(&cache, &latest, &pointer);
    wk_buffer_free(&pointer);
    wk_cache_close(&cache);
}
