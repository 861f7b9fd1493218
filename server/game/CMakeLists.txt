wk_module(game)
# Like a mod, it calls the engine but sees only the public headers.
target_link_libraries(game INTERFACE $<LINK_ONLY:wk::sim>)
