#include "net/details.h"

enum { GAP_ORDER = 2, SIZE_ORDER = 2 };

static bool is_quantised(const wk_field *field) {
    return field->precision > 0 &&
           (field->type == WK_TYPE_FLOAT || field->type == WK_TYPE_VEC3 || field->type == WK_TYPE_ANGLES);
}

static void watch(wk_layout *layout, const wk_field *field) {
    for (size_t byte = field->offset; byte < field->offset + wk_type_size(field->type); byte++) {
        // The last eight bytes may overlap those before, so that none lies past the entity's end.
        const size_t offset = WK_MIN(byte / 8 * 8, layout->info->entity_size - 8);
        if (!layout->watched.count || layout->watched.items[layout->watched.count - 1].offset != offset)
            WK_PUSH(layout->watched, (wk_watched_bytes){.offset = offset});
        layout->watched.items[layout->watched.count - 1].mask |= UINT64_C(0xff) << (byte - offset) * 8;
    }
}

static void lay_out(wk_layout *layout, const wk_class_info *info) {
    layout->info = info;
    for (size_t i = 0; i < info->net_field_count; i++) {
        const wk_field *field = info->net_fields[i];
        if (field->offset == offsetof(wk_entity, origin) || field->offset == offsetof(wk_entity, angles))
            continue;
        watch(layout, field);
        layout->has_private |= (field->flags & WK_PRIVATE_FIELD) != 0;
        if (field->type == WK_TYPE_STRING) {
            WK_PUSH(layout->texts, field);
            continue;
        }
        const size_t words = (wk_type_size(field->type) + 3) / 4;
        WK_PUSH(layout->numbers, (wk_word_field){field, layout->word_count, words});
        layout->word_count += words;
    }
    layout->defaults = WK_NEW(uint32_t, layout->word_count);
    wk_details_quantise(layout, info->defaults, layout->defaults);
}

wk_layout *wk_layouts_create(const wk_classes *classes) {
    wk_layout *layouts = WK_NEW(wk_layout, wk_class_count(classes) + 1);
    for (size_t i = 0; i < wk_class_count(classes); i++)
        lay_out(&layouts[i], wk_class_at(classes, i));
    return layouts;
}

void wk_layouts_destroy(wk_layout *layouts) {
    for (size_t i = 0; layouts[i].info; i++) {
        WK_RELEASE(layouts[i].numbers);
        WK_RELEASE(layouts[i].texts);
        WK_RELEASE(layouts[i].watched);
        free(layouts[i].defaults);
    }
    free(layouts);
}

static uint32_t steps_in(uint32_t float_bits, float precision) {
    float value;
    memcpy(&value, &float_bits, sizeof value);
    const double steps = (double)value / precision;
    return isnan(steps) ? 0 : (uint32_t)llrint(WK_CLAMP(steps, INT32_MIN, INT32_MAX));
}

void wk_details_quantise(const wk_layout *layout, const wk_entity *entity, uint32_t *words) {
    WK_EACH (number, layout->numbers) {
        uint32_t *own = words + number->first_word;
        own[0] = 0;
        memcpy(own, wk_field_address(entity, number->field), wk_type_size(number->field->type));
        for (size_t i = 0; is_quantised(number->field) && i < number->word_count; i++)
            own[i] = steps_in(own[i], number->field->precision);
    }
}

void wk_details_restore(const wk_word_field *number, const uint32_t *words, wk_entity *entity) {
    const wk_field *field = number->field;
    const uint32_t *own = words + number->first_word;
    wk_value value = {.vector = {}};
    memcpy(&value, own, number->word_count * sizeof *own);
    if (field->type == WK_TYPE_BOOL) {
        value.boolean = own[0] != 0;
    } else if (field->type == WK_TYPE_TIME) {
        value.time = isfinite(value.time) ? value.time : 0;
    } else if (field->type == WK_TYPE_FLOAT || field->type == WK_TYPE_VEC3 || field->type == WK_TYPE_ANGLES) {
        float floats[3];
        memcpy(floats, &value, sizeof floats);
        for (size_t i = 0; i < number->word_count; i++) {
            const float exact = is_quantised(field) ? (float)((int32_t)own[i] * (double)field->precision) : floats[i];
            floats[i] = isfinite(exact) ? exact : 0;
        }
        memcpy(&value, floats, sizeof floats);
    }
    wk_field_set(entity, field, value);
}

