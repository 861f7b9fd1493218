# The renderer's sameness test again, with the AVX-512 kernels emulated in place of the baseline ones, so that their
# source is tested on processors that cannot run them.
if(WELKIN_CLIENT AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(unit ${PROJECT_SOURCE_DIR}/tests/unit/render)
  wk_test_program(render_avx512_test ${unit}/sameness_test.c ${unit}/props.c ${CMAKE_CURRENT_SOURCE_DIR}/avx512.c)
  set_property(SOURCE avx512.c PROPERTY COMPILE_OPTIONS -O1 -fwrapv -Wno-psabi -fno-sanitize=all)
  wk_link(render_avx512_test PRIVATE support)
  wk_test(render_avx512_test render_avx512_test)
endif()
