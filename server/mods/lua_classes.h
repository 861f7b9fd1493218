/// Runs the classes that Lua scripts declare.
#pragma once

#include "binding/binding.h"

extern const wk_lua_side wk_lua_server_side;

/// Points the declared classes' callbacks, messages and commands at the scripts.
/// Returns the classes, then nullptr, for the caller to free.
const wk_class **wk_lua_install_classes(wk_binding *binding);
/// Warns of each `wk.on` that can never be called in this world.
void wk_lua_check_handlers(const wk_binding *binding, const wk_world *world);
