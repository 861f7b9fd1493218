file(GLOB sources CONFIGURE_DEPENDS *.c tiled/*.c to_fixed/*.c)
set(kernels tiled/kernels/baseline.c)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND kernels tiled/kernels/sse4.c tiled/kernels/avx2.c tiled/kernels/avx512.c)
  set_property(SOURCE tiled/kernels/sse4.c PROPERTY COMPILE_OPTIONS -msse4.2 -mpopcnt)
  set_property(SOURCE tiled/kernels/avx2.c PROPERTY COMPILE_OPTIONS -mavx2 -mbmi -mbmi2 -mpopcnt -mprfchw)
  set_property(SOURCE tiled/kernels/avx512.c
               PROPERTY COMPILE_OPTIONS -mavx512f -mavx512bw -mavx512dq -mavx512vl -mbmi -mbmi2 -mpopcnt -mprfchw)
endif()
# Lanes that hold nothing of use are worked on like the rest, and may overflow.
set_property(SOURCE ${kernels} APPEND PROPERTY COMPILE_OPTIONS -fwrapv)

add_subdirectory(fixed)
wk_module(render SOURCES ${sources} ${kernels} USES base PRIVATE fixed meshoptimizer)
