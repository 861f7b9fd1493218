-- Writes the C source that gives one side, "server" or "client", its Lua API.

local function write_type(put, defined)
  local item = defined.item
  if item.constants then
    put("static const wk_lua_constant constants_%s[] = {", item.name)
    for _, constant in ipairs(item.constants) do
      put('    {"%s", %s},', constant.name:gsub("^WK_", ""), constant.name)
    end
    put("    {0}};")
    put('static const wk_lua_type %s = {WK_LUA_ENUM, "%s", sizeof(%s), .constants = constants_%s};',
      defined.c, defined.lua, item.name, item.name)
    return
  end
  put("static const wk_lua_member members_%s[] = {", item.name)
  for _, member in ipairs(item.members) do
    put('    {"%s", offsetof(%s, %s), &%s},', member.name, item.name, member.name, member.lua_type.c)
  end
  put("    {0}};")
  put('static const wk_lua_type %s = {WK_LUA_STRUCT, "%s", sizeof(%s), .members = members_%s};',
    defined.c, defined.lua, item.name, item.name)
end

--- Declares and reads a parameter. Returns how the call passes it.
local function write_parameter(put, parameter, index)
  local name, descriptor = parameter.name .. "_", parameter.type.c
  if parameter.is_list then
    put("    size_t %scount;", name)
    put('    const %s *%s = wk_lua_read_list(lua, %d, &%s, "%s", &%scount);',
      parameter.c_type, name, index, descriptor, parameter.name, name)
    return ("%s, %scount"):format(name, name)
  end
  put("    %s %s = %s;", parameter.c_type, name, parameter.c_type == "const char *" and '""' or "{0}")
  if not parameter.is_output then
    put('    wk_lua_read%s(lua, %d, &%s, "%s", &%s);',
      parameter.optional and "_optional" or "", index, descriptor, parameter.name, name)
  end
  return (parameter.by_pointer and "&" or "") .. name
end

local function write_function(put, bound)
  put("static int call_%s(lua_State *lua) {", bound.item.name)
  put("    lua_settop(lua, %d);", #bound.inputs)
  local arguments, index = { bound.host and "wk_lua_host(lua)" or nil }, 0
  for _, parameter in ipairs(bound.parameters) do
    index = index + (parameter.is_output and 0 or 1)
    table.insert(arguments, write_parameter(put, parameter, index))
  end
  local call = ("%s(%s);"):format(bound.item.name, table.concat(arguments, ", "))
  if bound.result then
    put("    %s result = %s", bound.result.c_type, call)
    put("    wk_lua_push(lua, &%s, &result);", bound.result.type.c)
  else
    put("    %s", call)
  end
  for _, output in ipairs(bound.outputs) do put("    wk_lua_push(lua, &%s, &%s_);", output.type.c, output.name) end
  put("    return %d;\n}", #bound.outputs + (bound.result and 1 or 0))
end

local function write_callback(put, bound, index)
  local declared, passed = {}, {}
  for _, parameter in ipairs(bound.parameters) do
    local pattern = parameter.by_pointer and "const %s *%s" or "%s %s"
    table.insert(declared, pattern:format(parameter.c_type, parameter.name))
    table.insert(passed, ("{&%s, %s%s}"):format(parameter.type.c, parameter.by_pointer and "" or "&", parameter.name))
  end
  put("static %s on_%s(%s) {", bound.result and "bool" or "void", bound.name, table.concat(declared, ", "))
  put("    %swk_lua_class_callback(self, %d, (const wk_lua_argument[]){%s, {0}});\n}",
    bound.result and "return " or "", index, table.concat(passed, ", "))
  put("static void install_%s(wk_class *cls) {\n    cls->%s = on_%s;\n}", bound.name, bound.name, bound.name)
end

local function write_table(put, c_type, name, items, describe)
  put("static const %s %s[] = {", c_type, name)
  for _, item in ipairs(items) do put("    %s,", describe(item)) end
  put("    {0}};")
end

return function(api, side, put)
  put('// Generated from the public headers by cmake/sdk/generate.lua.\n#include "binding/binding.h"')
  for _, header in ipairs(api.headers) do put("#include <welkin/%s>", header.name) end
  local functions = {}
  for _, defined in ipairs(api.defined) do write_type(put, defined) end
  for _, bound in ipairs(api.functions) do
    if bound.side == side or bound.side == "both" then
      write_function(put, bound)
      table.insert(functions, bound)
    end
  end
  for index, bound in ipairs(side == "server" and api.callbacks or {}) do write_callback(put, bound, index - 1) end

  write_table(put, "wk_lua_function", "functions", functions, function(bound)
    local method_of = bound.method_of and "&" .. bound.method_of.c or "nullptr"
    return ('{"%s", call_%s, %s}'):format(bound.name, bound.item.name, method_of)
  end)
  write_table(put, "wk_lua_callback", "callbacks", api.callbacks, function(bound)
    return ('{"%s", %s}'):format(bound.name, side == "server" and "install_" .. bound.name or "nullptr")
  end)
  put("static const wk_lua_type *const types[] = {")
  for _, defined in ipairs(api.defined) do put("    &%s,", defined.c) end
  put("    nullptr};")
  put("const wk_lua_api wk_lua_%s_api = {WK_SIDE_%s, functions, callbacks, types};", side, side:upper())
end
