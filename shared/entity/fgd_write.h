/// Describing classes to level editors.
#pragma once

#include "entity/classes.h"

typedef enum {
    WK_FGD_TRENCHBROOM,
    WK_FGD_HAMMER, ///< Also J.A.C.K.
} wk_fgd_dialect;

/// Whether mappers can place the class: it is not internal, and no later class has taken its place.
bool wk_class_is_placeable(const wk_classes *classes, const wk_class_info *info);
/// Appends the FGD of every placeable class.
void wk_fgd_write(const wk_classes *classes, wk_fgd_dialect dialect, wk_buffer *out);
