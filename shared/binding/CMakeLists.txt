wk_module(binding USES base entity mod script)
# Reading a field is three tiny calls into the Lua library, where a second jump for each shows.
target_compile_options(binding PRIVATE -fno-plt)

find_program(WELKIN_LUA NAMES lua5.4 lua54 lua REQUIRED)

# Runs the generator over the public headers. Its products are server, client, annotations and reference.
function(wk_from_headers product output)
  file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shared/include/welkin/*.h)
  file(GLOB scripts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cmake/sdk/*.lua)
  add_custom_command(OUTPUT ${output} DEPENDS ${headers} ${scripts} VERBATIM
                     COMMAND ${WELKIN_LUA} ${PROJECT_SOURCE_DIR}/cmake/sdk/generate.lua ${product} ${output} ${headers})
endfunction()

# Gives a module the Lua bindings of one side.
function(wk_lua_api module side)
  wk_from_headers(${side} ${CMAKE_CURRENT_BINARY_DIR}/lua_api.c)
  target_sources(${module} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/lua_api.c)
endfunction()
