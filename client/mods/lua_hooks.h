/// Runs the client hooks and handlers that Lua scripts declare.
#pragma once

#include "binding/binding.h"

#include <welkin/client.h>

extern const wk_lua_side wk_lua_client_side;

/// One part that stands for all of the scripts' hooks.
wk_client_hooks wk_lua_client_hooks(wk_binding *binding);
