/// What several stock classes do in the same way.
#pragma once

#include "game/classes.h"

/// Whether a spawnflag is set that only Half-Life has. Quake uses the same bits for keys and skill levels.
bool wk_has_halflife_flag(const wk_entity *self, int flag);
/// Whether the multisource of this name is on, or there is none.
bool wk_is_unlocked(const wk_entity *self, const char *master);
/// Shows text to a player who keeps touching something, no sooner than `*next`, which it moves on.
void wk_explain(wk_entity *player, const char *text, double *next);
/// Returns the way that the entity's angles point, and zeroes them so that its brushes are not turned.
wk_vec3 wk_take_direction(wk_entity *self);
/// Makes the entity's brushes a trigger, unturned.
void wk_become_trigger(wk_entity *self);
/// The `use` callback of a trigger that firing turns on or off.
void wk_switch_trigger(wk_entity *self, const wk_use *use);
/// Whether `other` sets off a trigger with Half-Life's flags: players unless 2 is set, and other movers if 1 is.
bool wk_sets_off(const wk_entity *self, const wk_entity *other);
#define WK_WHO_TRIGGERS {1, "Other moving entities too"}, {2, "Not players"}

/// Where the entity ends up when it slides along `direction` by its own size, less `lip`.
wk_vec3 wk_slid_origin(const wk_entity *self, wk_vec3 direction, float lip);
/// wk_move_to at a speed in units a second.
void wk_slide_to(wk_entity *self, wk_vec3 origin, float speed);
wk_box wk_box_of(const wk_entity *self);
/// The angles that are one degree about the axis that the flags choose: X, Y, or by default Z.
wk_angles wk_spin_axis(const wk_entity *self, int x_flag, int y_flag);
wk_angles wk_spun(wk_angles angles, wk_angles axis, float degrees);

/// Makes a trigger in the world that calls `approach` while a player is inside, as long as `owner` lasts.
void wk_make_approach_zone(wk_entity *owner, wk_box box, void (*approach)(wk_entity *owner, wk_entity *player));

/// The messages that worldspawn lists.
extern const wk_message wk_text_declaration, wk_sound_declaration, wk_chat_declaration, wk_say_declaration;

/// Copies a player's standing to its player_info, which may be nullptr.
void wk_update_player_info(wk_entity *info, const wk_entity *player, const char *name, int score, int deaths);
/// Writes the targetname that a multi_manager's key stands for, and returns false if it is an ordinary key.
bool wk_managed_target(const char *key, char name[256]);
