/// The stock building, for the classes that extend it.
#pragma once

#include <welkin/welkin.h>

typedef struct {
    const char *sprite;
    wk_vec3 footprint;
    float progress, shadow;
    int kind;
} wk_building;

/// nullptr if the entity is not a building.
wk_building *wk_building_of(const wk_entity *entity);
