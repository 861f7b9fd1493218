#include "base/hash.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

wk_hash wk_hash_of(const void *data, size_t size) {
    // Chooses the fastest BLAKE2b for this processor; calls after the first only take a lock.
    if (sodium_init() < 0)
        abort();
    wk_hash hash;
    crypto_generichash(hash.bytes, sizeof hash.bytes, data, size, nullptr, 0);
    return hash;
}

bool wk_hash_equal(const wk_hash *a, const wk_hash *b) {
    return memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}

wk_hash_hex wk_hash_to_hex(const wk_hash *hash) {
    wk_hash_hex hex;
    sodium_bin2hex(hex.text, sizeof hex.text, hash->bytes, sizeof hash->bytes);
    return hex;
}

uint64_t wk_checksum(const void *data, size_t size, uint64_t seed) {
    return XXH3_64bits_withSeed(data, size, seed);
}
