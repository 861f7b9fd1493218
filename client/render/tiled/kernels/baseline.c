#include "render/tiled/kernels/simd_baseline.h"

#include "render/tiled/kernels/kernels.h"

const wk_kernels wk_baseline_kernels = {"tiled baseline", cull_meshes, draw_tile};
