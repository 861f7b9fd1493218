#include "base/bytes.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdckdint.h>
#include <stdio.h>

uint8_t *wk_buffer_extend(wk_buffer *buffer, size_t size) {
    if (!buffer->data || buffer->capacity - buffer->size <= size)
        buffer->data = wk_array_grow(buffer->data, &buffer->capacity, buffer->size + size + 1, 1);
    buffer->size += size;
    buffer->data[buffer->size] = 0;
    return buffer->data + buffer->size - size;
}

void wk_buffer_truncate(wk_buffer *buffer, size_t size) {
    if (size < buffer->size) {
        buffer->size = size;
        buffer->data[size] = 0;
    }
}

void wk_buffer_consume(wk_buffer *buffer, size_t size) {
    const size_t kept = size < buffer->size ? buffer->size - size : 0;
    if (kept)
        memmove(buffer->data, buffer->data + size, kept);
    wk_buffer_truncate(buffer, kept);
}

const char *wk_buffer_text(const wk_buffer *buffer) {
    return buffer->data ? (const char *)buffer->data : "";
}

void wk_buffer_free(wk_buffer *buffer) {
    free(buffer->data);
    *buffer = (wk_buffer){};
}

void wk_put(wk_buffer *buffer, const void *bytes, size_t size) {
    if (size)
        memcpy(wk_buffer_extend(buffer, size), bytes, size);
}

void wk_seek(wk_reader *reader, uint64_t position) {
    reader->failed |= position > reader->size;
    reader->position = reader->failed ? reader->size : (size_t)position;
}

const uint8_t *wk_take(wk_reader *reader, uint64_t count, size_t size) {
    size_t total;
    if (reader->failed || ckd_mul(&total, count, size) || total > wk_remaining(reader)) {
        wk_seek(reader, UINT64_MAX);
        return nullptr;
    }
    reader->position += total;
    return reader->data ? reader->data + reader->position - total : (const uint8_t *)"";
}

void wk_take_into(wk_reader *reader, void *destination, size_t size) {
    const uint8_t *bytes = wk_take(reader, 1, size);
    if (size && bytes)
        memcpy(destination, bytes, size);
    else if (size)
        memset(destination, 0, size);
}

#define SCALAR(name, type)                              \
    void wk_put_##name(wk_buffer *buffer, type value) { \
        wk_put(buffer, &value, sizeof value);           \
    }                                                   \
    type wk_take_##name(wk_reader *reader) {            \
        type value;                                     \
        wk_take_into(reader, &value, sizeof value);     \
        return value;                                   \
    }

SCALAR(u8, uint8_t)
SCALAR(u16, uint16_t)
SCALAR(u32, uint32_t)
SCALAR(u64, uint64_t)
SCALAR(f32, float)

void wk_put_varint(wk_buffer *buffer, uint64_t value) {
    for (; value >= 0x80; value >>= 7)
        wk_put_u8(buffer, (uint8_t)(value | 0x80));
    wk_put_u8(buffer, (uint8_t)value);
}

uint64_t wk_take_varint(wk_reader *reader) {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const uint8_t byte = wk_take_u8(reader);
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return reader->failed ? 0 : value;
    }
    wk_seek(reader, UINT64_MAX);
    return 0;
}

void wk_put_string(wk_buffer *buffer, const char *text) {
    wk_put(buffer, text, text ? strlen(text) : 0);
    wk_put_u8(buffer, 0);
}

const char *wk_take_string(wk_reader *reader) {
    const size_t room = wk_remaining(reader);
    const size_t length = room ? strnlen((const char *)reader->data + reader->position, room) : 0;
    const uint8_t *text = wk_take(reader, length + 1, 1);
    return text ? (const char *)text : "";
}

void wk_print(wk_buffer *buffer, const char *format, ...) {
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    char small[256];
    const int length = vsnprintf(small, sizeof small, format, arguments);
    if (length >= (int)sizeof small)
        vsnprintf((char *)wk_buffer_extend(buffer, (size_t)length), (size_t)length + 1, format, again);
    else if (length > 0)
        wk_put(buffer, small, (size_t)length);
    va_end(again);
    va_end(arguments);
}
