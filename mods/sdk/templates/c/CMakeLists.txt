cmake_minimum_required(VERSION 4.4)
project(@NAME@_mod C)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(Welkin REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.c)
welkin_add_mod(@NAME@_mod ${sources})
target_compile_options(@NAME@_mod PRIVATE -Wall)
