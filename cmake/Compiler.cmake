include(${CMAKE_CURRENT_LIST_DIR}/sdk/WelkinCompiler.cmake)

set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(NOT CMAKE_BUILD_TYPE)
  if(WELKIN_SANITIZE)
    add_compile_options(-O1 -g1)
  else()
    add_compile_options(-O2 -g1)
  endif()
endif()

add_compile_definitions(_GNU_SOURCE WK_ENGINE)
# Without fused multiply-adds every instruction set gives the same frames, and prediction agrees with the server.
add_compile_options(-ffp-contract=off -fno-math-errno -fstack-protector-strong)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wundef -Wformat
                    -Wformat-security -Wwrite-strings -Wfloat-conversion -Wno-missing-field-initializers)
add_compile_options($<$<C_COMPILER_ID:GNU>:-Wno-format-truncation>)
# Structs and unions are hashed, compared and sent as bytes, so an initialiser must clear all of them, as Clang's does.
add_compile_options($<$<C_COMPILER_ID:GNU>:-fzero-init-padding-bits=all>)
add_link_options(-Wl,--as-needed,-z,relro,-z,now)
if(WELKIN_STRICT)
  add_compile_options(-Werror)
endif()

if(WELKIN_SANITIZE)
  add_compile_options(-fsanitize=${WELKIN_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${WELKIN_SANITIZE})
endif()
if(WELKIN_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
