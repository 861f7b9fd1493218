/// A world to test in: the stock game, a mod if the test has one, a floor and whatever entities the test adds.
#pragma once

#include "base/text.h"
#include "sim/sim.h"
#include "support/test.h"

#define RIG_STEP 0.05f

/// Map text. `keys` is a list of KEY(...).
#define KEY(key, value) "\"" #key "\" \"" value "\"\n"
#define ENTITY(name, keys) "{\n" KEY(classname, #name) keys "}\n"
/// A box brush, for the end of an entity's keys.
#define BOX(x0, y0, z0, x1, y1, z1) TEXTURED_BOX(x0, y0, z0, x1, y1, z1, "wall")
#define TEXTURED_BOX(x0, y0, z0, x1, y1, z1, texture)                            \
    "{\n( " #x0 " 0 0 ) ( " #x0 " 1 0 ) ( " #x0 " 0 1 ) " texture " 0 0 0 1 1\n" \
    "( " #x1 " 0 0 ) ( " #x1 " 0 1 ) ( " #x1 " 1 0 ) " texture " 0 0 0 1 1\n"    \
    "( 0 " #y0 " 0 ) ( 0 " #y0 " 1 ) ( 1 " #y0 " 0 ) " texture " 0 0 0 1 1\n"    \
    "( 0 " #y1 " 0 ) ( 1 " #y1 " 0 ) ( 0 " #y1 " 1 ) " texture " 0 0 0 1 1\n"    \
    "( 0 0 " #z0 " ) ( 1 0 " #z0 " ) ( 0 1 " #z0 " ) " texture " 0 0 0 1 1\n"    \
    "( 0 0 " #z1 " ) ( 0 1 " #z1 " ) ( 1 0 " #z1 " ) " texture " 0 0 0 1 1\n}\n"
/// A floor at height 0, and a start at the origin that faces east. The entities after it begin on line 16.
#define RIG_WORLD \
    ENTITY(worldspawn, BOX(-4096, -4096, -64, 4096, 4096, 0)) ENTITY(info_player_start, KEY(origin, "0 0 36"))

typedef struct {
    wk_world *world;
    wk_settings *settings;
    wk_console *console;
    wk_report report;
    wk_buffer warnings, answer;
    wk_error err;
    double time;
    const wk_tick_result *result; ///< Of the last tick
    wk_buffer heard;              ///< Every message to clients so far, a line each: "name value value"
} rig;

/// `mod` may be nullptr. With nullptr for `entities` no map is loaded.
rig *rig_open(const wk_mod *mod, const char *entities);
void rig_close(rig *r);
void rig_set_mod(rig *r, const wk_mod *mod);
void rig_tick(rig *r);
void rig_run(rig *r, float seconds);
/// The entity with that targetname, which must exist.
wk_entity *rig_find(rig *r, const char *targetname);
/// Runs a console line that must succeed, and returns its answer.
const char *rig_command(rig *r, const char *line);
wk_id rig_join(rig *r);
/// Has the player hold these controls, facing `yaw`, while the world runs. `forward` is from -1 to 1.
void rig_play(rig *r, wk_id player, float yaw, float forward, unsigned buttons, float seconds);
/// Sends a client's message, with `values` as "field=text;field=text". Returns whether it was accepted.
bool rig_send(rig *r, wk_id player, const char *message, const wk_id *to, size_t count, const char *values);

#define assert_near(value, expected, margin) assert_float_equal((float)(value), (float)(expected), (float)(margin))
