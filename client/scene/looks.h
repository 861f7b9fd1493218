/// Finds the fields that drive drawing but are not built in, once a frame for each class.
#pragma once

#include "base/memory.h"
#include "entity/classes.h"

typedef enum {
    WK_LOOK_SKYSET,
    WK_LOOK_ON,
    WK_LOOK_DISTANCE,
    WK_LOOK_SPRITE,
    WK_LOOK_FOOTPRINT,
    WK_LOOK_FIELDS,
} wk_look_field;

/// What a class is drawn as.
typedef enum { WK_ROLE_MODEL, WK_ROLE_SKY } wk_role;

typedef struct {
    uint64_t frame;
    wk_role role;
    const wk_field *fields[WK_LOOK_FIELDS]; ///< NULL where the class has none of that name and type.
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

static inline double wk_look_number(wk_subject subject, wk_look_field name, double absent) {
    const wk_field *field = subject.look->fields[name];
    return field ? wk_field_number(subject.entity, field) : absent;
}
/// "" if it is absent.
static inline const char *wk_look_text(wk_subject subject, wk_look_field name) {
    const wk_field *field = subject.look->fields[name];
    return field ? wk_field_get(subject.entity, field).string : "";
}
/// Zero if it is absent.
static inline wk_value wk_look_value(wk_subject subject, wk_look_field name) {
    const wk_field *field = subject.look->fields[name];
    return field ? wk_field_get(subject.entity, field) : (wk_value){.vector = {0}};
}
