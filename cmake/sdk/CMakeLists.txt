# What mods are built and edited with. The build tree gets the same files, in the same places, as an install.
include(CMakePackageConfigHelpers)

cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR} OUTPUT_VARIABLE from_programs)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR} OUTPUT_VARIABLE headers)
cmake_path(SET built NORMALIZE ${PROJECT_BINARY_DIR}/bin/${from_programs})

file(MAKE_DIRECTORY ${built}/welkin/mods ${built}/${headers} ${PROJECT_BINARY_DIR}/share/welkin/sdk)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/shared/include/welkin ${built}/${headers}/welkin SYMBOLIC)
configure_file(WelkinConfig.cmake.in ${built}/cmake/Welkin/WelkinConfig.cmake @ONLY)
configure_file(WelkinCompiler.cmake ${built}/cmake/Welkin/WelkinCompiler.cmake COPYONLY)
configure_file(welkin.pc.in ${built}/pkgconfig/welkin.pc @ONLY)
write_basic_package_version_file(${built}/cmake/Welkin/WelkinConfigVersion.cmake COMPATIBILITY SameMinorVersion)

set(annotations ${PROJECT_BINARY_DIR}/share/welkin/sdk/welkin.lua)
wk_from_headers(annotations ${annotations})
add_custom_target(annotations ALL DEPENDS ${annotations})
add_dependencies(programs annotations)

set(reference ${CMAKE_CURRENT_BINARY_DIR}/api.md)
wk_from_headers(reference ${reference})
add_custom_target(reference ALL DEPENDS ${reference})
add_custom_target(api-reference COMMAND ${CMAKE_COMMAND} -E copy ${reference} ${PROJECT_SOURCE_DIR}/docs/api.md VERBATIM)
add_dependencies(api-reference reference)

# The stock C mods find this package as any other mod would, but their libraries go where the engine looks.
set(Welkin_DIR ${built}/cmake/Welkin CACHE INTERNAL "")
set(WELKIN_STOCK_MODS ${built}/welkin/mods CACHE INTERNAL "")

install(DIRECTORY ${built}/cmake ${built}/pkgconfig DESTINATION ${CMAKE_INSTALL_LIBDIR} COMPONENT client)
install(FILES ${annotations} DESTINATION share/welkin/sdk COMPONENT client)
