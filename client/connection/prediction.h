/// Moving the player at once with the server's own code, and hiding the difference when the server disagrees.
#pragma once

#include "net/protocol.h"
#include "net/replica.h"

enum { WK_KEPT_COMMANDS = 128 };

/// Zeroed is ready; release `obstacles` when done.
typedef struct {
    // The owner sets these. With no level nothing is predicted.
    const wk_level *level;
    const wk_replica *replica;
    int64_t step;

    wk_move_command commands[WK_KEPT_COMMANDS];
    uint16_t given, run; ///< The numbers of the last command, and of the last that the server has run.
    int64_t given_at;
    bool has_state;
    wk_own_state confirmed;
    wk_player_state before, after; ///< The last command; the view moves from one to the other while it lasts.
    uint32_t view_serial;

    wk_vec3 anchor; ///< Where the ground stood in the latest snapshot, if it is an entity.
    wk_vec3 carry;  ///< How far from there it was last drawn.
    uint32_t shown_ground;
    wk_vec3 error; ///< Added to the view, and fading.
    int64_t shown_at;
    WK_ARRAY(wk_obstacle) obstacles;
} wk_prediction;

/// Runs a command that starts at `now`.
void wk_prediction_command(wk_prediction *prediction, const wk_move_command *command, int64_t now);
/// Takes the server's word; call wk_prediction_replay when the rest of the snapshot has been read.
void wk_prediction_confirm(wk_prediction *prediction, const wk_player_report *report);
/// Runs the commands that the server has not, from its state. Returns how far that moved the player.
float wk_prediction_replay(wk_prediction *prediction);
/// The player as it is to be drawn. The replica's entities must have been placed.
wk_player_state wk_prediction_show(wk_prediction *prediction, int64_t now);
/// Fills in the commands that the server has not run.
void wk_prediction_report(const wk_prediction *prediction, wk_input_report *report);
