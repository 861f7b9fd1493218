/// A2S, the query protocol of server browsers and monitors: both ends' messages, without sockets.
#pragma once

#include "base/bytes.h"

#define WK_A2S_MAX_DATAGRAM 1400
/// What Welkin's servers give as their folder, and so how they are told from other games'.
#define WK_A2S_FOLDER "welkin"
#define WK_A2S_NO_CHALLENGE UINT32_MAX

typedef enum { WK_A2S_INFO = 'T', WK_A2S_PLAYERS = 'U', WK_A2S_RULES = 'V', WK_A2S_CHALLENGE = 'W' } wk_a2s_query;

typedef struct {
    char name[128], map[64], folder[32], game[64], version[32];
    int players, max_players; ///< The protocol stops at 255.
    bool password;
    uint16_t port;
} wk_a2s_info;

/// True for any datagram in this protocol's framing. ENet's never begin this way.
bool wk_a2s_is_framed(const uint8_t *data, size_t size);

void wk_a2s_put_request(wk_buffer *out, wk_a2s_query query, uint32_t challenge);
bool wk_a2s_read_request(const uint8_t *data, size_t size, wk_a2s_query *query, uint32_t *challenge);

void wk_a2s_put_challenge(wk_buffer *out, uint32_t challenge);
bool wk_a2s_read_challenge(const uint8_t *data, size_t size, uint32_t *challenge);

void wk_a2s_put_info(wk_buffer *out, const wk_a2s_info *info);
bool wk_a2s_read_info(const uint8_t *data, size_t size, wk_a2s_info *info);

// These start an empty buffer and then count themselves in it. Entries past what a reply can hold are left out.
void wk_a2s_begin_players(wk_buffer *out);
void wk_a2s_add_player(wk_buffer *out, const char *name, int score, float seconds);
void wk_a2s_begin_rules(wk_buffer *out);
void wk_a2s_add_rule(wk_buffer *out, const char *name, const char *value);

/// Replaces `datagram` with that part of a reply, counted from 0. False past the last.
bool wk_a2s_part(const wk_buffer *reply, uint32_t id, int part, wk_buffer *datagram);
