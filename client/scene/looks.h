/// Finds the fields that drive drawing but are not built in, once a frame for each class.
#pragma once

#include "base/memory.h"
#include "entity/classes.h"

typedef enum {
    WK_LOOK_ON,
    WK_LOOK_SKYSET,
    WK_LOOK_DISTANCE,
    WK_LOOK_ROTATION,
    WK_LOOK_FADE,
    WK_LOOK_TOGGLED,
    WK_LOOK_DAYLIGHT,
    WK_LOOK_SPRITE,
    WK_LOOK_FRAMES,
    WK_LOOK_HEADINGS,
    WK_LOOK_FOOTPRINT,
    WK_LOOK_KIND,
    WK_LOOK_PROGRESS,
    WK_LOOK_SHADOW,
    WK_LOOK_RADIUS,
    WK_LOOK_END,
    WK_LOOK_END_ENTITY,
    WK_LOOK_WIDTH,
    WK_LOOK_NOISE,
    WK_LOOK_RATE,
    WK_LOOK_LIFE,
    WK_LOOK_SPEED,
    WK_LOOK_SPREAD,
    WK_LOOK_GRAVITY,
    WK_LOOK_SIZE,
    WK_LOOK_ENDSIZE,
    WK_LOOK_ENDCOLOR,
    WK_LOOK_ADDITIVE,
    WK_LOOK_START,
    WK_LOOK_END_DISTANCE,
    WK_LOOK_SKY,
    WK_LOOK_STARTED,
    WK_LOOK_DURATION,
    WK_LOOK_HOLDTIME,
    WK_LOOK_FADEIN,
    WK_LOOK_FIELDS,
} wk_look_field;

/// What a class is drawn as.
typedef enum {
    WK_ROLE_MODEL,
    WK_ROLE_SKY,
    WK_ROLE_FOG,
    WK_ROLE_FADE,
    WK_ROLE_LAMP,
    WK_ROLE_DYNAMIC_LIGHT,
    WK_ROLE_BEAM,
    WK_ROLE_PARTICLES
} wk_role;

typedef struct {
    uint64_t frame;
    wk_role role;
    const wk_field *fields[WK_LOOK_FIELDS]; ///< nullptr where the class has none of that name and type.
} wk_look;

/// Zeroed is empty. Raise `frame` before each frame: class tables can be replaced in between.
typedef struct {
    WK_ARRAY(wk_look) classes;
    uint64_t frame;
} wk_looks;

const wk_look *wk_look_up(wk_looks *looks, const wk_class_info *info);

/// Good until the next call.
static inline const wk_look *wk_look_of(wk_looks *looks, const wk_entity *entity) {
    const wk_class_info *info = wk_info_of(entity);
    const bool known = info->index < looks->classes.count && looks->classes.items[info->index].frame == looks->frame;
    return known ? &looks->classes.items[info->index] : wk_look_up(looks, info);
}

/// An entity with its class's look.
typedef struct {
    const wk_entity *entity;
    const wk_look *look;
} wk_subject;

// These run several times for each entity in each frame, which is too often for wk_field_get.

/// nullptr if it is absent.
static inline const void *wk_look_address(wk_subject subject, wk_look_field name) {
    const wk_field *field = subject.look->fields[name];
    return field ? wk_field_address(subject.entity, field) : nullptr;
}
static inline double wk_look_number(wk_subject subject, wk_look_field name, double absent) {
    const wk_field *field = subject.look->fields[name];
    if (!field)
        return absent;
    const void *address = wk_field_address(subject.entity, field);
    if (field->type == WK_TYPE_INT)
        return *(const int *)address;
    const double number =
        field->type == WK_TYPE_FLOAT ? *(const float *)address : wk_field_number(subject.entity, field);
    return isfinite(number) ? number : absent;
}
/// Held between two limits, of which the lower stands for an absent field.
static inline float wk_look_within(wk_subject subject, wk_look_field name, float low, float high) {
    const double number = wk_look_number(subject, name, low);
    return (float)WK_CLAMP(number, low, high);
}
static inline bool wk_look_is_on(wk_subject subject) {
    return wk_look_number(subject, WK_LOOK_ON, 1) != 0;
}
/// From 0 (off) to 1 (on), as it fades for `fade` seconds after it was `toggled`.
float wk_look_presence(wk_subject subject, double time);
/// "" if it is absent.
static inline const char *wk_look_text(wk_subject subject, wk_look_field name) {
    const char *const *text = wk_look_address(subject, name);
    return text && *text ? *text : "";
}
/// Zero if it is absent.
static inline wk_vec3 wk_look_vector(wk_subject subject, wk_look_field name) {
    const wk_vec3 *vector = wk_look_address(subject, name);
    return vector ? *vector : (wk_vec3){};
}
/// Zero if it is absent.
static inline wk_value wk_look_value(wk_subject subject, wk_look_field name) {
    const wk_field *field = subject.look->fields[name];
    return field ? wk_field_get(subject.entity, field) : (wk_value){.vector = {}};
}
