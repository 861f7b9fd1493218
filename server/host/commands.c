// The server's own console commands.
#include "base/json.h"
#include "host/state.h"

static int by_size(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static bool stats(void *context, const wk_call *call) {
    wk_server *server = context;
    const wk_server_counters counters = wk_server_count(server);
    const size_t kept = WK_MIN(server->timed_count, WK_TIMED_TICKS);
    qsort(server->timed, kept, sizeof *server->timed, by_size);
    const float mean = kept ? (float)(server->timed_total / (double)server->timed_count) : 0;
    wk_print_json(call->answer,
                  json_pack("{sI sI sI so so sI sI sI}", "tick", (json_int_t)counters.ticks, "clients",
                            (json_int_t)counters.clients, "entities", (json_int_t)counters.entities, "tick_ms_mean",
                            wk_json_float(mean), "tick_ms_p99",
                            wk_json_float(kept ? server->timed[kept * 99 / 100] : 0), "missed_ticks",
                            (json_int_t)counters.missed_ticks, "bytes_sent", (json_int_t)counters.bytes_sent,
                            "bytes_received", (json_int_t)counters.bytes_received));
    server->timed_count = 0;
    server->timed_total = 0;
    return true;
}

static bool quit(void *context, const wk_call *) {
    ((wk_server *)context)->quitting = true;
    return true;
}

static bool change_map(void *context, const wk_call *call) {
    wk_server *server = context;
    if (call->count && !wk_server_load_map(server, call->words[0], call->err))
        return false;
    wk_print_json(call->answer, json_pack("{so}", "map", wk_json_text(server->map_name)));
    return true;
}

static bool next_map(void *context, const wk_call *call) {
    return wk_server_next_map(context, call->err) && change_map(context, call);
}

static const wk_console_command commands[] = {
    {"map", "[MAP]", "Change map, or name the present one. Clients stay connected", 0, 1, change_map},
    {"nextmap", "", "Change to the next of sv_maps", 0, 0, next_map},
    {"stats", "", "Counts, and the ticks' times since the last call", 0, 0, stats},
    {"quit", "", "Tell the clients and stop", 0, 0, quit},
};

void wk_server_add_commands(wk_server *server) {
    wk_console_add(server->console, commands, WK_COUNT(commands), server);
    wk_server_add_moderation(server);
    wk_recorder_add_commands(server);
}
