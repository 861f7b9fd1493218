#include "base/random.h"
#include "secure/session.h"
#include "secure/tries.h"
#include "support/test.h"

typedef struct {
    wk_session client, server;
} ends;

/// Flips one bit of the handshake, counted across its three messages; a negative count flips none.
static wk_reader carry(wk_buffer *message, long *flip) {
    if (*flip >= 0 && (size_t)*flip < message->size * 8)
        message->data[*flip / 8] ^= 1 << *flip % 8;
    *flip -= (long)message->size * 8;
    return wk_reader_of(message->data, message->size);
}

static bool shake_hands(ends *link, long flip) {
    const wk_identity server = wk_identity_generate(), client = wk_identity_generate();
    wk_buffer hello = {}, welcome = {}, proof = {};
    wk_session_hello(&link->client, &hello);
    wk_reader in = carry(&hello, &flip);
    bool ok = wk_session_welcome(&link->server, &server, &in, &welcome);
    in = carry(&welcome, &flip);
    ok = ok && wk_session_accept(&link->client, &in);
    wk_session_prove(&link->client, &client, &proof);
    in = carry(&proof, &flip);
    ok = ok && wk_session_verify(&link->server, &in);
    assert_true(!ok ||
                (wk_key_equal(&link->client.peer, &server.key) && wk_key_equal(&link->server.peer, &client.key)));
    wk_buffer_free(&hello);
    wk_buffer_free(&welcome);
    wk_buffer_free(&proof);
    return ok;
}

TEST(any_change_to_the_handshake_fails_it) {
    ends link;
    assert_true(shake_hands(&link, -1));
    for (long flip = 0; flip < (32 + 128 + 96) * 8; flip += 13)
        assert_false(shake_hands(&link, flip));
}

typedef struct {
    uint8_t bytes[6 + WK_SEAL_OVERHEAD];
} packet;

static packet sealed(wk_session *from) {
    packet made;
    wk_seal(from, 1, (const uint8_t *)"sesame", 6, made.bytes);
    return made;
}

static bool opens(wk_session *at, int stream, packet copy) {
    wk_reader plain;
    return wk_unseal(at, stream, copy.bytes, sizeof copy.bytes, &plain) && plain.size == 6 &&
           memcmp(plain.data, "sesame", 6) == 0;
}

TEST(a_packet_opens_once_and_only_where_it_was_sent) {
    ends link;
    assert_true(shake_hands(&link, -1));
    const packet first = sealed(&link.client);
    assert_null(memmem(first.bytes, sizeof first.bytes, "sesame", 6));
    for (size_t i = 0; i < sizeof first.bytes; i++) {
        packet damaged = first;
        damaged.bytes[i] ^= 4;
        assert_false(opens(&link.server, 1, damaged));
    }
    assert_false(opens(&link.client, 1, first) || opens(&link.server, 2, first));
    assert_true(opens(&link.server, 1, first));
    assert_false(opens(&link.server, 1, first));
}

TEST(loss_and_reordering_are_borne_past_the_wrap_of_the_short_number) {
    ends link;
    assert_true(shake_hands(&link, -1));
    wk_rng rng = {1};
    for (int round = 0; round < 300; round++) {
        link.client.streams[1].sent += wk_rng_below(&rng, 3000);
        const packet early = sealed(&link.client), late = sealed(&link.client);
        assert_true(opens(&link.server, 1, late) && opens(&link.server, 1, early));
        assert_false(opens(&link.server, 1, late) || opens(&link.server, 1, early));
    }
}

TEST(wrong_passwords_are_limited_by_address) {
    wk_tries tries = {};
    for (int i = 0; i < 9; i++)
        assert_int_equal(wk_try_password(&tries, "a", "guess", "sesame", 0), i < 5 ? WK_TRY_WRONG : WK_TRY_TOO_SOON);
    assert_int_equal(wk_try_password(&tries, "a", "sesame", "sesame", WK_SECOND), WK_TRY_TOO_SOON);
    assert_int_equal(wk_try_password(&tries, "b", "sesame", "sesame", WK_SECOND), WK_TRY_RIGHT);
    assert_int_equal(wk_try_password(&tries, "a", "sesame", "sesame", 12 * WK_SECOND), WK_TRY_RIGHT);
}

RUN_TESTS(cmocka_unit_test(any_change_to_the_handshake_fails_it),
          cmocka_unit_test(a_packet_opens_once_and_only_where_it_was_sent),
          cmocka_unit_test(loss_and_reordering_are_borne_past_the_wrap_of_the_short_number),
          cmocka_unit_test(wrong_passwords_are_limited_by_address))
