#include "render/tiled/kernels/simd_baseline.h"

#include "render/tiled/kernels/kernels.h"

const wk_kernels wk_sse4_kernels = {"tiled sse4", cull_meshes, draw_tile};
