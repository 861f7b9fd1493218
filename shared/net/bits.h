/// Streams of bits, highest first.
#pragma once

#include "base/memory.h"

/// The most that one call writes or reads.
#define WK_MAX_BITS 56

/// Zeroed is empty. Set `count` to 0 to start again; free `data` when done.
typedef struct {
    uint8_t *data;
    size_t count, capacity; ///< In bits and in bytes.
} wk_bit_writer;

/// Reads untrusted bytes. Past their end it gives zeros, so check wk_bits_overrun before believing the result.
typedef struct {
    const uint8_t *data;
    size_t size, position; ///< In bytes and in bits.
} wk_bit_reader;

static inline unsigned wk_bit_length(uint64_t value) {
    return value ? 64 - (unsigned)__builtin_clzll(value) : 0;
}

/// `value` has no bit set above the lowest `count`.
static inline void wk_put_bits(wk_bit_writer *writer, uint64_t value, unsigned count) {
    const size_t byte = writer->count / 8;
    const unsigned used = writer->count % 8;
    if (!writer->data || byte + 8 > writer->capacity)
        writer->data = wk_array_grow(writer->data, &writer->capacity, byte + 8, 1);
    const uint64_t kept = used ? (uint64_t)writer->data[byte] << 56 : 0;
    const uint64_t word = __builtin_bswap64(kept | value << 1 << (63 - used - count));
    memcpy(writer->data + byte, &word, 8);
    writer->count += count;
}

static inline size_t wk_bits_bytes(const wk_bit_writer *writer) {
    return (writer->count + 7) / 8;
}

static inline uint64_t wk_peek_bits(const wk_bit_reader *reader, unsigned count) {
    const size_t byte = reader->position / 8;
    uint64_t word = 0;
    if (byte + 8 <= reader->size)
        memcpy(&word, reader->data + byte, 8);
    else if (byte < reader->size)
        memcpy(&word, reader->data + byte, reader->size - byte);
    return __builtin_bswap64(word) << reader->position % 8 >> 1 >> (63 - count);
}

static inline uint64_t wk_take_bits(wk_bit_reader *reader, unsigned count) {
    const uint64_t value = wk_peek_bits(reader, count);
    reader->position += count;
    return value;
}

static inline bool wk_bits_overrun(const wk_bit_reader *reader) {
    return reader->position > reader->size * 8;
}

/// An exponential Golomb code: `order` + 1 bits for the smallest values, and two more each time that they double.
static inline void wk_put_golomb(wk_bit_writer *writer, uint32_t value, unsigned order) {
    const uint64_t shifted = (uint64_t)value + (UINT64_C(1) << order);
    const unsigned length = wk_bit_length(shifted);
    const unsigned zeros = length - 1 - order, apart = length + zeros > WK_MAX_BITS ? zeros : 0;
    if (apart)
        wk_put_bits(writer, 0, apart);
    wk_put_bits(writer, shifted, length + zeros - apart);
}

static inline uint32_t wk_take_golomb(wk_bit_reader *reader, unsigned order) {
    const unsigned zeros = 32 - wk_bit_length(wk_peek_bits(reader, 32));
    reader->position += zeros;
    return (uint32_t)(wk_take_bits(reader, zeros + 1 + order) - (UINT64_C(1) << order));
}

/// Orders differences as 0, -1, 1, -2, so that the small ones of either sign are small.
static inline uint32_t wk_zigzag(uint32_t difference) {
    return difference << 1 ^ (0u - (difference >> 31));
}

static inline uint32_t wk_unzigzag(uint32_t code) {
    return code >> 1 ^ (0u - (code & 1));
}

static inline void wk_copy_bits(wk_bit_writer *writer, wk_bit_reader *reader, size_t count) {
    for (; count > WK_MAX_BITS; count -= WK_MAX_BITS)
        wk_put_bits(writer, wk_take_bits(reader, WK_MAX_BITS), WK_MAX_BITS);
    wk_put_bits(writer, wk_take_bits(reader, (unsigned)count), (unsigned)count);
}
