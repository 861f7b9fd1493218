wk_module(client_mod USES base mod PRIVATE app binding)
wk_lua_api(client_mod client)
