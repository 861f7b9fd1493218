/// The Ed25519 keys that servers and players are known by.
#pragma once

#include "base/error.h"

typedef struct {
    uint8_t bytes[32];
} wk_public_key;

typedef struct {
    char text[65];
} wk_key_text;

typedef struct {
    wk_public_key key;
    uint8_t secret[64];
} wk_identity;

/// 64 hexadecimal digits.
wk_key_text wk_key_to_text(const wk_public_key *key);
bool wk_key_from_text(const char *text, wk_public_key *key);
bool wk_key_equal(const wk_public_key *a, const wk_public_key *b);

/// One that is stored nowhere.
wk_identity wk_identity_generate(void);
/// Reads a key file, after making it if there is none; programs that do so at once all get the same key. A damaged file
/// is an error and stays as it is. Where no file can be made, warns and gives a key for this run alone.
bool wk_identity_load(const char *path, wk_identity *identity, wk_error *err);
