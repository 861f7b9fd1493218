/// What servers and clients say to each other. A packet starts with its type and an epoch: the count of the worlds that
/// the client has been welcomed to. Packets of another epoch are ignored.
#pragma once

#include "base/hash.h"
#include "net/link.h"
#include "net/snapshot.h"
#include "world/player.h"

typedef enum {
    // To clients.
    WK_PACKET_WELCOME,  ///< A wk_welcome, the class tables, and the manifest of the world's files.
    WK_PACKET_MAP_PART, ///< The next part of the map's text: see wk_put_map_part.
    WK_PACKET_SNAPSHOT, ///< See snapshot.h. Its preface is a wk_player_report.
    WK_PACKET_EVENT,    ///< The size of a snapshot with the entities that a message names, that, and the message.
    WK_PACKET_MANIFEST, ///< The world has come to need more files.
    WK_PACKET_FILE_PART,
    WK_PACKET_ANSWER, ///< Text, for a WK_PACKET_COMMAND.
    // To the server.
    WK_PACKET_JOIN, ///< The player's name and the password.
    WK_PACKET_MAP_REQUEST,
    WK_PACKET_FILE_REQUEST,
    WK_PACKET_READY,   ///< The client has loaded the world, and wants snapshots.
    WK_PACKET_INPUT,   ///< A wk_input_report.
    WK_PACKET_RECEIPT, ///< The frame of a snapshot that came reliably.
    WK_PACKET_MESSAGE,
    WK_PACKET_RESTART, ///< The client wants to be welcomed again, to start a recording.
    WK_PACKET_COMMAND, ///< A line for the server's console, from an administrator.
    // Only in a client's recording.
    WK_PACKET_GAZE,
} wk_packet_type;

#define WK_PACKET_HEADER 2
#define WK_MAX_NAME 48

/// Empties the buffer and writes a packet's header.
wk_buffer *wk_start_packet(wk_buffer *buffer, wk_packet_type type, uint8_t epoch);

/// How frames fall on the server's clock: frame 0 at `tick` and `time`, and each other `stride` ticks later.
typedef struct {
    uint64_t tick;
    int64_t time, tick_length;
    uint32_t stride;
} wk_cadence;

typedef struct {
    const char *server_name, *map;
    wk_cadence cadence;
    uint64_t map_size;
    wk_hash map_hash;
} wk_welcome;

void wk_put_welcome(wk_buffer *buffer, const wk_welcome *welcome);
/// Its strings point into the reader's data.
bool wk_take_welcome(wk_reader *reader, wk_welcome *welcome);

/// Compresses some of the text from `*offset` on, and moves that past it.
void wk_put_map_part(wk_buffer *buffer, const wk_buffer *text, size_t *offset);
/// Appends the part to the text.
bool wk_take_map_part(wk_reader *reader, wk_buffer *text);

/// What only a player's own client is told, exactly, for prediction.
typedef struct {
    wk_player_words move;
    wk_id id;
    uint32_t view_serial;
    wk_angles view;
} wk_own_state;

typedef struct {
    uint16_t command; ///< The number of the last one that the server has run.
    bool has_state;   ///< If not, the state is as the client last heard.
    wk_own_state state;
} wk_player_report;

void wk_put_player_report(wk_buffer *buffer, const wk_player_report *report);
bool wk_take_player_report(wk_reader *reader, wk_player_report *report);

#define WK_MAX_COMMANDS 32

/// A command lasts one tick. Each is repeated until the server has run it.
typedef struct {
    wk_acks acks;
    uint32_t state_frame; ///< Of the last wk_player_report that had a state.
    double view_time;     ///< What the client was drawing when it gave the last command.
    uint16_t last;        ///< That command's number.
    uint8_t count;
    wk_move_command commands[WK_MAX_COMMANDS];
} wk_input_report;

void wk_put_input_report(wk_buffer *buffer, const wk_input_report *report);
bool wk_take_input_report(wk_reader *reader, wk_input_report *report);
