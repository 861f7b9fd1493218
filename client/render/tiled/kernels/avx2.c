#include "render/tiled/kernels/simd_avx2.h"

#include "render/tiled/kernels/kernels.h"

const wk_kernels wk_avx2_kernels = {"tiled avx2", cull_meshes, draw_tile};
