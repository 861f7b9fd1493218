#include <immintrin.h>

#include "render/tiled/kernels/simd_avx512.h"

#include "render/tiled/kernels/kernels.h"

const wk_kernels wk_avx512_kernels = {"tiled avx512", cull_meshes, draw_tile};
