#include "scene/looks.h"

#include "base/text.h"

// Any kind of number serves where WK_TYPE_FLOAT is given.
static const struct {
    const char *name;
    wk_type type;
} wanted[WK_LOOK_FIELDS] = {
    [WK_LOOK_ON] = {"on", WK_TYPE_FLOAT},
    [WK_LOOK_SKYSET] = {"skyset", WK_TYPE_STRING},
    [WK_LOOK_DISTANCE] = {"distance", WK_TYPE_FLOAT},
    [WK_LOOK_ROTATION] = {"rotation", WK_TYPE_FLOAT},
    [WK_LOOK_FADE] = {"fade", WK_TYPE_FLOAT},
    [WK_LOOK_TOGGLED] = {"toggled", WK_TYPE_FLOAT},
    [WK_LOOK_DAYLIGHT] = {"daylight", WK_TYPE_COLOR},
    [WK_LOOK_SPRITE] = {"sprite", WK_TYPE_STRING},
    [WK_LOOK_FRAMES] = {"frames", WK_TYPE_FLOAT},
    [WK_LOOK_HEADINGS] = {"headings", WK_TYPE_FLOAT},
    [WK_LOOK_FOOTPRINT] = {"footprint", WK_TYPE_VEC3},
    [WK_LOOK_KIND] = {"kind", WK_TYPE_FLOAT},
    [WK_LOOK_PROGRESS] = {"progress", WK_TYPE_FLOAT},
    [WK_LOOK_SHADOW] = {"shadow", WK_TYPE_FLOAT},
    [WK_LOOK_RADIUS] = {"radius", WK_TYPE_FLOAT},
    [WK_LOOK_END] = {"end", WK_TYPE_VEC3},
    [WK_LOOK_END_ENTITY] = {"end_entity", WK_TYPE_ENTITY},
    [WK_LOOK_WIDTH] = {"width", WK_TYPE_FLOAT},
    [WK_LOOK_NOISE] = {"noise", WK_TYPE_FLOAT},
    [WK_LOOK_RATE] = {"rate", WK_TYPE_FLOAT},
    [WK_LOOK_LIFE] = {"life", WK_TYPE_FLOAT},
    [WK_LOOK_SPEED] = {"speed", WK_TYPE_FLOAT},
    [WK_LOOK_SPREAD] = {"spread", WK_TYPE_FLOAT},
    [WK_LOOK_GRAVITY] = {"gravity", WK_TYPE_FLOAT},
    [WK_LOOK_SIZE] = {"size", WK_TYPE_FLOAT},
    [WK_LOOK_ENDSIZE] = {"endsize", WK_TYPE_FLOAT},
    [WK_LOOK_ENDCOLOR] = {"endcolor", WK_TYPE_COLOR},
    [WK_LOOK_ADDITIVE] = {"additive", WK_TYPE_FLOAT},
    [WK_LOOK_START] = {"start", WK_TYPE_FLOAT},
    [WK_LOOK_END_DISTANCE] = {"end", WK_TYPE_FLOAT},
    [WK_LOOK_SKY] = {"sky", WK_TYPE_FLOAT},
    [WK_LOOK_STARTED] = {"started", WK_TYPE_FLOAT},
    [WK_LOOK_DURATION] = {"duration", WK_TYPE_FLOAT},
    [WK_LOOK_HOLDTIME] = {"holdtime", WK_TYPE_FLOAT},
    [WK_LOOK_FADEIN] = {"fadein", WK_TYPE_FLOAT},
};

static bool serves(wk_type type, wk_type needed) {
    const bool number = type == WK_TYPE_BOOL || type == WK_TYPE_INT || type == WK_TYPE_TIME;
    return type == needed || (number && needed == WK_TYPE_FLOAT);
}

static wk_role role_of(const wk_class_info *info) {
    static const struct {
        const char *classname;
        wk_role role;
    } roles[] = {{"env_skybox", WK_ROLE_SKY}, {"env_fog", WK_ROLE_FOG},
                 {"env_fade", WK_ROLE_FADE},  {"light_dynamic", WK_ROLE_DYNAMIC_LIGHT},
                 {"env_beam", WK_ROLE_BEAM},  {"env_particles", WK_ROLE_PARTICLES}};
    for (size_t i = 0; i < WK_COUNT(roles); i++)
        if (wk_class_is(info, roles[i].classname))
            return roles[i].role;
    return wk_starts_with(info->cls.name, "light") || wk_class_is(info, "light") ? WK_ROLE_LAMP : WK_ROLE_MODEL;
}

const wk_look *wk_look_up(wk_looks *looks, const wk_class_info *info) {
    while (looks->classes.count <= info->index)
        WK_PUSH(looks->classes, (wk_look){});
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

float wk_look_presence(wk_subject subject, double time) {
    const double fade = wk_look_number(subject, WK_LOOK_FADE, 0), toggled = wk_look_number(subject, WK_LOOK_TOGGLED, 0);
    const double done = fade > 0 && toggled != 0 ? WK_CLAMP((time - toggled) / fade, 0, 1) : 1;
    return (float)(wk_look_is_on(subject) ? done : 1 - done);
}
