/// Describing classes to level editors.
#pragma once

#include "base/files.h"
#include "entity/classes.h"

typedef enum {
    WK_FGD_TRENCHBROOM,
    WK_FGD_HAMMER, ///< Also J.A.C.K.
} wk_fgd_dialect;

/// Whether mappers can place the class: it is not internal, and no later class has taken its place.
bool wk_class_is_placeable(const wk_classes *classes, const wk_class_info *info);
/// Appends the FGD of every placeable class.
void wk_fgd_write(const wk_classes *classes, wk_fgd_dialect dialect, wk_buffer *out);
/// The same for TrenchBroom, which is told to show MODEL.obj in place of each of these models.
void wk_fgd_write_with_stand_ins(const wk_classes *classes, wk_names models, wk_buffer *out);
