/// Answers A2S queries on the game port.
#include "admin/services.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/rate.h"
#include "base/text.h"
#include "query/a2s.h"

#include <sodium.h>

#define CHALLENGE_LIFE (60 * WK_SECOND)
enum { ASKERS = 256, ANSWERS_A_SECOND = 20, BURST = 100 };

struct wk_queries {
    const wk_admin_context *context;
    uint8_t key[crypto_shorthash_KEYBYTES];
    wk_rate rates[ASKERS]; ///< By a hash of the address.
    wk_buffer reply, datagram;
    uint32_t replies;
};

/// Derived from the address, so that nothing is stored for those who never come back. Only an asker who receives at
/// that address learns it, and only then gets an answer larger than the question.
static uint32_t challenge_for(const wk_queries *self, uint32_t host, int64_t period) {
    const int64_t facts[] = {host, period};
    uint32_t hash[crypto_shorthash_BYTES / sizeof(uint32_t)];
    crypto_shorthash((uint8_t *)hash, (const uint8_t *)facts, sizeof facts, self->key);
    return (hash[0] & INT32_MAX) | 1; // Clients take 0 and -1 for none.
}

static void put_info(const wk_admin_context *context, wk_buffer *reply) {
    wk_a2s_info info = {.folder = WK_A2S_FOLDER,
                        .game = "Welkin",
                        .version = WK_VERSION,
                        .players = (int)wk_server_count(context->server).clients,
                        .max_players = wk_settings_integer(context->settings, "sv_max_clients"),
                        .password = wk_settings_text(context->settings, "sv_password")[0],
                        .port = (uint16_t)wk_server_port(context->server)};
    wk_set_text(info.name, sizeof info.name, wk_settings_text(context->settings, "sv_name"));
    wk_set_text(info.map, sizeof info.map, wk_server_map(context->server));
    wk_a2s_put_info(reply, &info);
}

static void put_players(const wk_admin_context *context, wk_buffer *reply) {
    wk_a2s_begin_players(reply);
    wk_server_player player;
    for (size_t i = 0; wk_server_player_at(context->server, i, &player); i++)
        wk_a2s_add_player(reply, player.name, player.score, (float)player.seconds);
}

/// Anyone may ask, so a setting is published only if its name says that it is a rule of the game.
static void put_rules(const wk_admin_context *context, wk_buffer *reply) {
    wk_a2s_begin_rules(reply);
    const wk_setting_def *def;
    for (size_t i = 0; (def = wk_settings_at(context->settings, i)); i++)
        if (!def->secret && (wk_starts_with(def->name, "sv_") || wk_starts_with(def->name, "mp_")))
            wk_a2s_add_rule(reply, def->name, wk_settings_text(context->settings, def->name));
}

static bool intercept(void *context, const wk_server_datagram *asked) {
    wk_queries *self = context;
    wk_a2s_query query;
    uint32_t given;
    if (!wk_a2s_read_request(asked->data, asked->size, &query, &given))
        return wk_a2s_is_framed(asked->data, asked->size);
    const int64_t now = wk_now(), period = now / CHALLENGE_LIFE;
    const uint32_t challenge = challenge_for(self, asked->host, period);
    wk_rate *rate = &self->rates[challenge_for(self, asked->host, -1) / 2 % ASKERS];
    wk_buffer_truncate(&self->reply, 0);
    if (query == WK_A2S_CHALLENGE || (given != challenge && given != challenge_for(self, asked->host, period - 1)))
        wk_a2s_put_challenge(&self->reply, challenge);
    else if (wk_rate_spend(rate, now, WK_SECOND / ANSWERS_A_SECOND, BURST))
        (query == WK_A2S_INFO      ? put_info
         : query == WK_A2S_PLAYERS ? put_players
                                   : put_rules)(self->context, &self->reply);
    self->replies++;
    for (int part = 0; wk_a2s_part(&self->reply, self->replies, part, &self->datagram); part++)
        wk_server_send_datagram(self->context->server, &(wk_server_datagram){asked->host, asked->port,
                                                                             self->datagram.data, self->datagram.size});
    return true;
}

wk_queries *wk_queries_start(const wk_admin_context *context) {
    wk_queries *self = WK_NEW(wk_queries, 1);
    self->context = context;
    crypto_shorthash_keygen(self->key);
    wk_server_intercept(context->server, intercept, self);
    return self;
}

void wk_queries_stop(wk_queries *queries) {
    if (!queries)
        return;
    wk_server_intercept(queries->context->server, nullptr, nullptr);
    wk_buffer_free(&queries->reply);
    wk_buffer_free(&queries->datagram);
    free(queries);
}
