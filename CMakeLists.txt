cmake_minimum_required(VERSION 4.4)
file(STRINGS shared/include/welkin/core.h version_line REGEX "define WK_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(Welkin VERSION ${version} LANGUAGES C DESCRIPTION "A client-server mod framework with a software renderer")

option(WELKIN_CLIENT "Build the client; without it nothing needs SDL" ON)
option(WELKIN_TESTS "Build the tests and benchmarks" ON)
option(WELKIN_STRICT "Make warnings errors" OFF)
option(WELKIN_FUZZ "Build the fuzz targets with libFuzzer (needs clang)" OFF)
set(WELKIN_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

include(GNUInstallDirs)
include(cmake/Compiler.cmake)
include(cmake/Libraries.cmake)
include(cmake/Modules.cmake)

wk_add_folders(shared)
add_subdirectory(server)
if(WELKIN_CLIENT)
  add_subdirectory(client)
endif()
wk_add_folders(cmake)
wk_add_folders(mods)

# The build tree has the layout of an install, so the programs find the stock files in one way.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/welkin)
foreach(folder maps mods fgd)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/welkin/${folder} SYMBOLIC)
endforeach()

if(WELKIN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
