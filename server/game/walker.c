#include "game/walker.h"

static constexpr float TURN_RATE = 540.0f; // Degrees a second.
static constexpr float PLAN_SECONDS =
    0.5f; // And up to as long again, so that a group's members do not all plan in one tick.
static constexpr float CLOSE_ENOUGH = 96.0f; // To give up at once when others are in the way.
static constexpr float FLAT_STRETCH = 96.0f;
#define MOST_STALLS 4

bool wk_face(wk_entity *self, float heading, float dt) {
    if (self->angles.yaw == heading)
        return true;
    const float turn = wk_turn(self->angles.yaw, heading);
    self->angles.yaw = heading - turn + WK_CLAMP(turn, -TURN_RATE * dt, TURN_RATE * dt);
    return fabsf(turn) < 30;
}

static float plan_seconds(const wk_entity *self) {
    return PLAN_SECONDS * (1 + (float)(self->id.bits % 16) / 16);
}

static void set_out(const wk_entity *self, wk_walker *walker) {
    const wk_vec3 way = wk_sub(walker->next.point, self->origin);
    walker->heading = wk_degrees(atan2f(way.y, way.x));
    walker->until_plan = plan_seconds(self);
    walker->last_distance = wk_ground_distance(self->origin, walker->next.point);
}

static wk_waypoint next_waypoint(wk_entity *self, wk_vec3 goal, wk_vec3 place) {
    const bool in_group = wk_distance(goal, place) > 0;
    if (in_group && wk_path_is_clear(self->world, self->origin, place))
        return (wk_waypoint){place, WK_PATH_GOAL};
    return wk_path_toward(self->world, self->origin, goal);
}

static void plan(wk_entity *self, wk_walker *walker, wk_vec3 goal, wk_vec3 place) {
    const wk_waypoint next = next_waypoint(self, goal, place);
    if (next.state == WK_PATH_WAIT) {
        // Until there is an answer, it keeps to the old way if that led to the same place.
        if (wk_distance(walker->place, place) > CLOSE_ENOUGH || walker->last_distance == 0)
            walker->next = next;
        walker->until_plan = 0;
        return;
    }
    walker->next = next;
    walker->place = place;
    walker->flat_ahead = -1;
    set_out(self, walker);
}

static bool is_stalled(const wk_entity *self, wk_walker *walker, float speed) {
    const float distance = wk_ground_distance(self->origin, walker->next.point);
    const bool last_leg = walker->next.state == WK_PATH_GOAL || walker->next.state == WK_PATH_NEAREST;
    const bool slow = walker->last_distance - distance < 0.25f * speed * plan_seconds(self);
    walker->stalls = last_leg && slow ? walker->stalls + 1 : 0;
    return walker->stalls >= (distance < CLOSE_ENOUGH ? 1 : MOST_STALLS);
}

// A straight way that is going well needs no second look.
static void carry_on(const wk_entity *self, wk_walker *walker, wk_vec3 place) {
    if (walker->stalls > 0 || walker->next.state != WK_PATH_GOAL || wk_ground_distance(walker->next.point, place) > 0)
        return;
    set_out(self, walker);
}

static bool is_at(wk_vec3 a, wk_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// On a flat floor the way is tested a stretch at a time, and not at every step, unless something moves the walker.
static void advance(wk_entity *self, wk_walker *walker, float distance, float step) {
    const wk_vec3 from = self->origin, way = {walker->next.point.x - from.x, walker->next.point.y - from.y, 0};
    const wk_vec3 direction = wk_scale(way, distance > 0 ? 1 / distance : 0), to = wk_along(from, direction, step);
    const bool undisturbed = is_at(from, walker->left_at);
    walker->flat_ahead = undisturbed ? walker->flat_ahead - step : -1;
    self->origin = walker->left_at = walker->flat_ahead >= 0 ? to : wk_path_step(self->world, from, to);
    if (walker->flat_ahead >= 0 || !undisturbed || !is_at(self->origin, to))
        return;
    const float stretch = fminf(distance - step, FLAT_STRETCH);
    const wk_vec3 end = wk_along(to, direction, stretch);
    walker->flat_ahead = is_at(wk_path_step(self->world, to, end), end) ? stretch : -1;
}

static bool arrive(wk_walker *walker) {
    *walker = (wk_walker){};
    return true;
}

bool wk_walk(wk_entity *self, wk_walker *walker, wk_vec3 goal, wk_vec3 place, float speed, float dt) {
    const bool plan_expires = walker->until_plan > 0 && walker->until_plan <= dt;
    walker->until_plan -= dt;
    if (plan_expires && is_stalled(self, walker, speed))
        return arrive(walker);
    if (plan_expires)
        carry_on(self, walker, place);
    if (walker->until_plan <= 0 || wk_ground_distance(walker->place, place) > CLOSE_ENOUGH)
        plan(self, walker, goal, place);
    if (walker->next.state == WK_PATH_WAIT)
        return false;

    const wk_vec3 point = walker->next.point;
    const float distance = wk_ground_distance(self->origin, point), step = speed * dt;
    advance(self, walker, distance, fminf(step, distance));
    wk_face(self, distance > 0 ? walker->heading : self->angles.yaw, dt);
    if (walker->next.state != WK_PATH_ON_THE_WAY)
        return distance <= step && arrive(walker);
    if (distance <= fmaxf(step, walker->last_distance / 3))
        walker->until_plan = 0;
    return false;
}
