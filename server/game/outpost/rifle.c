// The player's weapon. It hits what the player saw, however late the shot arrives.
#include "game/outpost/outpost.h"

#define DAMAGE 10
#define DAMAGE_TO_BUILDINGS 2 // Or one player would need no army.
#define RANGE 3000
static constexpr float RELOAD_SECONDS = 0.18f;

// A player's rifle is an entity only while it reloads.
static bool start_reloading(const wk_entity *player) {
    WK_FOR (rifle, wk_find_by_class(player->world, "outpost_rifle"))
        if (rifle->owner.bits == player->id.bits)
            return false;
    wk_entity *rifle = wk_spawn(player->world, "outpost_rifle", player->origin);
    if (!rifle)
        return false;
    rifle->owner = player->id;
    wk_think_in(rifle, RELOAD_SECONDS);
    return true;
}

void wk_outpost_shoot(wk_entity *player, wk_angles view) {
    if (!start_reloading(player))
        return;
    const wk_axes axes = wk_axes_of(view);
    const wk_vec3 eyes = wk_eyes(player), muzzle = wk_add(eyes, wk_rotate(&axes, wk_vec(24, -8, -10)));
    const wk_ray ray = {eyes, wk_along(eyes, axes.forward, RANGE), .ignore = player, .hitboxes = true,
                        .seen_by = player};
    const wk_hit hit = wk_cast(player->world, ray);
    wk_outpost_show_shot(player, muzzle, hit.position, WK_WEAPON_BULLET);
    if (hit.entity && hit.entity->team != player->team)
        wk_damage(hit.entity, player, wk_building_of(hit.entity) ? DAMAGE_TO_BUILDINGS : DAMAGE);
}

const wk_class wk_outpost_rifle_class = {
    .name = "outpost_rifle",
    .help = "A player's rifle that is reloading",
    .flags = WK_CLASS_INTERNAL,
    .scope = WK_SCOPE_SERVER,
    .think = wk_remove,
};
