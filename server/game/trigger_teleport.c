#include "game/common.h"

#include <stdio.h>
#include <string.h>

enum { MAX_HOPS = 64, MAX_GUESTS = 16 };
#define MOMENT 0.2

typedef struct {
    const char *master, *noise;
    double armed_until;
    /// Those who arrived inside it by way of a loop. It leaves them alone until they step out.
    struct {
        wk_id id;
        double seen;
    } guests[MAX_GUESTS];
    unsigned guest_count;
} teleport;

static wk_vec3 arrival_at(const wk_entity *destination) {
    return wk_add(destination->origin, wk_vec(0, 0, wk_map_is_for_quake(destination->world) ? 3 : 1));
}

// The teleporter that would catch the traveller as it came out of this one.
static wk_entity *next_hop(const wk_entity *self, const wk_entity *traveller) {
    const wk_entity *destination = wk_find(self->world, self->target);
    if (!destination)
        return nullptr;
    const wk_box box = wk_box_move((wk_box){traveller->mins, traveller->maxs}, arrival_at(destination));
    WK_FOR (other, wk_find_near(self->world, wk_box_center(box), wk_distance(box.min, box.max), "trigger_teleport"))
        if (wk_box_overlaps(box, wk_box_of(other)))
            return other;
    return nullptr;
}

static void break_any_loop(const wk_entity *self, const wk_entity *traveller) {
    char text[512] = "broke a teleport loop:";
    const wk_entity *hop = self;
    for (int hops = 0; hop && hops < MAX_HOPS && (!hops || hop != self); hops++) {
        snprintf(text + strlen(text), sizeof text - strlen(text), " line %d -> \"%s\" ->", hop->map_line, hop->target);
        hop = next_hop(hop, traveller);
    }
    teleport *host = hop && hop == self ? wk_data(next_hop(self, traveller), &wk_trigger_teleport_class) : nullptr;
    if (!host)
        return;
    snprintf(text + strlen(text), sizeof text - strlen(text), " line %d", self->map_line);
    wk_entity_warning(self, text);
    host->guests[host->guest_count % MAX_GUESTS].id = traveller->id;
    host->guests[host->guest_count++ % MAX_GUESTS].seen = wk_time(self->world);
}

static bool is_guest(teleport *t, const wk_entity *other) {
    const double now = wk_time(other->world);
    for (int i = 0; i < MAX_GUESTS; i++)
        if (t->guests[i].id.bits == other->id.bits && now < t->guests[i].seen + MOMENT) {
            t->guests[i].seen = now;
            return true;
        }
    return false;
}

static void teleport_touch(wk_entity *self, wk_entity *other) {
    teleport *t = self->data;
    const bool quake = wk_map_is_for_quake(self->world);
    const bool waiting = quake && *self->targetname && wk_time(self->world) >= t->armed_until;
    if (waiting || !wk_sets_off(self, other) || is_guest(t, other) || !wk_is_unlocked(self, t->master))
        return;
    const wk_entity *destination = wk_find(self->world, self->target);
    if (!destination) {
        wk_entity_warning(self, "its target does not exist");
        return;
    }
    break_any_loop(self, other);
    other->velocity = wk_scale(wk_axes_of(destination->angles).forward, quake ? 300 : 0);
    wk_teleport(other, arrival_at(destination), destination->angles);
    wk_play_sound(other, t->noise);
}

// In Quake, a teleporter with a name works only for a moment after it is fired.
static void teleport_use(wk_entity *self, const wk_use *) {
    teleport *t = self->data;
    t->armed_until = wk_time(self->world) + MOMENT;
}

const wk_class wk_trigger_teleport_class = {
    .name = "trigger_teleport",
    .help = "Sends players to its target",
    .size = sizeof(teleport),
    WK_TRIGGER_CLASS,
    .spawn = wk_become_trigger,
    .touch = teleport_touch,
    .use = teleport_use,
    .fields =
        WK_FIELDS(WK_INHERIT(target, WK_KEY, .help = "An info_teleport_destination"), WK_SPAWNFLAGS(WK_WHO_TRIGGERS),
                  WK_MASTER_KEY(teleport), WK_SOUND_KEY(teleport, noise, "sounds/teleport.wav", "On arrival")),
};
