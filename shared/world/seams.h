/// Turning polygons into triangles that meet corner to corner, so that no crack opens between them when drawn.
#pragma once

#include "world/visible.h"

/// Sets the points and triangles of one face for each part. A part too small to draw gets no triangles.
void wk_sew_faces(const wk_visible_part *parts, size_t count, wk_face *faces, wk_arena *memory);
