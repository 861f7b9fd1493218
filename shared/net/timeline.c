#include "net/timeline.h"

wk_timeline *wk_timeline_create(const wk_classes *classes) {
    wk_timeline *timeline = WK_NEW(wk_timeline, 1);
    *timeline = (wk_timeline){.layouts = wk_layouts_create(classes), .coder = wk_motion_coder_create(), .frame = 1};
    return timeline;
}

static void clear_slot(wk_timeline *timeline, size_t slot) {
    wk_tracked_details *details = &timeline->details[slot];
    for (size_t i = 0; details->layout && i < details->layout->texts.count; i++)
        free(details->texts[i].text);
    free(details->texts);
    free(details->seen);
    free(details->versions.rows);
    *details = (wk_tracked_details){};
    timeline->entities[slot] = (wk_tracked){};
}

void wk_timeline_destroy(wk_timeline *timeline) {
    if (!timeline)
        return;
    for (size_t slot = 0; slot < timeline->capacity; slot++)
        clear_slot(timeline, slot);
    wk_layouts_destroy(timeline->layouts);
    wk_motion_history_free(&timeline->motions);
    free(timeline->coder);
    free(timeline->entities);
    free(timeline->details);
    free(timeline);
}

static void grow(wk_timeline *timeline, size_t slot) {
    const size_t old = timeline->capacity, capacity = WK_MIN((slot + slot / 4) / 64 * 64 + 64, WK_MAX_ENTITIES);
    timeline->entities = wk_resize(timeline->entities, capacity, sizeof(wk_tracked));
    timeline->details = wk_resize(timeline->details, capacity, sizeof(wk_tracked_details));
    memset(timeline->entities + old, 0, (capacity - old) * sizeof(wk_tracked));
    memset(timeline->details + old, 0, (capacity - old) * sizeof(wk_tracked_details));
    wk_motion_history_grow(&timeline->motions, capacity);
    timeline->capacity = capacity;
}

// Much quicker than quantising, and most changes are of motion alone.
static bool bytes_changed(wk_tracked_details *details, const wk_entity *entity) {
    const wk_watched_bytes *watched = details->layout->watched.items;
    const size_t count = details->layout->watched.count;
    uint64_t *seen = details->seen;
    uint64_t differences = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t bytes;
        memcpy(&bytes, (const char *)entity + watched[i].offset, sizeof bytes);
        differences |= (bytes ^ seen[i]) & watched[i].mask;
    }
    for (size_t i = 0; differences && i < count; i++)
        memcpy(&seen[i], (const char *)entity + watched[i].offset, sizeof *seen);
    return differences;
}

static const char *text_of(const wk_tracked_details *details, size_t index) {
    const wk_layout *layout = details->layout;
    const char *text = details->texts[index].text;
    return text ? text : wk_field_get(layout->info->defaults, layout->texts.items[index]).string;
}

static bool capture_details(wk_tracked_details *details, const wk_entity *entity, uint32_t frame) {
    const wk_layout *layout = details->layout;
    const size_t count = layout->word_count;
    uint32_t words[WK_MAX_WORDS];
    wk_details_quantise(layout, entity, words);
    bool changed =
        !details->versions.count || memcmp(words, wk_versions_at(&details->versions, count, frame), count * 4) != 0;
    if (changed)
        wk_versions_set(&details->versions, count, frame, words);
    for (size_t i = 0; i < layout->texts.count; i++) {
        const char *text = wk_field_get(entity, layout->texts.items[i]).string;
        if (strncmp(text, text_of(details, i), WK_MAX_STRING) == 0)
            continue;
        free(details->texts[i].text);
        details->texts[i] = (wk_tracked_text){wk_copy(text, strnlen(text, WK_MAX_STRING)), frame};
        changed = true;
    }
    return changed;
}

void wk_timeline_capture(wk_timeline *timeline, const wk_entity *entity) {
    const uint32_t slot = wk_slot_of(entity->id);
    if (slot >= timeline->capacity)
        grow(timeline, slot);
    wk_tracked *tracked = &timeline->entities[slot];
    wk_tracked_details *details = &timeline->details[slot];
    const bool is_new = tracked->id.bits != entity->id.bits;
    if (is_new) {
        clear_slot(timeline, slot);
        const wk_layout *layout = &timeline->layouts[wk_info_of(entity)->index];
        *tracked = (wk_tracked){.id = entity->id, .has_private = layout->has_private};
        *details = (wk_tracked_details){.layout = layout,
                                        .seen = WK_NEW(uint64_t, layout->watched.count),
                                        .texts = WK_NEW(wk_tracked_text, layout->texts.count)};
    }
    if ((bytes_changed(details, entity) || is_new) && capture_details(details, entity, timeline->frame))
        tracked->changed = tracked->details_changed = timeline->frame;
    const wk_motion motion = wk_motion_of(entity->origin, entity->angles);
    wk_motion *kept = wk_motion_at(&timeline->motions, timeline->frame, slot);
    if (memcmp(kept, &motion, sizeof motion) != 0) {
        *kept = motion;
        tracked->changed = timeline->frame;
    }
}

