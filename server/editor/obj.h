/// Writing a textured OBJ file for an editor to show.
#pragma once

#include "assets/image.h"
#include "base/bytes.h"

#include <welkin/math.h>

/// Appends a position, as the file must have it for the editor to turn it back.
void wk_obj_print_position(wk_buffer *mesh, wk_vec3 position);
/// Writes `stem`.obj from the mesh's lines, and `stem`.obj.mtl and `stem`.obj.png beside it.
bool wk_obj_write(const char *stem, const wk_buffer *mesh, const wk_image *texture, wk_error *err);
