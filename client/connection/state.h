/// Shared by the files that make up a connection.
#pragma once

#include "connection/connection.h"
#include "connection/playback.h"
#include "connection/prediction.h"
#include "connection/stage.h"
#include "net/demo.h"

#include <stdio.h>

typedef struct wk_replay wk_replay;

struct wk_connection {
    wk_connection_options options; ///< Its strings are in `memory`.
    wk_arena memory, letters;
    uint64_t settings_revision;
    int64_t timeout, now;

    wk_port *port; ///< nullptr in a replay.
    wk_public_key key;

    wk_link *link; ///< nullptr before it has opened and after it has closed.
    bool closed, orderly, refused;
    wk_error failure;
    wk_buffer packet;

    uint8_t epoch;
    wk_client_stage *stage; ///< The world that is shown.
    wk_client_stage *next;  ///< The one that is loading, if any. The epoch is its.

    wk_playback playback;
    wk_prediction prediction;
    wk_move_command controls;
    uint16_t tapped; ///< Buttons pressed since the last command.
    int64_t next_command;
    double aimed_at; ///< The moment on show when the last command was given, however late that is repeated.
    bool turned, correction_due;
    uint32_t state_frame;
    unsigned unacknowledged; ///< Packets since the last input report.
    wk_world_view view;

    wk_replay *replay;
    bool seeking;
    wk_demo recording;
    bool recording_begun; ///< It starts with the next welcome.
    FILE *log;
    wk_connection_statistics statistics;
    int64_t measured_at;
};

/// The stage that packets are about, or nullptr.
static inline wk_client_stage *wk_current_stage(const wk_connection *connection) {
    return connection->next ? connection->next : connection->stage;
}

/// Closes the connection because of something that the server sent.
void wk_connection_fail(wk_connection *connection, const wk_error *err);
/// Sends the packet that was started in `connection->packet`.
void wk_connection_transmit(wk_connection *connection, wk_lane lane);
void wk_connection_report_input(wk_connection *connection);

// loading.c
void wk_connection_take_welcome(wk_connection *connection, uint8_t epoch, wk_reader packet);
/// A manifest, or part of the map or of a file.
void wk_connection_take_content(wk_connection *connection, wk_packet_type type, wk_reader packet);

// replay.c
bool wk_replay_open(wk_connection *connection, const char *path, wk_error *err);
void wk_replay_close(wk_replay *replay);
/// Plays what is due, and sets the connection's `now` to the place in the recording.
void wk_replay_poll(wk_connection *connection, int64_t now);
/// Puts the camera in the view, which shows that frame.
void wk_replay_show(wk_connection *connection, double frame, wk_world_view *view);

// receive.c
/// Runs the `world` hook, then `appear` for each entity.
void wk_connection_announce_world(wk_connection *connection);
void wk_connection_receive(wk_connection *connection, wk_lane lane, wk_reader packet);
/// Tells the shown world's replica whom to call.
void wk_connection_set_hooks(wk_connection *connection);

// commands.c
void wk_connection_add_commands(wk_connection *connection);
void wk_connection_log_entity(wk_connection *connection, const wk_entity *entity, uint32_t frame,
                              const wk_motion *motion);
