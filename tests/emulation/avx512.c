// SIMDe 0.7 defines this type, which Clang's header has already.
#include <emmintrin.h>
#define __m128bh simde_m128bh_alias // NOLINT(bugprone-reserved-identifier)

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#include <stdlib.h>

/// The real instructions fault where the emulated ones would not.
static void *aligned(const void *address) {
    if ((uintptr_t)address % 64)
        abort();
    return (void *)address;
}
#undef _mm512_load_si512
#undef _mm512_store_si512

// What SIMDe 0.7 lacks or misspells.
#undef _mm512_madd_epi16
#undef _mm512_cvtps_epi32
#undef _mm512_mulhi_epu16
#undef _mm512_i32gather_epi32
#define BY_HALVES(low, high) simde_mm512_inserti64x4(simde_mm512_castsi256_si512(low), high, 1)
#define HALF(value, half) simde_mm512_extracti64x4_epi64((simde__m512i)(value), half)
// NOLINTBEGIN(bugprone-reserved-identifier)
#define __mmask16 simde__mmask16
#define _mm512_cvtps_epi32(a) \
    BY_HALVES(simde_mm256_cvtps_epi32((simde__m256)HALF(a, 0)), simde_mm256_cvtps_epi32((simde__m256)HALF(a, 1)))
#define _mm512_mulhi_epu16(a, b) \
    BY_HALVES(simde_mm256_mulhi_epu16(HALF(a, 0), HALF(b, 0)), simde_mm256_mulhi_epu16(HALF(a, 1), HALF(b, 1)))
#define _mm512_i32gather_epi32(index, table, scale)                      \
    BY_HALVES(simde_mm256_i32gather_epi32(table, HALF(index, 0), scale), \
              simde_mm256_i32gather_epi32(table, HALF(index, 1), scale))
#define _mm512_madd_epi16 simde_mm512_madd_epi16
#define _mm512_load_si512(from) simde_mm512_loadu_si512(aligned(from))
#define _mm512_store_si512(to, value) simde_mm512_storeu_si512(aligned(to), value)
// NOLINTEND(bugprone-reserved-identifier)

#include "render/tiled/kernels/simd_avx512.h"

#include "render/tiled/kernels/kernels.h"

// Since this is defined here, the linker leaves out the library's.
const wk_kernels wk_baseline_kernels = {"tiled avx512, emulated", cull_meshes, draw_tile};
