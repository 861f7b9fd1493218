// The console commands that deal with players.
#include "base/json.h"
#include "base/text.h"
#include "host/state.h"

static json_t *describe(const wk_server *server, size_t index) {
    const wk_client *client = server->clients.items[index];
    wk_server_player player;
    wk_server_player_at(server, index, &player);
    return json_pack("{sI so ss ss sb si si si so}", "number", (json_int_t)client->number, "name",
                     wk_json_text(client->name), "address", wk_address_to_text(wk_link_address(client->link)).text,
                     "key", wk_key_to_text(wk_link_key(client->link)).text, "playing", client->feed != nullptr, "score",
                     player.score, "seconds", (int)player.seconds, "ping_ms", (int)player.ping_ms, "loss",
                     wk_json_float(roundf(player.loss * 1000) / 1000));
}

static bool status(void *context, const wk_call *call) {
    const wk_server *server = context;
    json_t *players = json_array();
    for (size_t i = 0; i < server->clients.count; i++)
        json_array_append_new(players, describe(server, i));
    wk_print_json(call->answer,
                  json_pack("{so so ss si so}", "name", wk_json_text(wk_settings_text(server->settings, "sv_name")),
                            "map", wk_json_text(server->map_name), "key", wk_key_to_text(&server->key).text,
                            "max_clients", server->config.max_clients, "players", players));
    return true;
}

// A number comes before a name, so that nobody can hide behind another's number.
static wk_client *find_client(const wk_server *server, const char *who, wk_error *err) {
    int64_t number = 0;
    wk_parse_integer(who + (*who == '#'), &number);
    wk_client *named = nullptr;
    int namesakes = 0;
    WK_EACH (client, server->clients) {
        if ((*client)->number == (uint64_t)number)
            return *client;
        if (wk_same((*client)->name, who)) {
            named = *client;
            namesakes++;
        }
    }
    if (namesakes != 1)
        wk_fail(err, WK_NOWHERE, "%s \"%s\"; `status` gives the players' numbers",
                namesakes ? "several players are named" : "no player is named", who);
    return namesakes == 1 ? named : nullptr;
}

static void print_words(wk_buffer *out, const wk_call *call, int first) {
    for (int i = first; i < call->count; i++)
        wk_print(out, "%s%s", i > first ? " " : ": ", call->words[i]);
}

static void expel(wk_client *client, const char *verdict, const wk_call *call) {
    wk_buffer reason = {};
    wk_print(&reason, "%s", verdict);
    print_words(&reason, call, 1);
    wk_link_close(client->link, (wk_farewell){wk_buffer_text(&reason), WK_PARTING_REFUSAL});
    wk_buffer_free(&reason);
}

static bool kick(void *context, const wk_call *call) {
    wk_client *client = find_client(context, call->words[0], call->err);
    if (!client)
        return false;
    expel(client, "kicked", call);
    wk_print_json(call->answer, json_pack("{so}", "kicked", wk_json_text(client->name)));
    return true;
}

// Lists a key or an address as it is given, or else the key of the player that it names.
static bool enlist(wk_server *server, wk_roster *roster, const wk_call *call, wk_key_text *listed) {
    const char *who = call->words[0];
    wk_set_text(listed->text, sizeof listed->text, who);
    listed->text[strcspn(listed->text, ":")] = '\0'; // `status` shows addresses with their ports.
    const bool as_given = !roster->fault_of(listed->text) && strlen(who) < sizeof listed->text;
    const wk_client *client = as_given ? nullptr : find_client(server, who, call->err);
    if (!as_given && !client)
        return false;
    if (client)
        *listed = wk_key_to_text(wk_link_key(client->link));
    wk_buffer note = {};
    wk_print(&note, "%s", client ? client->name : "-");
    print_words(&note, call, 1);
    const bool saved = wk_roster_set(roster, listed->text, wk_buffer_text(&note), call->err);
    wk_buffer_free(&note);
    if (saved)
        wk_print_json(call->answer, json_pack("{ss}", "listed", listed->text));
    return saved;
}

static bool delist(wk_roster *roster, const wk_call *call) {
    if (!wk_roster_refresh(roster, call->err))
        return false;
    if (!wk_roster_find(roster, call->words[0]))
        return wk_fail(call->err, WK_IN_FILE(roster->path), "\"%s\" is not listed; give the first word of a line",
                       call->words[0]);
    if (!wk_roster_set(roster, call->words[0], nullptr, call->err))
        return false;
    wk_print_json(call->answer, json_pack("{so}", "removed", wk_json_text(call->words[0])));
    return true;
}

static bool list(wk_roster *roster, const wk_call *call) {
    if (!wk_roster_refresh(roster, call->err))
        return false;
    wk_roster_print(roster, call->answer);
    return true;
}

static bool ban(void *context, const wk_call *call) {
    wk_server *server = context;
    wk_key_text listed;
    if (!call->count)
        return list(&server->bans, call);
    if (!enlist(server, &server->bans, call, &listed))
        return false;
    WK_EACH (client, server->clients)
        if (wk_same(listed.text, wk_key_to_text(wk_link_key((*client)->link)).text) ||
            wk_same(listed.text, wk_host_to_text(wk_link_address((*client)->link)).text))
            expel(*client, "banned", call);
    return true;
}

static bool unban(void *context, const wk_call *call) {
    return delist(&((wk_server *)context)->bans, call);
}

static bool admin(void *context, const wk_call *call) {
    wk_server *server = context;
    wk_key_text listed;
    return call->count ? enlist(server, &server->admins, call, &listed) : list(&server->admins, call);
}

static bool unadmin(void *context, const wk_call *call) {
    return delist(&((wk_server *)context)->admins, call);
}

static bool say(void *context, const wk_call *call) {
    const wk_server *server = context;
    const wk_message_info *chat = wk_message_find(wk_sim_classes(server->world), "chat");
    const wk_field *text = chat ? wk_field_find(chat->message.fields, "text") : nullptr;
    if (!text || text->type != WK_TYPE_STRING)
        return wk_fail(call->err, WK_NOWHERE, "this game has no chat");
    void *line = wk_copy(chat->defaults, chat->message.size);
    wk_field_set(line, text, (wk_value){.string = call->rest});
    wk_send(server->world, "chat", (wk_audience){}, nullptr, line);
    free(line);
    wk_print_json(call->answer, json_pack("{so}", "said", wk_json_text(call->rest)));
    return true;
}

static const wk_console_command commands[] = {
    {"status", "", "The server's name, map and key, and its players", 0, 0, status},
    {"kick", "PLAYER [REASON]", "Disconnect a player, given by name or number", 1, -1, kick},
    {"ban", "[PLAYER|KEY|ADDRESS [REASON]]", "Disconnect and keep out a key or an address, or list the bans", 0, -1,
     ban},
    {"unban", "KEY|ADDRESS", "Lift a ban", 1, 1, unban},
    {"admin", "[PLAYER|KEY]", "Let a key use this console from the game, or list those that may", 0, 1, admin},
    {"unadmin", "KEY", "Take that right away", 1, 1, unadmin},
    {"say", "TEXT", "Write to every player's chat", 1, -1, say},
};

void wk_server_add_moderation(wk_server *server) {
    wk_console_add(server->console, commands, WK_COUNT(commands), server);
}
