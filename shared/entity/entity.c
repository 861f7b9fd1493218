// The public functions that servers and clients share.
#include "entity/classes.h"

bool wk_is(const wk_entity *self, const char *classname) {
    return self && wk_class_is(wk_info_of(self), classname);
}

void *wk_data(const wk_entity *self, const wk_class *declaration) {
    for (const wk_class_info *info = self ? wk_info_of(self) : nullptr; info; info = info->base)
        if (info->declaration == declaration)
            return (char *)self + info->data_offset;
    return nullptr;
}

bool wk_owns(const wk_entity *player, const wk_entity *entity) {
    if (!player || !entity)
        return false;
    if (entity->id.bits == player->id.bits || entity->owner.bits == player->id.bits)
        return true;
    return !entity->owner.bits && entity->team && entity->team == player->team && !wk_is(entity, "player");
}

wk_color wk_team_color(int team) {
    static const wk_color colors[] = {{50, 110, 235, 255}, {225, 55, 45, 255},  {50, 185, 90, 255},
                                      {235, 200, 45, 255}, {160, 80, 210, 255}, {240, 135, 35, 255},
                                      {50, 200, 205, 255}, {235, 120, 180, 255}};
    return team > 0 ? colors[(size_t)(team - 1) % WK_COUNT(colors)] : (wk_color){160, 160, 160, 255};
}

wk_vec3 wk_center(const wk_entity *self) {
    return wk_add(self->origin, wk_mix(self->mins, self->maxs, 0.5f));
}

bool wk_has_field(const wk_entity *self, const char *field) {
    return wk_field_find(self->cls->fields, field) != nullptr;
}

double wk_get_number(const wk_entity *self, const char *field) {
    const wk_field *row = wk_field_find(self->cls->fields, field);
    return row ? wk_field_number(self, row) : 0;
}

static wk_value get_or(const wk_entity *self, const char *field, wk_type type, wk_value fallback) {
    const wk_field *row = wk_field_find(self->cls->fields, field);
    return row && row->type == type ? wk_field_get(self, row) : fallback;
}

const char *wk_get_string(const wk_entity *self, const char *field) {
    return get_or(self, field, WK_TYPE_STRING, (wk_value){.string = ""}).string;
}

wk_vec3 wk_get_vec3(const wk_entity *self, const char *field) {
    return get_or(self, field, WK_TYPE_VEC3, (wk_value){.vector = {}}).vector;
}

wk_color wk_get_color(const wk_entity *self, const char *field) {
    return get_or(self, field, WK_TYPE_COLOR, (wk_value){.color = {}}).color;
}

wk_id wk_get_id(const wk_entity *self, const char *field) {
    return get_or(self, field, WK_TYPE_ENTITY, (wk_value){.id = {}}).id;
}
