/// An encrypted session between a client and a server, apart from how its bytes travel.
///
///     client: wk_session_hello  --->  server: wk_session_welcome   (one-time X25519 keys, by crypto_kx)
///     client: wk_session_accept <---                               (the server's key, signing both)
///     client: wk_session_prove  --->  server: wk_session_verify    (the client's key and signature, sealed)
///
/// Each step takes a reader or appends to a buffer, so it can share a packet with other things. The password follows in
/// a sealed packet, once the client trusts the server's key.
#pragma once

#include "base/bytes.h"
#include "secure/keys.h"

/// Two bytes of the packet's number, and ChaCha20-Poly1305's tag.
#define WK_SEAL_OVERHEAD 18
/// Each stream numbers its own packets. Give one to each kind that can overtake another, such as each ENet channel.
#define WK_SESSION_STREAMS 8

typedef struct {
    uint64_t sent;
    uint64_t next; ///< One past the highest number opened.
    uint64_t seen; ///< Bit n: the number n below that highest one has been opened.
} wk_session_stream;

/// Zeroed, it has not begun. Give it to wk_session_forget at the end.
typedef struct {
    bool keyed;         ///< Packets can be sealed and opened.
    wk_public_key peer; ///< On the client after wk_session_accept, on the server after wk_session_verify.
    struct {
        uint8_t client[32], server[32];
        wk_public_key server_key;
    } transcript;
    uint8_t secret[32], sending[32], receiving[32];
    wk_session_stream streams[WK_SESSION_STREAMS];
} wk_session;

void wk_session_hello(wk_session *session, wk_buffer *out);
bool wk_session_welcome(wk_session *session, const wk_identity *server, wk_reader *hello, wk_buffer *out);
bool wk_session_accept(wk_session *session, wk_reader *welcome);
/// Send the result sealed, so that only the server learns who the client is.
void wk_session_prove(const wk_session *session, const wk_identity *client, wk_buffer *out);
bool wk_session_verify(wk_session *session, wk_reader *proof);
void wk_session_forget(wk_session *session);

/// Writes `size` + WK_SEAL_OVERHEAD bytes to `sealed`, which must not overlap `plain`.
void wk_seal(wk_session *session, int stream, const uint8_t *plain, size_t size, uint8_t *sealed);
/// Decrypts in place and points `plain` at the contents. False if the packet is forged, damaged, a repeat or more than
/// 64 behind, or if the stream has lost 65,000 packets in a row.
bool wk_unseal(wk_session *session, int stream, uint8_t *sealed, size_t size, wk_reader *plain);
