#include "world/player.h"

#include "world/slide.h"

// Half-Life's figures, in units and seconds.
#define ACCELERATION 10
#define FRICTION 4
#define STOP_SPEED 100
#define AIR_SPEED 30
static constexpr float JUMP_SPEED = 268.33f;
static constexpr float CROUCHED_SHARE = 0.333f;
static constexpr float SWIMMING_SHARE = 0.8f;
#define SINKING_SPEED 60
#define SURFACING_SPEED 100
#define CURRENT_SPEED 150
#define LADDER_SPEED 200
#define LADDER_JUMP_SPEED 270
#define LEAVES_GROUND_SPEED 180
#define TOP_SPEED 2000

#define EYE_SPEED 200
#define CLIMB_OUT_SPEED 330
#define CLIMB_OUT_HEIGHT 64
static constexpr float LONGEST_STEP = 0.051f;

typedef struct {
    wk_slider body; ///< Holds the origin and velocity until the move ends.
    wk_player_state *player;
    const wk_stature *size;
    wk_vec3 ahead, looking, left; ///< `ahead` is `looking` made level.
    float forward_share, left_share;
    uint16_t buttons;
    float seconds;
} move;

int16_t wk_move_angle(float degrees) {
    const float turn = wk_turn(0, degrees);
    return (int16_t)(uint16_t)(fabsf(turn) <= 180 ? lrintf(turn * (65536 / 360.0f)) : 0);
}

wk_angles wk_move_view(const wk_move_command *command) {
    const float pitch = (float)command->pitch * (360.0f / 65536);
    return (wk_angles){.pitch = WK_CLAMP(pitch, -90, 90), .yaw = (float)command->yaw * (360.0f / 65536)};
}

static bool is(const move *m, uint32_t flag) {
    return m->player->flags & flag;
}

static void set(move *m, uint32_t flag, bool on) {
    m->player->flags = on ? m->player->flags | flag : m->player->flags & ~flag;
}

static void leave_ground(move *m) {
    set(m, WK_PLAYER_ON_GROUND, false);
    m->player->ground = 0;
}

static wk_vec3 wish(const move *m, wk_vec3 forward, float speed) {
    const wk_vec3 way = wk_along(wk_scale(forward, m->forward_share), m->left, m->left_share);
    return wk_scale(way, speed / fmaxf(wk_length(way), 1));
}

static float own_speed(const move *m) {
    return m->player->max_speed * (is(m, WK_PLAYER_CROUCHED) ? CROUCHED_SHARE : 1);
}

// Only the speed along the wish is limited, which is what lets players steer and gain speed in the air.
static void accelerate(move *m, wk_vec3 wished, float limit) {
    const float speed = wk_length(wished);
    const wk_vec3 direction = wk_normalize(wished);
    const float room = fminf(speed, limit) - wk_dot(m->body.velocity, direction);
    if (room > 0)
        m->body.velocity = wk_along(m->body.velocity, direction, fminf(room, ACCELERATION * speed * m->seconds));
}

static void brake(move *m, float least_speed) {
    const float speed = wk_length(m->body.velocity), loss = fmaxf(speed, least_speed) * FRICTION * m->seconds;
    m->body.velocity = speed > loss + 0.01f ? wk_scale(m->body.velocity, 1 - loss / speed) : wk_vec(0, 0, 0);
}

static void travel(move *m, wk_vec3 drift, bool steps) {
    wk_slider *body = &m->body;
    body->velocity = wk_add(body->velocity, drift);
    body->walking = is(m, WK_PLAYER_ON_GROUND);
    body->blocked = false;
    if (steps)
        wk_slide_and_step(body, m->seconds);
    else
        wk_slide(body, m->seconds);
    body->velocity = wk_sub(body->velocity, drift);
}

static void find_ground(move *m, float falling_speed) {
    const bool walked = is(m, WK_PLAYER_ON_GROUND);
    leave_ground(m);
    if (!walked && m->body.velocity.z > LEAVES_GROUND_SPEED)
        return;
    const wk_sweep_hit hit = wk_slider_test(&m->body, wk_vec(0, 0, walked ? -WK_PLAYER_STEP - 0.5f : -2));
    if (!wk_is_ground(&hit))
        return;
    if (walked && hit.normal.z == 1 && m->body.origin.z - hit.end.z > 1)
        m->body.events.stepped += hit.end.z - m->body.origin.z;
    if (!walked)
        m->body.events.landing_speed = fmaxf(m->body.events.landing_speed, falling_speed);
    wk_slider_follow(&m->body, &hit);
    m->body.velocity.z = 0;
    m->player->ground = hit.id;
    set(m, WK_PLAYER_ON_GROUND, true);
}

