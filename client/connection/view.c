// What a connection shows of its world.
#include "connection/state.h"

wk_connection_status wk_connection_state(const wk_connection *connection) {
    const wk_client_stage *current = wk_current_stage(connection);
    wk_download_progress progress = {.file = ""};
    if (current && current->download)
        progress = wk_download_state(current->download);
    if (current && current->wants_map && !current->loaded) {
        progress.received += current->map_text.size;
        progress.expected += current->welcome.map_size;
        progress.file = current->map_text.size < current->welcome.map_size ? current->welcome.map : progress.file;
    }
    return (wk_connection_status){.phase = connection->closed  ? WK_CLOSED
                                           : connection->stage ? WK_PLAYING
                                           : current           ? WK_LOADING
                                                               : WK_CONNECTING,
                                  .reason = connection->failure.text,
                                  .orderly = connection->orderly,
                                  .refused = connection->refused,
                                  .replaying = connection->replay != nullptr,
                                  .server_name = current ? current->welcome.server_name : "",
                                  .map = connection->stage ? connection->stage->welcome.map : "",
                                  .file = progress.file,
                                  .received = progress.received,
                                  .expected = progress.expected};
}

const wk_classes *wk_connection_classes(const wk_connection *connection) {
    return connection->stage ? connection->stage->classes : nullptr;
}

const wk_level *wk_connection_level(const wk_connection *connection) {
    return connection->stage ? connection->stage->level : nullptr;
}

const wk_search *wk_connection_search(const wk_connection *connection) {
    return connection->stage ? connection->stage->search : nullptr;
}

const wk_script_files *wk_connection_scripts(const wk_connection *connection) {
    return connection->stage ? &connection->stage->scripts : nullptr;
}

const wk_entity *wk_connection_entity(const wk_connection *connection, wk_id id) {
    return connection->stage ? wk_replica_find(connection->stage->replica, id) : nullptr;
}

static void show_player(wk_connection *connection, int64_t now, wk_world_view *view) {
    view->movement = wk_prediction_show(&connection->prediction, now);
    wk_entity *player = wk_replica_find(connection->stage->replica, connection->prediction.confirmed.id);
    if (player)
        player->origin = view->movement.origin;
    view->player = player;
}

const wk_world_view *wk_connection_view(wk_connection *connection, int64_t now) {
    wk_world_view *view = &connection->view;
    const wk_client_stage *stage = connection->stage;
    if (!stage)
        return view;
    const int64_t time = wk_playback_time(&connection->playback, connection->replay ? connection->now : now);
    const double frame = (double)(time - wk_frame_time(stage, 0)) / (double)wk_frame_length(stage);
    wk_replica_place(stage->replica, frame);
    view->entities = wk_replica_entities(stage->replica, &view->entity_count);
    view->time = wk_seconds(time);
    if (connection->replay)
        wk_replay_show(connection, frame, view);
    else
        show_player(connection, now, view);
    view->eye = wk_player_eye(&view->movement);
    return view;
}

wk_connection_statistics wk_connection_measure(const wk_connection *connection) {
    wk_connection_statistics statistics = connection->statistics;
    if (connection->stage) {
        statistics.tick = wk_frame_tick(connection->stage, connection->stage->frame);
        wk_replica_entities(connection->stage->replica, &statistics.entities);
    }
    statistics.ping_ms = connection->link ? wk_link_ping_ms(connection->link) : 0;
    statistics.jitter_ms = (float)wk_milliseconds(connection->playback.jitter);
    statistics.delay_ms = (float)wk_milliseconds(connection->playback.delay);
    return statistics;
}
