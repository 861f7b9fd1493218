std = "lua54"
read_globals = { "wk", "m3d" }

files["mods/*/tests"] = { read_globals = { "test", "assert_equal" } }
files["mods/sdk/testing.lua"] = { globals = { "test", "assert_equal" } }
-- Annotations declare what they describe, and use none of it.
files["cmake/sdk/lua_only.lua"] = { globals = { "wk" }, ignore = { "21.", "241" } }
