/// Names for content.
#pragma once

#include <welkin/core.h>

/// BLAKE2b-256: strangers cannot make two files with the same one.
typedef struct {
    uint8_t bytes[32];
} wk_hash;

typedef struct {
    char text[65];
} wk_hash_hex;

wk_hash wk_hash_of(const void *data, size_t size);
bool wk_hash_equal(const wk_hash *a, const wk_hash *b);
wk_hash_hex wk_hash_to_hex(const wk_hash *hash);

/// XXH3: many times faster, for noticing change and damage. Chain calls through `seed`.
uint64_t wk_checksum(const void *data, size_t size, uint64_t seed);
