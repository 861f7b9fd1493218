/// Keys that Half-Life's and Quake's editors write on stock classes, and that do nothing here.
#pragma once

#include "entity/classes.h"

typedef enum {
    WK_NOT_FOREIGN,
    WK_FOREIGN_DETAIL, ///< The map plays and looks much the same without it
    WK_FOREIGN_EFFECT, ///< A mapper who sets it will miss it
} wk_foreign_key;

wk_foreign_key wk_foreign_key_of(const wk_class_info *info, const char *key);
