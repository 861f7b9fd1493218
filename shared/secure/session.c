#include "secure/session.h"

#include <sodium.h>
#include <stdlib.h>

enum { NUMBER_BYTES = 2, WINDOW = 64 };
static_assert(WK_SEAL_OVERHEAD == NUMBER_BYTES + crypto_aead_chacha20poly1305_ietf_ABYTES, "overhead");

/// What a key signs: its role and this session's keys, so that a signature is of no use anywhere else.
typedef struct {
    char role[16];
    uint8_t transcript[sizeof((wk_session *)0)->transcript];
} statement;

static statement statement_of(const wk_session *session, bool server) {
    statement made = server ? (statement){"Welkin server"} : (statement){"Welkin client"};
    memcpy(made.transcript, &session->transcript, sizeof made.transcript);
    return made;
}

static void put_signature(const wk_session *session, const wk_identity *identity, bool server, wk_buffer *out) {
    const statement said = statement_of(session, server);
    wk_put(out, &identity->key, sizeof identity->key);
    crypto_sign_detached(wk_buffer_extend(out, crypto_sign_BYTES), nullptr, (const uint8_t *)&said, sizeof said,
                         identity->secret);
}

static bool take_signature(wk_session *session, bool server, wk_reader *in) {
    wk_public_key key;
    wk_take_into(in, &key, sizeof key);
    if (server)
        session->transcript.server_key = key;
    const statement said = statement_of(session, server);
    const uint8_t *signature = wk_take(in, 1, crypto_sign_BYTES);
    if (!signature || crypto_sign_verify_detached(signature, (const uint8_t *)&said, sizeof said, key.bytes) != 0)
        return false;
    session->peer = key;
    return true;
}

static void begin(wk_session *session, uint8_t *one_time_key, wk_buffer *out) {
    if (sodium_init() < 0)
        abort();
    wk_session_forget(session);
    crypto_kx_keypair(one_time_key, session->secret);
    wk_put(out, one_time_key, crypto_kx_PUBLICKEYBYTES);
}

void wk_session_hello(wk_session *session, wk_buffer *out) {
    begin(session, session->transcript.client, out);
}

bool wk_session_welcome(wk_session *session, const wk_identity *server, wk_reader *hello, wk_buffer *out) {
    begin(session, session->transcript.server, out);
    wk_take_into(hello, session->transcript.client, sizeof session->transcript.client);
    session->transcript.server_key = server->key;
    session->keyed = !hello->failed &&
                     crypto_kx_server_session_keys(session->receiving, session->sending, session->transcript.server,
                                                   session->secret, session->transcript.client) == 0;
    sodium_memzero(session->secret, sizeof session->secret);
    if (session->keyed)
        put_signature(session, server, true, out);
    return session->keyed;
}

bool wk_session_accept(wk_session *session, wk_reader *welcome) {
    if (session->keyed)
        return false;
    wk_take_into(welcome, session->transcript.server, sizeof session->transcript.server);
    session->keyed = take_signature(session, true, welcome) &&
                     crypto_kx_client_session_keys(session->receiving, session->sending, session->transcript.client,
                                                   session->secret, session->transcript.server) == 0;
    if (session->keyed)
        sodium_memzero(session->secret, sizeof session->secret);
    return session->keyed;
}

void wk_session_prove(const wk_session *session, const wk_identity *client, wk_buffer *out) {
    put_signature(session, client, false, out);
}

bool wk_session_verify(wk_session *session, wk_reader *proof) {
    return session->keyed && take_signature(session, false, proof);
}

void wk_session_forget(wk_session *session) {
    sodium_memzero(session, sizeof *session);
}

typedef struct {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} nonce;

/// Each direction has its own key, so no nonce is used twice with one.
static nonce nonce_of(int stream, uint64_t number) {
    nonce made = {{(uint8_t)stream}};
    memcpy(made.bytes + 4, &number, sizeof number);
    return made;
}

void wk_seal(wk_session *session, int stream, const uint8_t *plain, size_t size, uint8_t *sealed) {
    const uint64_t number = session->streams[stream].sent++;
    memcpy(sealed, &number, NUMBER_BYTES);
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed + NUMBER_BYTES, nullptr, plain, size, nullptr, 0, nullptr,
                                              nonce_of(stream, number).bytes, session->sending);
}

bool wk_unseal(wk_session *session, int stream, uint8_t *sealed, size_t size, wk_reader *plain) {
    if (!session->keyed || stream < 0 || stream >= WK_SESSION_STREAMS || size < WK_SEAL_OVERHEAD)
        return false;
    wk_session_stream *state = &session->streams[stream];
    // The first number with these low bits from the window's start. A wrong guess fails with the tag.
    const uint64_t oldest = state->next > WINDOW ? state->next - WINDOW : 0;
    const uint64_t number = oldest + (uint16_t)((uint64_t)(sealed[0] | sealed[1] << 8) - oldest);
    uint8_t *contents = sealed + NUMBER_BYTES;
    if ((number < state->next && state->seen >> (state->next - 1 - number) & 1) ||
        crypto_aead_chacha20poly1305_ietf_decrypt(contents, nullptr, nullptr, contents, size - NUMBER_BYTES, nullptr, 0,
                                                  nonce_of(stream, number).bytes, session->receiving) != 0)
        return false;
    if (number >= state->next) {
        const uint64_t ahead = number + 1 - state->next;
        state->seen = ahead < WINDOW ? state->seen << ahead : 0;
        state->next = number + 1;
    }
    state->seen |= UINT64_C(1) << (state->next - 1 - number);
    *plain = wk_reader_of(contents, size - WK_SEAL_OVERHEAD);
    return true;
}
