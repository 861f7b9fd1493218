file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
wk_module(convert USES assets PRIVATE assimp cglm jansson jpeg meshoptimizer png script sodium stb zlib SOURCES ${sources})

wk_program(welkin-convert SOURCES main.c USES convert mod)
if(WELKIN_SANITIZE)
  # Sanitizers reserve terabytes of address space and read /proc.
  target_compile_definitions(welkin-convert PRIVATE WK_UNCONFINED)
endif()
