/// Player movement. The server and prediction run this same code, and the same state and command in the same space
/// give the same bits.
#pragma once

#include "world/sweep.h"

#define WK_PLAYER_SPEED 320
#define WK_PLAYER_GRAVITY 800
#define WK_PLAYER_STEP 18
/// The least z of the normal of ground that can be stood on.
#define WK_PLAYER_SLOPE 0.7f

/// The bits of a command's `buttons` that movement reads; the others are the game's.
enum { WK_MOVE_JUMP = 1, WK_MOVE_CROUCH = 2 };

/// What a player asks for. All integers, so it crosses the network unchanged.
typedef struct {
    int16_t pitch, yaw;   ///< In 65536ths of a turn.
    int8_t forward, left; ///< From -127 to 127, which is full speed.
    uint16_t buttons;
} wk_move_command;

int16_t wk_move_angle(float degrees);
wk_angles wk_move_view(const wk_move_command *command);

enum {
    WK_PLAYER_ON_GROUND = 1 << 0,
    WK_PLAYER_CROUCHED = 1 << 1,
    WK_PLAYER_ON_LADDER = 1 << 2,
    WK_PLAYER_SWIMMING = 1 << 3,
    WK_PLAYER_JUMP_HELD = 1 << 4,
    WK_PLAYER_CLIMBING_OUT = 1 << 5, ///< Of water.
    // The game sets these two.
    WK_PLAYER_FLYING = 1 << 6, ///< Through everything.
    WK_PLAYER_FROZEN = 1 << 7, ///< Ignores the command.
};

/// All that movement remembers. Its owner must be sent every bit of it: see wk_player_words.
typedef struct {
    wk_vec3 origin; ///< Between the feet.
    wk_vec3 velocity;
    /// The velocity of what carries the player along, such as a conveyor or wind; the game sets it. As in Half-Life,
    /// its z is an acceleration, except in a liquid.
    wk_vec3 drift;
    float eye_height;
    float max_speed, gravity;
    uint32_t flags;
    uint32_t ground; ///< The id of the obstacle stood on, or 0. Whoever moves that obstacle carries the player.
} wk_player_state;

#define WK_PLAYER_WORDS 14
/// The state as words to send. Those that are equal to the receiver's copy can be left out.
typedef union {
    wk_player_state state;
    uint32_t words[WK_PLAYER_WORDS];
} wk_player_words;
static_assert(sizeof(wk_player_state) == WK_PLAYER_WORDS * sizeof(uint32_t), "The state has no padding");

/// What happened during one move.
typedef struct {
    uint32_t touched[8]; ///< The ids of the obstacles that were bumped into or stood on, each once.
    int touched_count;
    bool jumped;
    float landing_speed; ///< Downwards, if the player landed; else 0.
    float stepped;       ///< Height gained or lost at once on stairs, for the view to smooth.
} wk_move_events;

/// A player at rest at a player start's origin, moved clear of anything that is there.
wk_player_state wk_player_start(const wk_space *space, wk_vec3 start);
/// Runs one command for `seconds`, at most 1. The space needs a level, and should ignore the player's own box.
wk_move_events wk_player_move(const wk_space *space, wk_player_state *player, const wk_move_command *command,
                              float seconds);
/// Moves a player who is inside something to a free place close by. False, with no change, if there is none.
bool wk_player_unstick(const wk_space *space, wk_player_state *player);

/// The player's box about its origin.
wk_box wk_player_box(const wk_level *level, const wk_player_state *player);
wk_vec3 wk_player_eye(const wk_player_state *player);
/// How far from its origin the player can touch anything in one move: obstacles beyond need not be in the space.
float wk_player_reach(const wk_player_state *player, float seconds);
