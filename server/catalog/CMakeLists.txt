wk_module(catalog USES assets entity mod PRIVATE game server_mod)