static void walk(move *m, wk_vec3 drift) {
    m->body.velocity.z = 0;
    brake(m, STOP_SPEED);
    accelerate(m, wish(m, m->ahead, own_speed(m)), INFINITY);
    travel(m, wk_level_part(drift), true);
    m->body.velocity.z = 0;
    find_ground(m, 0);
}

// Steering into a cliff is stronger than gravity. That is how players surf, but it must not let them crawl up.
static wk_vec3 air_wish(const move *m) {
    const wk_vec3 wished = wish(m, m->ahead, own_speed(m));
    if (wk_length(wk_level_part(m->body.velocity)) > STOP_SPEED)
        return wished;
    const wk_sweep_hit ahead = wk_slider_test(&m->body, wk_scale(wk_normalize(wished), 2));
    if (ahead.normal.z < 0.05f || ahead.normal.z >= WK_PLAYER_SLOPE)
        return wished;
    const wk_vec3 away = wk_normalize(wk_level_part(ahead.normal));
    return wk_along(wished, away, -fminf(wk_dot(wished, away), 0));
}

static void fall(move *m, wk_vec3 drift) {
    // Half before and half after gives the same arc at any frame rate.
    const float half_pull = (m->player->gravity - drift.z) * m->seconds / 2;
    accelerate(m, air_wish(m), is(m, WK_PLAYER_CLIMBING_OUT) ? STOP_SPEED : AIR_SPEED);
    m->body.velocity.z -= half_pull;
    const float falling_speed = -m->body.velocity.z;
    travel(m, wk_level_part(drift), false);
    // Wedged between slopes that are each too steep to stand on, a player must still be able to jump.
    const bool wedged = falling_speed > 0 && m->body.blocked && fabsf(m->body.velocity.z) < 0.01f;
    m->body.velocity.z -= half_pull;
    if (half_pull >= 0 && !is(m, WK_PLAYER_CLIMBING_OUT))
        find_ground(m, falling_speed);
    if (wedged)
        set(m, WK_PLAYER_ON_GROUND, true);
}

static bool can_climb_out(const move *m) {
    const wk_vec3 eye = wk_add(m->body.origin, wk_vec(0, 0, m->player->eye_height)), reach = wk_scale(m->ahead, 8);
    if (m->forward_share <= 0 || wk_fill_in(m->body.space, eye, (wk_box){}) & WK_FILL_LIQUID)
        return false;
    const wk_sweep_hit bank = wk_slider_test(&m->body, reach);
    if (bank.fraction == 1 || wk_is_ground(&bank))
        return false;
    wk_slider raised = m->body;
    raised.origin = wk_slider_test(&raised, wk_vec(0, 0, CLIMB_OUT_HEIGHT)).end;
    return wk_slider_test(&raised, reach).fraction == 1;
}

static void swim(move *m, wk_vec3 drift) {
    wk_vec3 wished = wish(m, m->looking, m->player->max_speed * SWIMMING_SHARE);
    if (wk_dot(wished, wished) == 0 && !(m->buttons & WK_MOVE_JUMP))
        wished.z = -SINKING_SPEED * SWIMMING_SHARE;
    brake(m, 0);
    accelerate(m, wished, INFINITY);
    if (m->buttons & WK_MOVE_JUMP)
        m->body.velocity.z = fmaxf(m->body.velocity.z, SURFACING_SPEED);
    leave_ground(m);
    travel(m, drift, true);
    if (m->body.velocity.z <= 0)
        find_ground(m, 0);
    if (can_climb_out(m)) {
        m->body.velocity.z = CLIMB_OUT_SPEED;
        set(m, WK_PLAYER_CLIMBING_OUT, true);
        leave_ground(m);
    }
}

