file(GLOB sources CONFIGURE_DEPENDS *.c outpost/*.c)
wk_module(game USES outpost SOURCES ${sources})
# Like a mod, it calls the engine but sees only the public headers.
target_link_libraries(game INTERFACE $<LINK_ONLY:wk::sim>)
