// Interpolation.
#include "net/replica_state.h"

// Faster than this many eighths of a unit a frame is a teleport, which is not interpolated.
enum { TELEPORT_STEP = 8 * 192, MAX_LAG = WK_HISTORY * 3 / 4 };

static void put_between(wk_entity *entity, const wk_motion *from, const wk_motion *to, float share, int64_t frames) {
    wk_put_at(entity, from);
    int64_t step = 0;
    for (int axis = 0; axis < 3; axis++)
        step = WK_MAX(step, llabs((int64_t)to->position[axis] - from->position[axis]));
    if (step > TELEPORT_STEP * frames)
        return;
    entity->origin = wk_mix(entity->origin, wk_motion_origin(to), share);
    if (from->angles == to->angles)
        return;
    const wk_angles goal = wk_motion_angles(to);
    entity->angles.pitch += wk_turn(entity->angles.pitch, goal.pitch) * share;
    entity->angles.yaw += wk_turn(entity->angles.yaw, goal.yaw) * share;
    entity->angles.roll += wk_turn(entity->angles.roll, goal.roll) * share;
}

// An entity that runs out of updates under a budget waits, and then goes on from there instead of jumping. It makes up
// the time slowly while the budget is short, and quickly afterwards.
static float next_lag(const wk_replica *replica, const wk_held_channel *of, double frame, double elapsed) {
    const double kept = of->lag - elapsed * (replica->rationed ? 0.05 : 0.5);
    const double needed =
        replica->rationed && of->frame < replica->frame ? WK_MIN(frame, replica->frame) - of->frame : 0;
    return (float)WK_CLAMP(WK_MAX(kept, needed), 0, MAX_LAG);
}

void wk_replica_place(wk_replica *replica, double frame) {
    const bool moves_on = isfinite(frame) && frame > replica->placed_at;
    const double elapsed = frame - replica->placed_at;
    replica->placed_at = isfinite(frame) ? frame : replica->placed_at;
    for (size_t index = 0; index < replica->channels.count; index++) {
        wk_held_channel *placed = &replica->channels.items[index];
        if (!placed->entity)
            continue;
        if (moves_on)
            placed->lag = next_lag(replica, placed, frame, elapsed);
        // The known states on either side of the moment, by age; with none on one side, the nearest on the other.
        const double age = WK_CLAMP(placed->frame - frame + placed->lag, 0, WK_HISTORY - 1);
        const uint32_t older = placed->have >> (unsigned)ceil(age) << (unsigned)ceil(age), newer = placed->have ^ older;
        const unsigned to = newer ? wk_bit_length(newer) - 1 : 0, from = older ? (unsigned)__builtin_ctz(older) : to;
        const wk_motion *start = wk_motion_at(&replica->motions, placed->frame - from, index);
        if (from == to)
            wk_put_at(placed->entity, start);
        else
            put_between(placed->entity, start, wk_motion_at(&replica->motions, placed->frame - to, index),
                        (float)((from - age) / (from - to)), from - to);
    }
}
