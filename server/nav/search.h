/// A* run backwards from a goal. It can be stopped and taken up again, and what it has settled serves every walker
/// who is going there, so a group costs little more than one of its members.
#pragma once

#include "nav/floors.h"

typedef struct {
    uint32_t cost;  ///< To the goal, plus one; 0 if it has not been reached.
    int32_t onward; ///< The next floor on the way, or itself at the end. The complement until it is settled.
} wk_search_mark;

/// Zeroed is ready for wk_route_search_reset.
typedef struct {
    wk_search_mark *marks; ///< For each floor.
    WK_ARRAY(int32_t) marked;
    WK_ARRAY(uint64_t) frontier; ///< A heap of estimates, each above its floor's index.
    int aim_x, aim_y;
} wk_route_search;

/// Forgets everything, and spreads first towards the floor `aim`.
void wk_route_search_reset(wk_route_search *search, const wk_floors *grid, int aim);
/// Adds a floor at which routes may end, as if they had `cells` further to go.
void wk_route_search_end_at(wk_route_search *search, const wk_floors *grid, int floor, float cells);
/// Spreads until the way from `floor` is known, taking one from `*work` for each floor. False if it is not yet.
bool wk_route_search_reach(wk_route_search *search, const wk_floors *grid, int floor, int *work);
void wk_route_search_free(wk_route_search *search);
