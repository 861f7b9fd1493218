/// What sliding and turning doors share: all but where "open" is.
#pragma once

#include "game/common.h"

enum {
    WK_DOOR_STARTS_OPEN = 1,
    WK_DOOR_UNLINKED = 4,
    WK_DOOR_PASSABLE = 8,
    WK_DOOR_TOGGLES = 32,
    WK_DOOR_USE_ONLY = 256
};
#define WK_DOOR_FLAGS                                                                                   \
    {WK_DOOR_STARTS_OPEN, "Starts open"}, {WK_DOOR_PASSABLE, "Passable"}, {WK_DOOR_TOGGLES, "Toggles"}, \
        {WK_DOOR_USE_ONLY, "Only by the use key"}

typedef struct {
    wk_vec3 origin;
    wk_angles angles;
} wk_door_pose;

typedef struct {
    float speed, wait, lip, dmg;
    const char *master, *message, *netname, *noise1, *noise2;
    int movesnd, stopsnd;
    bool open, moving; ///< `open` is where it is, or is going
    wk_door_pose closed_pose, open_pose;
    wk_box doorway; ///< Where it is when at rest
    bool swings;    ///< Away from whoever opens it
    wk_id activator;
    double next_message;
} wk_door;

/// Finishes a door's spawn, given where it opens to.
void wk_door_set_up(wk_entity *self, wk_door_pose open);
