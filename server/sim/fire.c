// Thinking, firing targets and damage.
#include "sim/call.h"
#include <stdio.h>

enum { MAX_DELAYED_FIRINGS = 65536 };

void wk_think_in(wk_entity *self, float seconds) {
    wk_world *world = self->world;
    wk_timers_cancel(&world->timers, self);
    if (seconds >= 0 && !wk_is_removed(self))
        wk_timers_add(&world->timers, (wk_timer){.time = world->time + seconds, .thinker = self});
}

// As text, because the caller is often gone, or unknown to clients, by the time that somebody asks.
static const char *describe_caller(wk_world *world, const wk_use *use) {
    const wk_entity *caller = use->caller ? use->caller : use->activator;
    if (!caller)
        return "the server";
    const char *name = caller->targetname && *caller->targetname ? caller->targetname : wk_get_string(caller, "name");
    char text[160];
    snprintf(text, sizeof text, caller->map_line ? "%s%s%.64s (line %d)" : "%s%s%.64s", caller->cls->name,
             *name ? " " : "", name, caller->map_line);
    return wk_string(world, text);
}

static void use_one(wk_entity *self, const wk_use *use, const char *fired_by) {
    if (wk_is_removed(self))
        return;
    self->fired_by = fired_by;
    WK_CALL(self, use, self, use);
}

void wk_use_entity(wk_entity *self, wk_use use) {
    use_one(self, &use, describe_caller(self->world, &use));
}

static void fire_now(wk_world *world, const wk_timer *firing, const wk_use *use) {
    const size_t lists_in_use = world->lists_in_use;
    WK_FOR (victim, wk_find_by_name(world, firing->killtarget))
        wk_remove(victim);
    WK_FOR (target, wk_find_by_name(world, firing->target))
        use_one(target, use, firing->fired_by);
    world->lists_in_use = lists_in_use;
}

static wk_id id_of(const wk_entity *entity) {
    return entity ? entity->id : (wk_id){};
}

static void fire(wk_world *world, const char *target, const char *killtarget, const wk_use *use, float delay) {
    if (!(target && *target) && !(killtarget && *killtarget))
        return;
    wk_timer firing = {.target = target, .killtarget = killtarget, .fired_by = describe_caller(world, use)};
    if (!(delay > 0)) {
        fire_now(world, &firing, use);
        return;
    }
    if (world->timers.firings == MAX_DELAYED_FIRINGS) {
        wk_warn(world, use->caller, "broke a loop: %d firings were waiting, and \"%s\" was next", MAX_DELAYED_FIRINGS,
                target ? target : "");
        wk_timers_drop_firings(&world->timers);
        return;
    }
    firing.time = world->time + delay;
    firing.target = wk_string(world, target);
    firing.killtarget = wk_string(world, killtarget);
    firing.activator = id_of(use->activator);
    firing.caller = id_of(use->caller);
    firing.mode = use->mode;
    wk_timers_add(&world->timers, firing);
}

void wk_fire(wk_world *world, const char *targetname, wk_use use, float delay) {
    fire(world, targetname, nullptr, &use, delay);
}

void wk_fire_targets_as(wk_entity *self, wk_entity *activator, wk_use_mode mode) {
    fire(self->world, self->target, self->killtarget, &(wk_use){activator, self, mode}, self->delay);
}

void wk_fire_targets(wk_entity *self, wk_entity *activator) {
    wk_fire_targets_as(self, activator, WK_USE_TOGGLE);
}

bool wk_switched(const wk_use *use, bool on) {
    return use->mode == WK_USE_TOGGLE ? !on : use->mode == WK_USE_ON;
}

void wk_damage(wk_entity *self, wk_entity *attacker, float amount) {
    if (!wk_is_removed(self) && isfinite(amount))
        WK_CALL(self, damage, self, attacker, amount);
}

void wk_run_timers(wk_world *world) {
    // What is asked for now waits for the next tick, however short its delay.
    const uint64_t serial = world->timers.serial;
    for (wk_timer due; wk_timers_take(&world->timers, world->time, serial, &due);) {
        if (!due.thinker)
            fire_now(world, &due, &(wk_use){wk_get(world, due.activator), wk_get(world, due.caller), due.mode});
        else if (!wk_is_removed(due.thinker))
            WK_CALL(due.thinker, think, due.thinker);
    }
}