// The side of the ladder that the player is least far into.
static wk_vec3 ladder_normal(const move *m) {
    static const wk_vec3 sides[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    wk_vec3 normal = wk_scale(m->ahead, -1);
    float nearest = 0;
    for (size_t i = 0; i < WK_COUNT(sides); i++) {
        const wk_sweep_hit hit = wk_sweep(m->body.space, wk_along(m->body.origin, sides[i], 24),
                                          wk_along(m->body.origin, sides[i], -3), m->body.box, WK_FILL_LADDER);
        if (hit.fraction < 1 && hit.fraction > nearest && fabsf(hit.normal.z) < WK_PLAYER_SLOPE) {
            nearest = hit.fraction;
            normal = hit.normal;
        }
    }
    return normal;
}

// False if the player is only passing the ladder, or is leaving it.
static bool climb(move *m) {
    const wk_vec3 normal = ladder_normal(m);
    const wk_vec3 wished = wish(m, m->looking, LADDER_SPEED * (is(m, WK_PLAYER_CROUCHED) ? CROUCHED_SHARE : 1));
    const float inwards = -wk_dot(wished, normal);
    if (is(m, WK_PLAYER_ON_GROUND) ? inwards <= 0
                                   : !is(m, WK_PLAYER_ON_LADDER) && wk_dot(m->body.velocity, normal) > 250)
        return false;
    if (m->buttons & WK_MOVE_JUMP && !is(m, WK_PLAYER_JUMP_HELD)) {
        m->body.velocity = wk_scale(normal, LADDER_JUMP_SPEED);
        leave_ground(m);
        return false;
    }
    // Pushing into the ladder climbs it.
    const wk_vec3 up = wk_cross(normal, wk_normalize(wk_cross(wk_vec(0, 0, 1), normal)));
    m->body.velocity = wk_along(wk_along(wished, normal, inwards), up, inwards);
    leave_ground(m);
    travel(m, wk_vec(0, 0, 0), false);
    if (m->body.velocity.z <= 0)
        find_ground(m, 0);
    return true;
}

static bool fits_at(const move *m, float rise) {
    wk_slider there = m->body;
    there.origin.z += rise;
    there.box.max.z = m->size->height;
    return !wk_slider_test(&there, wk_vec(0, 0, 0)).stuck;
}

// On the ground the head comes down. In the air the feet come up too, which clears higher ledges.
static void crouch_or_stand(move *m) {
    const bool wanted = m->buttons & WK_MOVE_CROUCH;
    if (wanted != is(m, WK_PLAYER_CROUCHED)) {
        const float tuck = is(m, WK_PLAYER_ON_GROUND) ? 0 : (m->size->height - m->size->crouched_height) / 2;
        const float rise = wanted ? tuck : -tuck;
        if (wanted || fits_at(m, rise)) {
            set(m, WK_PLAYER_CROUCHED, wanted);
            m->body.origin.z += rise;
            m->player->eye_height -= rise;
            m->body.box = wk_player_box(m->body.space->level, m->player);
        }
    }
    const float goal = is(m, WK_PLAYER_CROUCHED) ? m->size->crouched_eye_height : m->size->eye_height;
    const float most = EYE_SPEED * m->seconds;
    m->player->eye_height = WK_CLAMP(goal, m->player->eye_height - most, m->player->eye_height + most);
}

static wk_vec3 current_of(uint32_t fill) {
    static const wk_vec3 ways[] = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    wk_vec3 current = {};
    for (size_t i = 0; i < WK_COUNT(ways); i++)
        if (fill & (uint32_t)WK_FILL_CURRENT << i)
            current = wk_along(current, ways[i], CURRENT_SPEED);
    return current;
}

static void walk_or_fall(move *m, wk_vec3 drift) {
    if (is(m, WK_PLAYER_ON_GROUND) && m->buttons & WK_MOVE_JUMP && !is(m, WK_PLAYER_JUMP_HELD)) {
        m->body.velocity.z = JUMP_SPEED;
        m->body.events.jumped = true;
    }
    if (m->body.velocity.z > LEAVES_GROUND_SPEED || drift.z > m->player->gravity)
        leave_ground(m);
    if (is(m, WK_PLAYER_ON_GROUND))
        walk(m, drift);
    else
        fall(m, drift);
}

static void move_through_level(move *m) {
    crouch_or_stand(m);
    const wk_space *space = m->body.space;
    const wk_box box = m->body.box, reach = {wk_sub(box.min, wk_vec(1, 1, 0)), wk_add(box.max, wk_vec(1, 1, 0))};
    // Terrain is neither ladder nor liquid, and leaving it out saves most of the time.
    wk_level brushes = *space->level;
    brushes.terrain_count = 0;
    const wk_space media = {&brushes, space->obstacles, space->obstacle_count, space->ignore};
    const uint32_t around = wk_fill_in(&media, m->body.origin, reach);
    const wk_vec3 waist = wk_add(m->body.origin, wk_box_center(box));
    const wk_vec3 drift = wk_add(m->player->drift, current_of(around));
    if (m->body.velocity.z <= 0)
        set(m, WK_PLAYER_CLIMBING_OUT, false);
    set(m, WK_PLAYER_SWIMMING, around & WK_FILL_LIQUID && wk_fill_in(&media, waist, (wk_box){}) & WK_FILL_LIQUID);
    set(m, WK_PLAYER_ON_LADDER, around & WK_FILL_LADDER && climb(m));
    if (is(m, WK_PLAYER_ON_LADDER))
        return;
    if (is(m, WK_PLAYER_SWIMMING) && !is(m, WK_PLAYER_CLIMBING_OUT))
        swim(m, drift);
    else
        walk_or_fall(m, drift);
}

static void fly(move *m) {
    const int rise = !!(m->buttons & WK_MOVE_JUMP) - !!(m->buttons & WK_MOVE_CROUCH);
    m->body.velocity =
        wk_add(wish(m, m->looking, m->player->max_speed), wk_vec(0, 0, (float)rise * m->player->max_speed));
    m->body.origin = wk_along(m->body.origin, m->body.velocity, m->seconds);
    leave_ground(m);
}

// Also makes a number of what is not one, since mods can write anything into the state.
static wk_vec3 limited(wk_vec3 v, float limit) {
    const wk_vec3 numbers = {isnan(v.x) ? 0 : v.x, isnan(v.y) ? 0 : v.y, isnan(v.z) ? 0 : v.z};
    return wk_lowest(wk_highest(numbers, wk_vec(-limit, -limit, -limit)), wk_vec(limit, limit, limit));
}

static move move_of(const wk_space *space, wk_player_state *player, const wk_move_command *command) {
    const wk_axes view = wk_axes_of(wk_move_view(command));
    move m = {
        .body = {space, wk_player_box(space->level, player), player->origin, limited(player->velocity, TOP_SPEED)},
        .player = player,
        .size = &space->level->stature,
        .ahead = {view.left.y, -view.left.x, 0},
        .looking = view.forward,
        .left = view.left};
    if (!(player->flags & WK_PLAYER_FROZEN)) {
        m.forward_share = (float)command->forward / 127;
        m.left_share = (float)command->left / 127;
        m.buttons = command->buttons;
    }
    return m;
}

wk_move_events wk_player_move(const wk_space *space, wk_player_state *player, const wk_move_command *command,
                              float seconds) {
    player->origin = limited(player->origin, WK_WORLD_EXTENT);
    player->drift = limited(player->drift, 10 * TOP_SPEED);
    if (!(seconds > 0) || !(player->flags & WK_PLAYER_FLYING || wk_player_unstick(space, player)))
        return (wk_move_events){};
    move m = move_of(space, player, command);
    const int steps = (int)(fminf(seconds, 1) / LONGEST_STEP) + 1;
    m.seconds = fminf(seconds, 1) / (float)steps;
    for (int step = 0; step < steps; step++) {
        if (is(&m, WK_PLAYER_FLYING))
            fly(&m);
        else
            move_through_level(&m);
        set(&m, WK_PLAYER_JUMP_HELD, m.buttons & WK_MOVE_JUMP);
        m.body.velocity = limited(m.body.velocity, TOP_SPEED);
    }
    player->origin = m.body.origin;
    player->velocity = m.body.velocity;
    return m.body.events;
}

float wk_player_reach(const wk_player_state *player, float seconds) {
    const float own = wk_length(player->velocity) + fabsf(player->max_speed) + CLIMB_OUT_SPEED + CURRENT_SPEED;
    const float speed = own + wk_length(player->drift) + fabsf(player->gravity) * seconds;
    const float tallest_player = 72;
    return tallest_player + CLIMB_OUT_HEIGHT + speed * seconds;
}
