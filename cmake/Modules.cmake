add_custom_target(programs)

# Adds each folder in `parent` that has a CMakeLists.txt.
function(wk_add_folders parent)
  file(GLOB lists CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${parent}/*/CMakeLists.txt)
  # Tools come last, since they use whatever the others define.
  set(last ${lists})
  list(FILTER last INCLUDE REGEX "/tools/CMakeLists.txt$")
  list(FILTER lists EXCLUDE REGEX "/tools/CMakeLists.txt$")
  foreach(list ${lists} ${last})
    cmake_path(GET list PARENT_PATH folder)
    cmake_path(NORMAL_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# Links modules by their names, and libraries by their names in Libraries.cmake.
function(wk_link target scope)
  foreach(name ${ARGN})
    if(TARGET PkgConfig::${name})
      target_link_libraries(${target} ${scope} PkgConfig::${name})
    else()
      target_link_libraries(${target} ${scope} wk::${name})
    endif()
  endforeach()
endfunction()

# wk_module(NAME [USES ...] [PRIVATE ...] [SOURCES ...])
#
# Makes the current folder's .c files, or SOURCES, into the library NAME. Its headers are included as "NAME/file.h",
# and only by what links it, so an include against the architecture fails the build. What is under PRIVATE is not
# passed on to those who use the module.
function(wk_module name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "USES;PRIVATE;SOURCES")
  if(NOT ARG_SOURCES)
    file(GLOB ARG_SOURCES CONFIGURE_DEPENDS *.c)
  endif()
  set(headers ${PROJECT_BINARY_DIR}/modules/${name})
  file(MAKE_DIRECTORY ${headers})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${headers}/${name} SYMBOLIC)
  if(ARG_SOURCES)
    add_library(${name} STATIC ${ARG_SOURCES})
    set(scope PUBLIC)
    wk_link(${name} PRIVATE ${ARG_PRIVATE})
  else()
    add_library(${name} INTERFACE)
    set(scope INTERFACE)
  endif()
  add_library(wk::${name} ALIAS ${name})
  set_property(GLOBAL APPEND PROPERTY WK_MODULES ${name})
  target_include_directories(${name} ${scope} ${headers})
  wk_link(${name} ${scope} api ${ARG_USES})
endfunction()

# wk_program(NAME [EXPORTS_API] SOURCES ... USES ...)
#
# A program in bin/. With EXPORTS_API it keeps and exports, for C mods to call, every WK_API function of the modules
# that it links.
function(wk_program name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "EXPORTS_API" "" "SOURCES;USES")
  add_executable(${name} ${ARG_SOURCES})
  wk_link(${name} PRIVATE ${ARG_USES})
  add_dependencies(programs ${name})
  if(ARG_EXPORTS_API)
    set_target_properties(${name} PROPERTIES ENABLE_EXPORTS ON)
    wk_keep_api(${name})
  endif()
endfunction()

# The linker takes from a static library only what is asked for, so ask for each public function.
function(wk_keep_api target)
  file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shared/include/welkin/*.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  foreach(header ${headers})
    file(READ ${header} text)
    string(REGEX MATCHALL "\nWK_API [^(;]+\\(" declarations "${text}")
    list(TRANSFORM declarations REPLACE ".*[ *\n](wk_[a-z0-9_]+)\\($" "-Wl,-u,\\1")
    target_link_options(${target} PRIVATE ${declarations})
  endforeach()
endfunction()
