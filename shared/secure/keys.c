#include "secure/keys.h"

#include "base/files.h"
#include "base/text.h"

#include <sodium.h>

enum { MAX_KEY_FILE = 4096 };

wk_key_text wk_key_to_text(const wk_public_key *key) {
    wk_key_text hex;
    sodium_bin2hex(hex.text, sizeof hex.text, key->bytes, sizeof key->bytes);
    return hex;
}

bool wk_key_from_text(const char *text, wk_public_key *key) {
    size_t size;
    return sodium_hex2bin(key->bytes, sizeof key->bytes, text, strlen(text), nullptr, &size, nullptr) == 0 &&
           size == sizeof key->bytes;
}

bool wk_key_equal(const wk_public_key *a, const wk_public_key *b) {
    return memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}

wk_identity wk_identity_generate(void) {
    if (sodium_init() < 0)
        abort();
    wk_identity identity;
    crypto_sign_keypair(identity.key.bytes, identity.secret);
    return identity;
}

// The file holds the key's seed, which has a public key's size and is written in the same way.
static bool save(const char *path, const wk_identity *identity, wk_error *err) {
    wk_public_key seed;
    crypto_sign_ed25519_sk_to_seed(seed.bytes, identity->secret);
    char *line = wk_format("%s\n", wk_key_to_text(&seed).text);
    const bool ok = wk_write_file(path, line, strlen(line), WK_WRITE_DURABLE | WK_WRITE_PRIVATE | WK_WRITE_NEW, err);
    free(line);
    return ok;
}

bool wk_identity_load(const char *path, wk_identity *identity, wk_error *err) {
    *identity = wk_identity_generate();
    wk_error unsaved;
    if (!wk_file_stamp(path) && !save(path, identity, &unsaved) && !wk_file_stamp(path)) {
        wk_note(nullptr, WK_WARNING, WK_NOWHERE, "%s; using a key for this run alone", unsaved.text);
        return true;
    }
    wk_buffer text = {};
    wk_public_key seed;
    const bool ok = wk_read_text(path, MAX_KEY_FILE, &text, err) &&
                    (wk_key_from_text(wk_trim((char *)text.data), &seed) ||
                     wk_fail(err, (wk_where){path, 1},
                             "expected a key of 64 hexadecimal digits; restore the file, or delete it for a new key"));
    if (ok)
        crypto_sign_seed_keypair(identity->key.bytes, identity->secret, seed.bytes);
    wk_buffer_free(&text);
    return ok;
}
