# Each packaged library becomes the target PkgConfig::<name>.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

function(wk_library name package)
  pkg_check_modules(${name} REQUIRED QUIET IMPORTED_TARGET GLOBAL ${package})
endfunction()

wk_library(assimp assimp)
wk_library(enet libenet)
wk_library(inih inih)
wk_library(jansson jansson)
wk_library(jpeg libturbojpeg)
wk_library(png libpng)
wk_library(sodium libsodium)
wk_library(stb stb)
wk_library(xxhash libxxhash)
wk_library(zlib zlib)
wk_library(cglm cglm)
pkg_search_module(lua REQUIRED QUIET IMPORTED_TARGET GLOBAL lua5.4 lua-5.4 lua54 lua>=5.4)

# meshoptimizer has no pkg-config file, and its CMake package wants C++ enabled.
find_library(MESHOPTIMIZER_LIBRARY meshoptimizer REQUIRED)
add_library(PkgConfig::meshoptimizer UNKNOWN IMPORTED GLOBAL)
set_target_properties(PkgConfig::meshoptimizer PROPERTIES IMPORTED_LOCATION ${MESHOPTIMIZER_LIBRARY})

if(WELKIN_CLIENT)
  wk_library(sdl sdl2)
  wk_library(sdl_mixer SDL2_mixer)
  wk_library(sdl_ttf SDL2_ttf)
endif()
if(WELKIN_TESTS)
  wk_library(cmocka cmocka)
endif()
