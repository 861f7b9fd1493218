#include "game/door.h"

#include <string.h>

// Doors call each other, and approach zones call doors, so `self->data` cannot be relied on.
static wk_door *door_of(const wk_entity *self) {
    return wk_data(self, &wk_func_door_class);
}

// Sliding doors that touch are the halves of one. In Half-Life's maps, named doors are each their own.
static bool is_linked(const wk_entity *self, const wk_entity *other) {
    const wk_door *mine = door_of(self), *theirs = door_of(other);
    return theirs && other != self && self->cls == other->cls && strcmp(self->cls->name, "func_door") == 0 &&
           !((self->spawnflags | other->spawnflags) & WK_DOOR_UNLINKED) &&
           (wk_map_is_for_quake(self->world) || (!*self->targetname && !*other->targetname)) &&
           wk_box_overlaps(wk_box_grow(mine->doorway, 1), theirs->doorway);
}

static wk_entities doors_near(const wk_entity *self) {
    const wk_box doorway = door_of(self)->doorway;
    return wk_find_near(self->world, wk_box_center(doorway), 4 * wk_distance(doorway.min, doorway.max) + 256,
                        "func_door");
}

static void move(wk_entity *self, bool open) {
    wk_door *d = door_of(self);
    const wk_door_pose to = open ? d->open_pose : d->closed_pose;
    const wk_vec3 turn = {to.angles.pitch - self->angles.pitch, to.angles.yaw - self->angles.yaw,
                          to.angles.roll - self->angles.roll};
    if (!d->moving && d->movesnd)
        wk_play_sound(self, d->noise1);
    d->open = open;
    d->moving = true;
    wk_think_in(self, -1);
    wk_move_to(self, to.origin, to.angles, (wk_distance(self->origin, to.origin) + wk_length(turn)) / d->speed);
}

static void move_with_partners(wk_entity *self, bool open) {
    move(self, open);
    WK_FOR (other, doors_near(self))
        if (is_linked(self, other) && door_of(other)->open != open) {
            door_of(other)->activator = door_of(self)->activator;
            move_with_partners(other, open);
        }
}

static void swing_away_from(wk_entity *self, const wk_entity *activator) {
    wk_door *d = door_of(self);
    const wk_axes axes = wk_axes_of(d->closed_pose.angles);
    const wk_vec3 leaf = wk_rotate(&axes, wk_mix(self->mins, self->maxs, 0.5f));
    const float side = wk_cross(leaf, wk_sub(activator->origin, self->origin)).z;
    const float swing = fabsf(d->open_pose.angles.yaw - d->closed_pose.angles.yaw);
    d->open_pose.angles.yaw = d->closed_pose.angles.yaw + (side > 0 ? -swing : swing);
}

static void activate(wk_entity *self, wk_entity *activator) {
    wk_door *d = door_of(self);
    const bool ready = !d->moving && (!d->open || self->spawnflags & WK_DOOR_TOGGLES);
    if (!(ready || (d->moving && !d->open && wk_map_is_for_quake(self->world))) || !wk_is_unlocked(self, d->master))
        return;
    d->activator = activator ? activator->id : (wk_id){};
    if (d->swings && !d->open && activator)
        swing_away_from(self, activator);
    move_with_partners(self, !d->open);
}

static bool waits_to_be_fired(const wk_entity *self) {
    bool named = *self->targetname || self->health > 0;
    WK_FOR (other, doors_near(self))
        named |= is_linked(self, other) && *other->targetname;
    return named;
}

static void door_touch(wk_entity *self, wk_entity *other) {
    wk_door *d = door_of(self);
    if (!wk_is(other, "player") || wk_has_halflife_flag(self, WK_DOOR_USE_ONLY))
        return;
    if (!waits_to_be_fired(self))
        activate(self, other);
    else if (!d->open)
        wk_explain(other, d->message, &d->next_message);
}

// Quake's doors open as a player comes near, and stay open while one is.
static void door_approach(wk_entity *self, wk_entity *player) {
    const wk_door *d = door_of(self);
    if (waits_to_be_fired(self) || (d->open && self->spawnflags & WK_DOOR_TOGGLES))
        return;
    if (d->open && !d->moving)
        wk_think_in(self, d->wait);
    else
        activate(self, player);
}

static void door_use(wk_entity *self, const wk_use *use) {
    if (!wk_is(use->caller, "player") || wk_has_halflife_flag(self, WK_DOOR_USE_ONLY) || !waits_to_be_fired(self))
        activate(self, use->activator);
}

