// From a server's welcome to a world that is ready for snapshots.
#include "connection/state.h"

static void request_files(wk_connection *connection, wk_client_stage *stage) {
    while (connection->link && stage->download &&
           wk_download_request(stage->download,
                               wk_start_packet(&connection->packet, WK_PACKET_FILE_REQUEST, connection->epoch)))
        wk_connection_transmit(connection, WK_LANE_RELIABLE);
}

static bool is_waiting(const wk_connection *connection, const wk_client_stage *stage) {
    return (stage->wants_map && stage->map_text.size < stage->welcome.map_size) ||
           (stage->download && !connection->replay && !wk_download_state(stage->download).done);
}

static void use_content(wk_connection *connection, wk_client_stage *stage) {
    if (stage->loaded) {
        wk_search *old = stage->download ? wk_client_stage_extend(stage, &connection->options.folders) : nullptr;
        if (old && !connection->next)
            wk_connection_announce_world(connection);
        if (old)
            wk_search_free(old);
        return;
    }
    wk_error err;
    if (!connection->options.bot && !wk_client_stage_load(stage, &connection->options.folders, &err)) {
        wk_connection_fail(connection, &err);
        return;
    }
    stage->loaded = true;
    wk_start_packet(&connection->packet, WK_PACKET_READY, connection->epoch);
    wk_connection_transmit(connection, WK_LANE_RELIABLE);
}

static void start_download(wk_connection *connection, wk_client_stage *stage) {
    stage->manifest_grew = false;
    const int megabytes = wk_settings_integer(connection->options.settings, "cl_download_limit");
    const uint64_t limit = connection->replay ? UINT64_MAX : (uint64_t)megabytes << 20; // A replay fetches nothing.
    wk_error err;
    if (!connection->options.bot && !wk_client_stage_download(stage, &connection->options.folders, limit, &err))
        wk_connection_fail(connection, &err);
}

// A longer manifest waits for the download under way: starting again each time would pile up requests.
static void go_on(wk_connection *connection, wk_client_stage *stage) {
    while (!connection->closed) {
        request_files(connection, stage);
        if (is_waiting(connection, stage))
            return;
        use_content(connection, stage);
        if (connection->closed || !stage->manifest_grew)
            return;
        start_download(connection, stage);
    }
}

// A recording has to hold the map, so it is fetched even if the client has it.
static void find_map(wk_connection *connection, wk_client_stage *next) {
    const wk_client_stage *old = connection->stage;
    if (old && !connection->recording.file && !connection->replay &&
        wk_hash_equal(&old->welcome.map_hash, &next->welcome.map_hash)) {
        wk_put(&next->map_text, wk_buffer_text(&old->map_text), old->map_text.size);
        return;
    }
    next->wants_map = true;
    wk_start_packet(&connection->packet, WK_PACKET_MAP_REQUEST, connection->epoch);
    wk_connection_transmit(connection, WK_LANE_RELIABLE);
}

void wk_connection_take_welcome(wk_connection *connection, uint8_t epoch, wk_reader packet) {
    wk_error err;
    wk_client_stage *next = wk_client_stage_open(packet, &err);
    if (!next) {
        wk_connection_fail(connection, &err);
        return;
    }
    wk_client_stage_close(connection->next);
    connection->next = next;
    connection->epoch = epoch;
    connection->state_frame = 0;
    connection->correction_due = false;
    if (!connection->options.bot)
        find_map(connection, next);
    start_download(connection, next);
    go_on(connection, next);
}

void wk_connection_take_content(wk_connection *connection, wk_packet_type type, wk_reader packet) {
    wk_client_stage *stage = wk_current_stage(connection);
    const uint8_t *rest = packet.data + packet.position;
    if (type == WK_PACKET_MANIFEST) {
        wk_buffer_truncate(&stage->later_manifest, 0);
        wk_put(&stage->later_manifest, rest, wk_remaining(&packet));
        stage->manifest = wk_reader_of(stage->later_manifest.data, stage->later_manifest.size);
        stage->manifest_grew = true;
        go_on(connection, stage);
        return;
    }
    const bool taken =
        type == WK_PACKET_MAP_PART
            ? stage->map_text.size < stage->welcome.map_size && wk_take_map_part(&packet, &stage->map_text)
            : !stage->download || wk_download_receive(stage->download, rest, wk_remaining(&packet));
    wk_error err;
    if (taken || wk_fail(&err, WK_NOWHERE, "the server sent a damaged part of a file"))
        go_on(connection, stage);
    else
        wk_connection_fail(connection, &err);
}
