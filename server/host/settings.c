#include "host/state.h"

static const wk_setting_def definitions[] = {
    {"sv_name", WK_SETTING_TEXT, "Welkin", "The name that players and server browsers see"},
    {"sv_tickrate", WK_SETTING_INTEGER, "30", "Steps of the simulation a second", .min = 1, .max = 250},
    {"sv_snapshot_rate", WK_SETTING_INTEGER, "30", "Snapshots a second; they follow every Nth tick, at 64 at most",
     .min = 1, .max = 250},
    {"sv_max_clients", WK_SETTING_INTEGER, "256", "How many may play at once", .min = 1, .max = WK_MAX_CLIENTS},
    {"sv_rate", WK_SETTING_INTEGER, "250000", "Bytes of snapshots a second for each client; 0 is no cap", .max = 1e9},
    {"sv_view_distance", WK_SETTING_NUMBER, "8192",
     "How far from a player entities are sent, unless worldspawn has a _view_distance", .min = 64, .max = 1e6},
    {"sv_password", WK_SETTING_TEXT, "", "What players must set `password` to", .secret = true},
    {"sv_max_per_address", WK_SETTING_INTEGER, "16", "How many may play from one address, loopback apart", .min = 1,
     .max = WK_MAX_CLIENTS},
    {"sv_download_rate", WK_SETTING_INTEGER, "0", "Bytes of files a second for each client; 0 is no cap", .max = 1e9},
    {"sv_maps", WK_SETTING_TEXT, "", "The maps to play in turn, with spaces between them"},
    {"sv_map_minutes", WK_SETTING_NUMBER, "0", "How long each map is played; 0 is until the game ends it", .max = 1e6},
    {"sv_idle_seconds", WK_SETTING_NUMBER, "120",
     "The game pauses when it has had no clients for this long; 0 is never", .max = 1e9},
    {"sv_timeout", WK_SETTING_NUMBER, "20", "Seconds of silence after which a client is dropped", .min = 1, .max = 500},
};

void wk_server_declare_settings(wk_settings *settings) {
    wk_settings_declare(settings, definitions, WK_COUNT(definitions));
}

wk_server_config wk_server_read_config(const wk_settings *settings) {
    const int ticks = wk_settings_integer(settings, "sv_tickrate");
    const int snapshots = wk_settings_integer(settings, "sv_snapshot_rate");
    // Any faster, and the history would not span a slow client's round trip.
    const int least_stride = (ticks + 63) / 64, stride = (ticks + snapshots / 2) / snapshots;
    return (wk_server_config){.tick_length = WK_SECOND / ticks,
                              .stride = (uint32_t)WK_MAX(stride, least_stride),
                              .timeout = (int64_t)(wk_settings_number(settings, "sv_timeout") * WK_SECOND),
                              .map_time = (int64_t)(wk_settings_number(settings, "sv_map_minutes") * 60 * WK_SECOND),
                              .idle_time = (int64_t)(wk_settings_number(settings, "sv_idle_seconds") * WK_SECOND),
                              .download_rate = wk_settings_integer(settings, "sv_download_rate"),
                              .max_per_address = wk_settings_integer(settings, "sv_max_per_address"),
                              .rate = wk_settings_integer(settings, "sv_rate"),
                              .max_clients = wk_settings_integer(settings, "sv_max_clients"),
                              .view_distance = (float)wk_settings_number(settings, "sv_view_distance")};
}
