add_library(api INTERFACE)
add_library(wk::api ALIAS api)
target_include_directories(api INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(api INTERFACE m)
