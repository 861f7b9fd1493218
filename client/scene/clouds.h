/// Quake's sky texture as a cube: two squares of cloud, the left one with holes, laid on a flattened dome.
#pragma once

#include "assets/image.h"
#include "render/scene.h"

/// The image must be twice as wide as it is high.
wk_texture *wk_clouds_face(const wk_image *layers, wk_sky_face face);