static void door_damage(wk_entity *self, wk_entity *attacker, float amount) {
    if (self->health > 0 && amount > 0)
        activate(self, attacker);
}

static void door_arrive(wk_entity *self) {
    wk_door *d = door_of(self);
    wk_entity *activator = wk_get(self->world, d->activator);
    d->moving = false;
    if (d->stopsnd)
        wk_play_sound(self, d->noise2);
    if (d->open && !(self->spawnflags & WK_DOOR_TOGGLES))
        wk_think_in(self, d->wait);
    if (d->open || !wk_map_is_for_quake(self->world))
        wk_fire_targets(self, activator);
    if (d->open == (bool)(self->spawnflags & WK_DOOR_STARTS_OPEN))
        wk_fire(self->world, d->netname, (wk_use){.activator = activator, .caller = self}, 0);
}

static void door_close(wk_entity *self) {
    move(self, false);
}

static void door_blocked(wk_entity *self, wk_entity *other) {
    const wk_door *d = door_of(self);
    wk_damage(other, self, d->dmg);
    if (d->wait >= 0) // One that never comes back would be stuck half way, so it keeps pushing.
        move_with_partners(self, !d->open);
}

void wk_door_set_up(wk_entity *self, wk_door_pose open) {
    wk_door *d = door_of(self);
    const wk_door_pose closed = {self->origin, self->angles};
    const bool reversed = self->spawnflags & WK_DOOR_STARTS_OPEN;
    d->speed = d->speed > 0 ? d->speed : 100;
    d->doorway = wk_box_of(self);
    d->closed_pose = reversed ? open : closed;
    d->open_pose = reversed ? closed : open;
    self->origin = d->closed_pose.origin;
    self->angles = d->closed_pose.angles;
    self->solid = wk_has_halflife_flag(self, WK_DOOR_PASSABLE) ? WK_SOLID_NOT : WK_SOLID_BLOCKS;
}

static void door_spawn(wk_entity *self) {
    wk_door *d = door_of(self);
    const bool quake = wk_map_is_for_quake(self->world);
    const wk_vec3 direction = wk_take_direction(self), reach = {60, 60, 8};
    if (quake && d->wait == 0)
        d->wait = 3;
    wk_door_set_up(self, (wk_door_pose){.origin = wk_slid_origin(self, direction, quake && d->lip == 0 ? 8 : d->lip)});
    if (quake && !*self->targetname)
        wk_make_approach_zone(self, (wk_box){wk_sub(d->doorway.min, reach), wk_add(d->doorway.max, reach)},
                              door_approach);
}

#define KEY(member, ...) WK_FIELD(wk_door, member, WK_KEY, __VA_ARGS__)

const wk_class wk_func_door_class = {
    .name = "func_door",
    .help = "A sliding door. It opens when touched or, if it has a name, when fired, and fires its target at each end",
    .size = sizeof(wk_door),
    WK_BRUSH_CLASS(WK_CLASS_USABLE),
    .spawn = door_spawn,
    .think = door_close,
    .touch = door_touch,
    .use = door_use,
    .damage = door_damage,
    .arrive = door_arrive,
    .blocked = door_blocked,
    .fields = WK_FIELDS(WK_DIRECTION_KEY, WK_TARGET_KEYS, WK_RENDER_KEYS, WK_MASTER_KEY(wk_door),
                        WK_SPAWNFLAGS(WK_DOOR_FLAGS, {WK_DOOR_UNLINKED, "Not linked to doors that it touches"}),
                        WK_INHERIT(health, WK_KEY, .help = "Over 0, only damage opens it"),
                        KEY(speed, .init = "100", .help = "Units a second"),
                        KEY(wait, .init = "4", .help = "Seconds before it closes; -1 is never"),
                        KEY(lip, .help = "Units that still stick out when it is open"),
                        KEY(dmg, .help = "Damage to what blocks it"),
                        KEY(message, .help = "Shown to a player whom it will not open for"),
                        KEY(netname, .kind = WK_KIND_TARGET, .help = "Fired when it has closed"),
                        WK_SOUND_KEY(wk_door, noise1, "sounds/door.wav", "When it starts"),
                        WK_SOUND_KEY(wk_door, noise2, "sounds/door_stop.wav", "When it stops"), WK_MUTING_KEYS(wk_door),
                        WK_FIELD(wk_door, open, WK_NET, .help = "Open, or on its way")),
};
