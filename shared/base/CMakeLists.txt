wk_module(base USES jansson PRIVATE inih sodium xxhash)
target_link_libraries(base PUBLIC Threads::Threads)
