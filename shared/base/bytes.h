/// Writing and reading little-endian binary data.
#pragma once

#include <string.h>
#include <welkin/core.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "Files and packets are copied without swapping bytes");

/// Growing bytes or text; zeroed is empty. Once written to, a zero byte follows the contents.
typedef struct {
    uint8_t *data;
    size_t size, capacity;
} wk_buffer;

/// Appends `size` bytes for the caller to fill. The pointer is good until the next write.
uint8_t *wk_buffer_extend(wk_buffer *buffer, size_t size) __attribute__((returns_nonnull));
/// Drops all but the first `size` bytes and keeps the memory.
void wk_buffer_truncate(wk_buffer *buffer, size_t size);
/// Drops the first `size` bytes.
void wk_buffer_consume(wk_buffer *buffer, size_t size);
/// The contents as a string, never nullptr. Good until the next write.
const char *wk_buffer_text(const wk_buffer *buffer) __attribute__((returns_nonnull));
void wk_buffer_free(wk_buffer *buffer);

void wk_put(wk_buffer *buffer, const void *bytes, size_t size);
void wk_put_u8(wk_buffer *buffer, uint8_t value);
void wk_put_u16(wk_buffer *buffer, uint16_t value);
void wk_put_u32(wk_buffer *buffer, uint32_t value);
void wk_put_u64(wk_buffer *buffer, uint64_t value);
void wk_put_f32(wk_buffer *buffer, float value);
/// Seven bits a byte, lowest first.
void wk_put_varint(wk_buffer *buffer, uint64_t value);
/// With its zero byte. nullptr is written as "".
void wk_put_string(wk_buffer *buffer, const char *text);
/// Appends text, with no zero byte of its own.
void wk_print(wk_buffer *buffer, const char *format, ...) WK_PRINTF(2, 3);

/// Reads untrusted bytes. A read past the end gives zeros and sets `failed`, so check once, after the last.
typedef struct {
    const uint8_t *data;
    size_t size, position;
    bool failed;
} wk_reader;

static inline wk_reader wk_reader_of(const void *data, size_t size) {
    return (wk_reader){.data = data, .size = size};
}
static inline size_t wk_remaining(const wk_reader *reader) {
    return reader->size - reader->position;
}
/// Moves to a position counted from the start.
void wk_seek(wk_reader *reader, uint64_t position);
/// Steps over `count` records of `size` bytes. Returns the first, unaligned, or nullptr if they are not all there.
const uint8_t *wk_take(wk_reader *reader, uint64_t count, size_t size);
/// Copies the next `size` bytes, or zeros.
void wk_take_into(wk_reader *reader, void *destination, size_t size);
uint8_t wk_take_u8(wk_reader *reader);
uint16_t wk_take_u16(wk_reader *reader);
uint32_t wk_take_u32(wk_reader *reader);
uint64_t wk_take_u64(wk_reader *reader);
/// May be NaN or infinite.
float wk_take_f32(wk_reader *reader);
uint64_t wk_take_varint(wk_reader *reader);
/// A zero-terminated string inside the reader's data, or "".
const char *wk_take_string(wk_reader *reader) __attribute__((returns_nonnull));
