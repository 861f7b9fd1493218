// What clients are told so that they can show it.
#include "game/outpost/outpost.h"

#include <string.h>

#define SEEN_FROM 5000

void wk_outpost_show_shot(const wk_entity *shooter, wk_vec3 from, wk_vec3 to, wk_weapon weapon) {
    const wk_audience near = {.origin = from, .radius = weapon == WK_WEAPON_TOOL ? SEEN_FROM / 2 : SEEN_FROM};
    wk_send(shooter->world, wk_outpost_shot_message.name, near, shooter, &(wk_outpost_shot){from, to, (int)weapon});
}

void wk_outpost_show_blast(wk_world *world, wk_vec3 origin, float size) {
    const wk_audience near = {.origin = origin, .radius = 2 * SEEN_FROM};
    wk_send(world, wk_outpost_blast_message.name, near, nullptr, &(wk_outpost_blast){origin, size});
}

void wk_outpost_tell(wk_world *world, int team, const char *text, wk_vec3 origin, bool alert) {
    wk_send(world, wk_outpost_notice_message.name, (wk_audience){.team = team}, nullptr,
            &(wk_outpost_notice){text, origin, alert});
}

void wk_outpost_animate(wk_entity *self, const char *sequence) {
    if (strcmp(self->sequence, sequence) == 0)
        return;
    self->sequence = sequence;
    // Starting each a little way in keeps a squad from marching in lockstep.
    self->animtime = wk_time(self->world) - (double)(self->id.bits % 8) / 10;
}
