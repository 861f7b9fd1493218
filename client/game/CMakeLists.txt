file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
wk_module(hud USES outpost SOURCES ${sources})