// Where the word would be if it went on changing as it did between its baselines.
static uint32_t extrapolated(const wk_word_baselines *from, size_t index) {
    const int64_t age = wk_age(from->ages, 0), gap = wk_age(from->ages, 1) - age;
    const int32_t change = (int32_t)(from->base[index] - from->earlier[index]);
    return from->base[index] + (uint32_t)(gap > 0 ? change * age / gap : 0);
}

// Each changed word is the gap since the last, which guess was nearer if the two differ, and that guess's error.
void wk_put_words(wk_bit_writer *writer, const wk_word_baselines *from, const uint32_t *words) {
    size_t next = 0;
    for (size_t i = 0; i < from->count; i++) {
        if (words[i] == from->base[i])
            continue;
        wk_put_bits(writer, 1, 1);
        wk_put_golomb(writer, (uint32_t)(i - next), GAP_ORDER);
        next = i + 1;
        const uint32_t guess = extrapolated(from, i);
        const uint32_t held = wk_zigzag(words[i] - from->base[i]), moved = wk_zigzag(words[i] - guess);
        if (guess != from->base[i])
            wk_put_bits(writer, moved < held, 1);
        const uint32_t error = WK_MIN(held, moved);
        const unsigned size = wk_bit_length(error);
        wk_put_golomb(writer, size, SIZE_ORDER);
        if (size)
            wk_put_bits(writer, error ^ 1u << (size - 1), size - 1);
    }
    wk_put_bits(writer, 0, 1);
}

bool wk_take_words(wk_bit_reader *reader, const wk_word_baselines *from, uint32_t *words) {
    memcpy(words, from->base, from->count * sizeof *words);
    for (size_t i = 0; wk_take_bits(reader, 1); i++) {
        i += wk_take_golomb(reader, GAP_ORDER);
        if (i >= from->count)
            return false;
        const uint32_t guess = extrapolated(from, i);
        if (guess != words[i] && wk_take_bits(reader, 1))
            words[i] = guess;
        const uint32_t size = wk_take_golomb(reader, SIZE_ORDER);
        if (size > 32)
            return false;
        if (size)
            words[i] += wk_unzigzag((uint32_t)wk_take_bits(reader, size - 1) | 1u << (size - 1));
    }
    return true;
}

static void make_room(wk_versions *versions, size_t stride, uint32_t frame) {
    uint32_t expired = 0;
    while (expired + 1 < versions->count && frame - versions->rows[(expired + 1) * stride] >= WK_HISTORY)
        expired++;
    versions->count -= expired;
    if (expired)
        memmove(versions->rows, versions->rows + expired * stride, versions->count * stride * sizeof(uint32_t));
    if (expired <= versions->capacity / 4) {
        versions->capacity = versions->capacity ? versions->capacity * 2 : 1;
        versions->rows = wk_resize(versions->rows, versions->capacity, stride * sizeof(uint32_t));
    }
}

void wk_versions_set(wk_versions *versions, size_t word_count, uint32_t frame, const uint32_t *words) {
    const size_t stride = word_count + 1;
    if (!versions->count || versions->rows[(versions->count - 1) * stride] != frame) {
        if (versions->count == versions->capacity)
            make_room(versions, stride, frame);
        versions->count++;
    }
    uint32_t *row = versions->rows + (versions->count - 1) * stride;
    row[0] = frame;
    memcpy(row + 1, words, word_count * sizeof *words);
}

const uint32_t *wk_versions_at(const wk_versions *versions, size_t word_count, uint32_t frame) {
    const uint32_t *row = versions->rows + (versions->count - 1) * (word_count + 1);
    while (row > versions->rows && row[0] > frame)
        row -= word_count + 1;
    return row + 1;
}

wk_word_baselines wk_versions_baselines(const wk_versions *versions, const wk_layout *layout, uint32_t frame,
                                        wk_ages ages) {
    const size_t count = layout->word_count;
    if (!ages)
        return (wk_word_baselines){count, layout->defaults, layout->defaults, 0};
    return (wk_word_baselines){count, wk_versions_at(versions, count, frame - wk_age(ages, 0)),
                               wk_versions_at(versions, count, frame - wk_age(ages, 1)), ages};
}
