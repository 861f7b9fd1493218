// What clients are told so that they can show it.
#include "game/outpost/outpost.h"

#include <string.h>

#define SEEN_FROM 5000

typedef struct {
    wk_vec3 from, to;
    int weapon;
} shot;

typedef struct {
    wk_vec3 origin;
    float size;
} blast;

typedef struct {
    const char *text;
    wk_vec3 origin;
    bool alert;
} notice;

const wk_message wk_outpost_shot_message = {
    .name = "outpost_shot",
    .help = "The entity has fired, or used its tool",
    .size = sizeof(shot),
    .flags = WK_UNRELIABLE,
    .fields = WK_FIELDS(WK_FIELD(shot, from, 0, .precision = 1, .help = "The muzzle"),
                        WK_FIELD(shot, to, 0, .precision = 1, .help = "What it hit"),
                        WK_FIELD(shot, weapon, 0, .max = 3, .help = "0 bullet, 1 laser, 2 shell, 3 tool")),
};

const wk_message wk_outpost_blast_message = {
    .name = "outpost_blast",
    .help = "Something has blown up",
    .size = sizeof(blast),
    .flags = WK_UNRELIABLE,
    .fields = WK_FIELDS(WK_FIELD(blast, origin, 0, .precision = 1, .help = "Its middle"),
                        WK_FIELD(blast, size, 0, .precision = 1, .help = "Its radius")),
};

const wk_message wk_outpost_notice_message = {
    .name = "outpost_notice",
    .help = "News for the player",
    .size = sizeof(notice),
    .fields = WK_FIELDS(WK_FIELD(notice, text, 0, .help = "One line"), WK_FIELD(notice, origin, 0, .help = "Where"),
                        WK_FIELD(notice, alert, 0, .help = "It is urgent")),
};

void wk_outpost_show_shot(const wk_entity *shooter, wk_vec3 from, wk_vec3 to, wk_weapon weapon) {
    const wk_audience near = {.origin = from, .radius = weapon == WK_WEAPON_TOOL ? SEEN_FROM / 2 : SEEN_FROM};
    wk_send(shooter->world, wk_outpost_shot_message.name, near, shooter, &(shot){from, to, (int)weapon});
}

void wk_outpost_show_blast(wk_world *world, wk_vec3 origin, float size) {
    const wk_audience near = {.origin = origin, .radius = 2 * SEEN_FROM};
    wk_send(world, wk_outpost_blast_message.name, near, nullptr, &(blast){origin, size});
}

void wk_outpost_tell(wk_world *world, int team, const char *text, wk_vec3 origin, bool alert) {
    wk_send(world, wk_outpost_notice_message.name, (wk_audience){.team = team}, nullptr,
            &(notice){text, origin, alert});
}

void wk_outpost_animate(wk_entity *self, const char *sequence) {
    if (strcmp(self->sequence, sequence) == 0)
        return;
    self->sequence = sequence;
    // Starting each a little way in keeps a squad from marching in lockstep.
    self->animtime = wk_time(self->world) - (double)(self->id.bits % 8) / 10;
}
