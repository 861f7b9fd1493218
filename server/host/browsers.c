// Answering server browsers' A2S queries on the game port.
#include "base/text.h"
#include "host/state.h"
#include "query/a2s.h"

#include <sodium.h>

#define CHALLENGE_LIFE (60 * WK_SECOND)
enum { ASKERS = 256, ANSWERS_A_SECOND = 20, BURST = 100 };

struct wk_browsers {
    uint8_t key[crypto_shorthash_KEYBYTES];
    wk_rate rates[ASKERS]; ///< By a hash of the address.
    wk_buffer reply, datagram;
    uint32_t replies;
};

/// Derived from the address, so that nothing is stored for those who never come back. Only an asker who receives at
/// that address learns it, and only then gets an answer larger than the question.
static uint32_t challenge_for(const wk_browsers *self, uint32_t host, int64_t period) {
    const int64_t facts[] = {host, period};
    uint32_t hash[crypto_shorthash_BYTES / sizeof(uint32_t)];
    crypto_shorthash((uint8_t *)hash, (const uint8_t *)facts, sizeof facts, self->key);
    return (hash[0] & INT32_MAX) | 1; // Clients take 0 and -1 for none.
}

static void put_info(const wk_server *server, wk_buffer *reply) {
    wk_a2s_info info = {.folder = WK_A2S_FOLDER,
                        .game = "Welkin",
                        .version = WK_VERSION,
                        .players = (int)server->clients.count,
                        .max_players = server->config.max_clients,
                        .password = wk_settings_text(server->settings, "sv_password")[0],
                        .port = (uint16_t)wk_server_port(server)};
    wk_set_text(info.name, sizeof info.name, wk_settings_text(server->settings, "sv_name"));
    wk_set_text(info.map, sizeof info.map, wk_server_map(server));
    wk_a2s_put_info(reply, &info);
}

static void put_players(const wk_server *server, wk_buffer *reply) {
    wk_a2s_begin_players(reply);
    wk_server_player player;
    for (size_t i = 0; wk_server_player_at(server, i, &player); i++)
        wk_a2s_add_player(reply, player.name, player.score, (float)player.seconds);
}

/// Anyone may ask, so a setting is published only if its name says that it is a rule of the game.
static void put_rules(const wk_server *server, wk_buffer *reply) {
    wk_a2s_begin_rules(reply);
    const wk_setting_def *def;
    for (size_t i = 0; (def = wk_settings_at(server->settings, i)); i++)
        if (!def->secret && (wk_starts_with(def->name, "sv_") || wk_starts_with(def->name, "mp_")))
            wk_a2s_add_rule(reply, def->name, wk_settings_text(server->settings, def->name));
}

bool wk_browsers_answer(void *context, wk_address from, const uint8_t *data, size_t size) {
    const wk_server *server = context;
    wk_browsers *self = server->browsers;
    wk_a2s_query query;
    uint32_t given;
    if (!wk_a2s_read_request(data, size, &query, &given))
        return wk_a2s_is_framed(data, size);
    const int64_t now = server->now, period = now / CHALLENGE_LIFE;
    const uint32_t challenge = challenge_for(self, from.host, period);
    wk_rate *rate = &self->rates[challenge_for(self, from.host, -1) / 2 % ASKERS];
    wk_buffer_truncate(&self->reply, 0);
    if (query == WK_A2S_CHALLENGE || (given != challenge && given != challenge_for(self, from.host, period - 1)))
        wk_a2s_put_challenge(&self->reply, challenge);
    else if (wk_rate_spend(rate, now, WK_SECOND / ANSWERS_A_SECOND, BURST))
        (query == WK_A2S_INFO ? put_info : query == WK_A2S_PLAYERS ? put_players : put_rules)(server, &self->reply);
    self->replies++;
    for (int part = 0; wk_a2s_part(&self->reply, self->replies, part, &self->datagram); part++)
        wk_port_send_datagram(server->port, from, self->datagram.data, self->datagram.size);
    return true;
}

wk_browsers *wk_browsers_create(void) {
    wk_browsers *self = WK_NEW(wk_browsers, 1);
    crypto_shorthash_keygen(self->key);
    return self;
}

void wk_browsers_destroy(wk_browsers *browsers) {
    if (!browsers)
        return;
    wk_buffer_free(&browsers->reply);
    wk_buffer_free(&browsers->datagram);
    free(browsers);
}
