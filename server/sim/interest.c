// Who may be told what.
#include "sim/call.h"

static bool is_own(const wk_entity *player, const wk_entity *entity) {
    return entity->id.bits == player->id.bits || entity->owner.bits == player->id.bits;
}

static bool is_on_team(const wk_entity *player, const wk_entity *entity) {
    return is_own(player, entity) || (entity->team && entity->team == player->team);
}

static bool in_scope(const wk_entity *player, const wk_entity *entity) {
    switch (entity->scope) {
    case WK_SCOPE_NEAR:
    case WK_SCOPE_GLOBAL:
        return true;
    case WK_SCOPE_TEAM:
        return is_on_team(player, entity);
    case WK_SCOPE_OWNER:
        return is_own(player, entity);
    default:
        return false;
    }
}

// It is asked of every entity for every player and must change nothing, so the entity is not counted as changed.
static bool ask_class(wk_entity *self, wk_entity *viewer) {
    wk_world *world = self->world;
    const wk_class_info *provider = wk_info_of(self);
    while (!provider->declaration->visible)
        provider = provider->base;
    const size_t lists_in_use = world->lists_in_use;
    wk_begin_outermost(self, provider);
    const bool visible = provider->declaration->visible(self, viewer);
    wk_end_outermost(self, lists_in_use);
    return visible;
}

bool wk_sim_may_see(wk_world *world, wk_id player, const wk_entity *entity) {
    wk_entity *viewer = wk_peek(world, player);
    if (!viewer || viewer == entity)
        return viewer != nullptr;
    if (!in_scope(viewer, entity))
        return false;
    return !entity->cls->visible || ask_class((wk_entity *)entity, viewer);
}

bool wk_sim_may_read(const wk_entity *player, const wk_entity *entity, const wk_field *field) {
    if (field->flags & WK_TO_TEAM)
        return is_on_team(player, entity);
    return !(field->flags & WK_TO_OWNER) || is_own(player, entity);
}

bool wk_sim_hears(const wk_entity *player, const wk_audience *audience) {
    return (!audience->player.bits || audience->player.bits == player->id.bits) &&
           (!audience->team || audience->team == player->team) &&
           (audience->radius == 0 || wk_distance(player->origin, audience->origin) <= audience->radius);
}
