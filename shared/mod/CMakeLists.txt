wk_module(mod USES base)
target_link_libraries(mod PRIVATE ${CMAKE_DL_LIBS})
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR} OUTPUT_VARIABLE libraries)
target_compile_definitions(mod PRIVATE WK_LIBRARIES_FROM_PROGRAMS="${libraries}")
