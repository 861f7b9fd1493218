#include "scene/looks.h"

// Any kind of number serves where WK_TYPE_FLOAT is given.
static const struct {
    const char *name;
    wk_type type;
} wanted[WK_LOOK_FIELDS] = {
    [WK_LOOK_SKYSET] = {"skyset", WK_TYPE_STRING},     [WK_LOOK_ON] = {"on", WK_TYPE_FLOAT},
    [WK_LOOK_DISTANCE] = {"distance", WK_TYPE_FLOAT},  [WK_LOOK_SPRITE] = {"sprite", WK_TYPE_STRING},
    [WK_LOOK_FOOTPRINT] = {"footprint", WK_TYPE_VEC3},
};

static bool serves(wk_type type, wk_type needed) {
    const bool number = type == WK_TYPE_BOOL || type == WK_TYPE_INT || type == WK_TYPE_TIME;
    return type == needed || (number && needed == WK_TYPE_FLOAT);
}

static wk_role role_of(const wk_class_info *info) {
    return wk_class_is(info, "env_skybox") ? WK_ROLE_SKY : WK_ROLE_MODEL;
}

const wk_look *wk_look_up(wk_looks *looks, const wk_class_info *info) {
    while (looks->classes.count <= info->index)
        WK_PUSH(looks->classes, (wk_look){0});
    wk_look *look = &looks->classes.items[info->index];
    *look = (wk_look){.frame = looks->frame, .role = role_of(info)};
    for (int i = 0; i < WK_LOOK_FIELDS; i++) {
        const wk_field *field = wk_field_find(info->cls.fields + wk_builtin_count, wanted[i].name);
        // `welkin render` reads the server's entities, and must show no more than a client could.
        if (field && field->flags & WK_NET && serves(field->type, wanted[i].type))
            look->fields[i] = field;
    }
    return look;
}
