/// The entity reference for mappers and modders.
#pragma once

#include "entity/classes.h"

/// Appends every class and message as Markdown.
void wk_reference_write(const wk_classes *classes, wk_buffer *out);
