// Noticing, shooting and being shot, for units and turrets.
#include "game/outpost/outpost.h"

static constexpr float LOOK_SECONDS = 0.6f;
#define EARSHOT 200

static wk_id type_of(wk_entity *self) {
    wk_outpost_load_types(self->world);
    const wk_entity *own = wk_outpost_find_type(self->world, self->cls->name);
    if (own)
        return own->id;
    WK_FOR (type, wk_find_by_class(self->world, "outpost_type"))
        if (wk_is(self, type->targetname))
            return type->id;
    wk_entity_warning(self, "the statistics file has no section for this class");
    return (wk_id){};
}

float wk_outpost_enlist(wk_entity *self, wk_fighter *fighter) {
    fighter->type = type_of(self);
    fighter->until_look = wk_random(self->world, 0, LOOK_SECONDS);
    const float most = wk_outpost_stats(self->world, fighter->type)->max_health;
    self->health = self->health > 0 ? fminf(self->health, most) : most;
    return most;
}

static wk_vec3 nearest_point(const wk_entity *entity, wk_vec3 to) {
    return wk_lowest(wk_highest(to, wk_add(entity->origin, entity->mins)), wk_add(entity->origin, entity->maxs));
}

float wk_outpost_gap(const wk_entity *self, const wk_entity *other) {
    return wk_ground_distance(self->origin, nearest_point(other, self->origin));
}

bool wk_outpost_is_enemy(const wk_entity *self, const wk_entity *other) {
    return other && other->team && other->team != self->team && other->health > 0;
}

static wk_vec3 muzzle_of(const wk_entity *self) {
    const wk_vec3 ahead = wk_scale(wk_axes_of(self->angles).forward, self->maxs.x);
    return wk_add(self->origin, wk_vec(ahead.x, ahead.y, 0.75f * self->maxs.z));
}

// Buildings give no cover, or a turret could not defend the base that it stands in.
static bool can_see(wk_entity *self, const wk_entity *other) {
    const wk_vec3 eye = wk_add(self->origin, wk_vec(0, 0, self->maxs.z));
    const wk_vec3 head = wk_add(other->origin, wk_vec(0, 0, other->maxs.z));
    const wk_hit hit = wk_cast(self->world, (wk_ray){.from = eye, .to = head, .ignore = self});
    return !hit.hit || hit.entity == other || wk_building_of(hit.entity);
}

// Those who shoot back come first.
static float distaste(const wk_entity *self, const wk_entity *other) {
    const bool is_threat = wk_unit_of(other) || wk_is(other, "outpost_turret") || wk_is(other, "player");
    return wk_outpost_gap(self, other) + (is_threat ? 0 : 400);
}

// One look does for all of a kind who stand close by, or an army at rest would spend its time looking at itself.
static void give_all_clear(const wk_entity *self, wk_entities near) {
    WK_FOR (other, near) {
        wk_outpost_unit *comrade = other->cls == self->cls ? wk_outpost_unit_of(other) : nullptr;
        if (comrade && other->team == self->team && wk_ground_distance(self->origin, other->origin) < EARSHOT)
            comrade->fighter.until_look = LOOK_SECONDS;
    }
}

static wk_entity *look_for_enemy(wk_entity *self, float reach) {
    const wk_entities near = wk_find_near(self->world, self->origin, reach + EARSHOT, nullptr);
    wk_entity *best = nullptr;
    float least = INFINITY;
    bool all_clear = true;
    WK_FOR (other, near) {
        if (!wk_outpost_is_enemy(self, other))
            continue;
        all_clear = false;
        if (wk_outpost_gap(self, other) <= reach && distaste(self, other) < least && can_see(self, other)) {
            least = distaste(self, other);
            best = other;
        }
    }
    if (all_clear)
        give_all_clear(self, near);
    return best;
}

wk_entity *wk_outpost_watch(wk_entity *self, wk_fighter *fighter, float reach, float dt) {
    wk_entity *enemy = wk_get(self->world, fighter->enemy);
    const bool lost =
        fighter->enemy.bits && (!wk_outpost_is_enemy(self, enemy) || wk_outpost_gap(self, enemy) > 1.5f * reach);
    if (lost)
        enemy = nullptr;
    // Whoever is trading shots with a unit keeps at it.
    if (fighter->until_shot <= 0 || !wk_unit_of(enemy))
        fighter->until_look -= dt;
    if (lost || fighter->until_look <= 0) {
        wk_entity *seen = look_for_enemy(self, reach);
        enemy = seen ? seen : enemy;
        fighter->until_look = LOOK_SECONDS * wk_random(self->world, 0.7f, 1.3f);
    }
    fighter->enemy = enemy ? enemy->id : (wk_id){};
    return enemy;
}

static void fire(wk_entity *self, const wk_outpost_type *stats, wk_entity *enemy) {
    const wk_vec3 muzzle = muzzle_of(self), middle = wk_center(enemy);
    wk_vec3 impact = nearest_point(enemy, wk_vec(muzzle.x, muzzle.y, middle.z));
    impact.z += wk_random(self->world, -0.25f, 0.25f) * enemy->maxs.z;
    wk_outpost_show_shot(self, muzzle, impact, (wk_weapon)stats->weapon);
    wk_damage(enemy, self, stats->damage);
    if (stats->splash == 0)
        return;
    wk_outpost_show_blast(self->world, impact, stats->splash);
    WK_FOR (other, wk_find_near(self->world, impact, stats->splash, nullptr))
        if (other != enemy && wk_outpost_is_enemy(self, other))
            wk_damage(other, self, stats->damage / 2);
}

bool wk_outpost_engage(wk_entity *self, wk_fighter *fighter, wk_entity *enemy, float dt) {
    const wk_outpost_type *stats = wk_outpost_stats(self->world, fighter->type);
    if (wk_outpost_gap(self, enemy) > stats->range + self->maxs.x ||
        (fighter->until_shot <= 0 && !can_see(self, enemy)))
        return false;
    if (wk_face(self, wk_angles_of(wk_sub(enemy->origin, self->origin)).yaw, dt) && fighter->until_shot <= 0) {
        fighter->until_shot = stats->reload * wk_random(self->world, 0.9f, 1.1f);
        fire(self, stats, enemy);
    }
    return true;
}

void wk_outpost_hurt(wk_entity *self, wk_fighter *fighter, wk_entity *attacker, float amount) {
    if (self->health <= 0)
        return;
    self->health = fminf(self->health - amount, wk_outpost_stats(self->world, fighter->type)->max_health);
    if (wk_outpost_is_enemy(self, attacker)) {
        wk_outpost_raise_alarm(self, attacker);
        fighter->enemy = fighter->enemy.bits ? fighter->enemy : attacker->id;
    }
    if (self->health <= 0) {
        wk_outpost_show_blast(self->world, wk_center(self), 2 * self->maxs.x);
        wk_remove(self);
    }
}