// The time goes in waiting for memory, so each entity and then what is kept of it are asked for ahead.
void wk_timeline_capture_all(wk_timeline *timeline, const wk_entity *const *entities, size_t count,
                             wk_capture_hook *hook, void *context) {
    for (size_t i = 0; i < count; i++) {
        if (i + 8 < count)
            wk_prefetch(entities[i + 8], sizeof(wk_entity) + 64);
        const uint32_t coming = i + 4 < count ? wk_slot_of(entities[i + 4]->id) : UINT32_MAX;
        if (coming < timeline->capacity && timeline->details[coming].layout)
            wk_prefetch(timeline->details[coming].seen,
                        timeline->details[coming].layout->watched.count * sizeof(uint64_t));
        wk_timeline_capture(timeline, entities[i]);
        hook(context, entities[i], timeline->entities[wk_slot_of(entities[i]->id)].details_changed == timeline->frame);
    }
}

void wk_timeline_remove(wk_timeline *timeline, wk_id id) {
    const uint32_t slot = wk_slot_of(id);
    if (slot < timeline->capacity && timeline->entities[slot].id.bits == id.bits)
        clear_slot(timeline, slot);
}

void wk_timeline_advance(wk_timeline *timeline) {
    timeline->frame++;
    if (timeline->capacity)
        memcpy(wk_motion_at(&timeline->motions, timeline->frame, 0),
               wk_motion_at(&timeline->motions, timeline->frame - 1, 0), timeline->capacity * sizeof(wk_motion));
}

wk_code wk_timeline_encode(const wk_timeline *timeline, uint32_t slot, wk_ages ages) {
    const wk_baselines from = wk_baselines_of(&timeline->motions, timeline->frame, slot, ages);
    uint64_t bits;
    const unsigned length =
        wk_motion_encode(timeline->coder, &from, wk_motion_at(&timeline->motions, timeline->frame, slot), &bits);
    return (wk_code){bits << 8 | length};
}

void wk_timeline_seal(wk_timeline *timeline) {
    for (uint32_t slot = 0; slot < timeline->capacity; slot++) {
        wk_tracked *tracked = &timeline->entities[slot];
        if (tracked->code_used)
            tracked->code = wk_timeline_encode(timeline, slot, tracked->code_ages);
        else
            tracked->code_ages = 0;
        tracked->code_used = false;
    }
}

static bool is_readable(const wk_field *field, unsigned access) {
    return !(field->flags & WK_PRIVATE_FIELD) || field->flags & access;
}

// What a client may not read keeps its default there.
static const uint32_t *censor(const wk_layout *layout, const uint32_t *words, unsigned access, uint32_t *copy) {
    if (!layout->has_private)
        return words;
    WK_EACH (number, layout->numbers) {
        const uint32_t *source = is_readable(number->field, access) ? words : layout->defaults;
        memcpy(copy + number->first_word, source + number->first_word, number->word_count * sizeof *copy);
    }
    return copy;
}

void wk_timeline_put_details(const wk_timeline *timeline, wk_bit_writer *writer, uint32_t slot, wk_ages ages,
                             uint32_t since, unsigned access) {
    const wk_tracked_details *details = &timeline->details[slot];
    const wk_layout *layout = details->layout;
    uint32_t copies[3][WK_MAX_WORDS];
    wk_word_baselines from = wk_versions_baselines(&details->versions, layout, timeline->frame, ages);
    from.base = censor(layout, from.base, access, copies[0]);
    from.earlier = censor(layout, from.earlier, access, copies[1]);
    const uint32_t *words = wk_versions_at(&details->versions, layout->word_count, timeline->frame);
    wk_put_words(writer, &from, censor(layout, words, access, copies[2]));

    for (size_t i = 0; i < layout->texts.count; i++) {
        const bool sent = details->texts[i].changed > since && is_readable(layout->texts.items[i], access);
        wk_put_bits(writer, sent, 1);
        if (!sent)
            continue;
        const char *text = text_of(details, i);
        const size_t length = strlen(text);
        wk_put_golomb(writer, (uint32_t)length, 3);
        wk_copy_bits(writer, &(wk_bit_reader){(const uint8_t *)text, length}, 8 * length);
    }
}
