#include "connection/prediction.h"

#include "base/clock.h"
#include "entity/obstacle.h"

#define FADE_SECONDS 0.06
// A larger correction is shown at once.
static constexpr float MAX_SMOOTHED = 96.0f;

// Those that the player could reach in this long, as they are in the latest snapshot.
static wk_space gather_space(wk_prediction *prediction, float seconds) {
    const wk_vec3 origin = prediction->after.origin;
    const wk_box reach = wk_box_grow((wk_box){origin, origin}, wk_player_reach(&prediction->after, seconds));
    size_t count;
    const wk_entity *const *entities = wk_replica_entities(prediction->replica, &count);
    prediction->obstacles.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!wk_affects_walkers(entities[i]))
            continue;
        wk_entity latest = *entities[i];
        latest.origin = wk_motion_origin(wk_replica_motion(prediction->replica, entities[i]));
        latest.angles = wk_motion_angles(wk_replica_motion(prediction->replica, entities[i]));
        const wk_obstacle obstacle = wk_entity_obstacle(&latest, prediction->level);
        if (wk_box_overlaps(reach, wk_obstacle_bounds(&obstacle)))
            WK_PUSH(prediction->obstacles, obstacle);
    }
    return (wk_space){prediction->level, prediction->obstacles.items, prediction->obstacles.count,
                      prediction->confirmed.id.bits};
}

// Returns the height gained at once on stairs, which is left out of the way from `before` to `after`.
static float move(wk_prediction *prediction, const wk_space *space, uint16_t number) {
    prediction->before = prediction->after;
    const wk_move_events events =
        wk_player_move(space, &prediction->after, &prediction->commands[number % WK_KEPT_COMMANDS],
                       (float)wk_seconds(prediction->step));
    prediction->before.origin.z += events.stepped;
    return events.stepped;
}

static const wk_entity *ground_of(const wk_prediction *prediction) {
    return wk_replica_find(prediction->replica, (wk_id){prediction->after.ground});
}

static void drop_anchor(wk_prediction *prediction) {
    const wk_entity *ground = ground_of(prediction);
    prediction->anchor = ground ? wk_motion_origin(wk_replica_motion(prediction->replica, ground)) : (wk_vec3){};
}

void wk_prediction_command(wk_prediction *prediction, const wk_move_command *command, int64_t now) {
    prediction->commands[++prediction->given % WK_KEPT_COMMANDS] = *command;
    prediction->given_at = now;
    // With the server silent this long, the player waits for it.
    if (!prediction->level || !prediction->has_state ||
        (uint16_t)(prediction->given - prediction->run) >= WK_MAX_COMMANDS) {
        prediction->before = prediction->after;
        return;
    }
    const wk_space space = gather_space(prediction, (float)wk_seconds(prediction->step));
    prediction->error.z -= move(prediction, &space, prediction->given);
    drop_anchor(prediction);
}

void wk_prediction_confirm(wk_prediction *prediction, const wk_player_report *report) {
    prediction->run = report->command;
    if (report->has_state)
        prediction->confirmed = report->state;
}

float wk_prediction_replay(wk_prediction *prediction) {
    const wk_player_state old = prediction->after;
    const wk_vec3 old_anchor = prediction->anchor, last_step = wk_sub(old.origin, prediction->before.origin);
    const bool jumped = !prediction->has_state || prediction->view_serial != prediction->confirmed.view_serial;
    prediction->has_state = true;
    prediction->view_serial = prediction->confirmed.view_serial;
    const wk_player_state old_before = prediction->before;
    prediction->before = prediction->after = prediction->confirmed.move.state;
    const uint16_t waiting = (uint16_t)(prediction->given - prediction->run);
    if (prediction->level && waiting && waiting < WK_KEPT_COMMANDS) {
        const int count = WK_MIN(waiting, WK_MAX_COMMANDS - 1);
        const wk_space space = gather_space(prediction, (float)wk_seconds(prediction->step * count));
        for (int i = 1; i <= count; i++)
            move(prediction, &space, (uint16_t)(prediction->run + i));
    }
    drop_anchor(prediction);

    // What the ground has moved is no error.
    wk_vec3 correction = wk_sub(old.origin, prediction->after.origin);
    if (old.ground == prediction->after.ground)
        correction = wk_add(correction, wk_sub(prediction->anchor, old_anchor));
    prediction->error = wk_add(prediction->error, correction);
    if (jumped || wk_length(prediction->error) > MAX_SMOOTHED) {
        prediction->error = (wk_vec3){};
        prediction->before = prediction->after;
    } else {
        prediction->before = old_before;
        prediction->before.origin = wk_sub(prediction->after.origin, last_step);
    }
    return jumped ? 0 : wk_length(correction);
}

wk_player_state wk_prediction_show(wk_prediction *prediction, int64_t now) {
    // A player on a lift is drawn where the lift is, which is a little in the past.
    const wk_entity *ground = ground_of(prediction);
    const wk_vec3 carry = ground ? wk_sub(ground->origin, prediction->anchor) : (wk_vec3){};
    if (prediction->shown_ground != prediction->after.ground)
        prediction->error = wk_add(prediction->error, wk_sub(prediction->carry, carry));
    prediction->shown_ground = prediction->after.ground;
    prediction->carry = carry;
    const double elapsed = wk_seconds(WK_MAX(now - prediction->shown_at, 0));
    prediction->error = wk_scale(prediction->error, (float)exp(-elapsed / FADE_SECONDS));
    if (wk_length(prediction->error) < 0.001f)
        prediction->error = (wk_vec3){};
    prediction->shown_at = now;

    const float share = (float)WK_CLAMP((double)(now - prediction->given_at) / (double)prediction->step, 0, 1);
    wk_player_state shown = prediction->after;
    shown.origin = wk_add(wk_mix(prediction->before.origin, shown.origin, share), wk_add(carry, prediction->error));
    shown.eye_height = wk_lerp(prediction->before.eye_height, shown.eye_height, share);
    return shown;
}

void wk_prediction_report(const wk_prediction *prediction, wk_input_report *report) {
    report->last = prediction->given;
    report->count = (uint8_t)WK_MIN((uint16_t)(prediction->given - prediction->run), WK_MAX_COMMANDS);
    for (int i = 0; i < report->count; i++)
        report->commands[i] = prediction->commands[(uint16_t)(report->last - report->count + 1 + i) % WK_KEPT_COMMANDS];
}
