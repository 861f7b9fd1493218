wk_module(server_mod USES base mod PRIVATE binding sim)
wk_lua_api(server_mod server)
