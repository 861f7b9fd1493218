/// Judging and reading a map's keys: the same for loading a map and for checking one.
#pragma once

#include "entity/classes.h"
#include "world/map.h"

typedef enum {
    WK_KEY_FINE,     ///< Read, or meant for an editor or compiler
    WK_KEY_UNKNOWN,  ///< Ignored
    WK_KEY_DOUBTFUL, ///< The field has the nearest value that fits, or keeps its default
    WK_KEY_FATAL,    ///< The map must not load
} wk_key_verdict;

/// Whether maps can set the field, which may be nullptr.
bool wk_is_map_key(const wk_field *field);
/// Sets a field of the entity, which needs no world, from one of `source`'s pairs. Entity references are left alone.
/// Unless the key is fine, `finding` says what is wrong.
wk_key_verdict wk_read_map_key(wk_entity *entity, const wk_map_entity *source, const wk_map_pair *pair,
                               wk_strings *strings, wk_where where, wk_error *finding);
/// Fills `finding` with the complaint about a class name, and the nearest name if one is close.
void wk_describe_unknown_class(const wk_classes *classes, const char *name, wk_where where, wk_error *finding);
/// The class whose name is closest to a misspelt one, or nullptr.
const char *wk_nearest_class(const wk_classes *classes, const char *name);
