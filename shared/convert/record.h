// Fields at fixed offsets of a record that wk_take has already shown to be inside its file.
#pragma once

#include "base/bytes.h"

#include <welkin/math.h>

#define WK_FIELD_READER(name, type)                                 \
    static inline type name(const uint8_t *record, size_t offset) { \
        type value;                                                 \
        memcpy(&value, record + offset, sizeof value);              \
        return value;                                               \
    }

WK_FIELD_READER(wk_u16_at, uint16_t)
WK_FIELD_READER(wk_i16_at, int16_t)
WK_FIELD_READER(wk_u32_at, uint32_t)
WK_FIELD_READER(wk_u64_at, uint64_t)
WK_FIELD_READER(wk_f32_at, float)
WK_FIELD_READER(wk_vec3_at, wk_vec3)

/// Returns `count` records that start at `offset`, or nullptr, failing the reader, if they are not all there.
static inline const uint8_t *wk_records_at(wk_reader *file, uint64_t offset, uint64_t count, size_t size) {
    wk_seek(file, count ? offset : 0);
    return wk_take(file, count, size);
}
