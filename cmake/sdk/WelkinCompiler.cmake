# Included by Welkin's own build and by its package, since the public headers are C23.
set(welkin_oldest_GNU 16)
set(welkin_oldest_Clang 22)
if(CMAKE_C_COMPILER_VERSION VERSION_LESS "${welkin_oldest_${CMAKE_C_COMPILER_ID}}")
  message(FATAL_ERROR "Welkin needs GCC ${welkin_oldest_GNU} or Clang ${welkin_oldest_Clang}, and ${CMAKE_C_COMPILER} is "
                      "version ${CMAKE_C_COMPILER_VERSION}. Set CC to a newer one, and delete ${CMAKE_BINARY_DIR}.")
endif()
