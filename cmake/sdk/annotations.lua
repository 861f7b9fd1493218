-- Writes the LuaLS annotations. What has no counterpart in the headers comes from lua_only.lua.
local model = require "model"

--- A header's comment in Lua's words.
local function translate(doc)
  return (doc:gsub("nullptr", "nil"):gsub("`wk_client_", "`wk."):gsub("`[wW][kK]_", "`wk."):gsub("%->", "."))
end

local function parameter_names(inputs, first)
  local names = {}
  for index = first, #inputs do table.insert(names, inputs[index].name) end
  return table.concat(names, ", ")
end

local function input_type(parameter)
  local lua = parameter.type.lua
  local as_table = lua == "wk.Vec3" or lua == "wk.Angles" or lua == "wk.Color"
  return (as_table and "(" .. lua .. "|number[])" or lua) .. (parameter.is_list and "[]" or "")
end

local function write_function(put, bound, doc, owner, first)
  if doc ~= "" then put("--- %s", translate(doc)) end
  for index = first, #bound.inputs do
    local parameter = bound.inputs[index]
    put("---@param %s%s %s", parameter.name, parameter.optional and "?" or "", input_type(parameter))
  end
  if bound.result then
    local may_be_nil = doc:find("nullptr") and bound.result.type == model.ENTITY
    put("---@return %s%s", bound.result.type.lua, may_be_nil and "?" or "")
  end
  for _, output in ipairs(bound.outputs) do put("---@return %s %s", output.type.lua, output.name) end
  put("function %s%s(%s) end\n", owner, bound.name, parameter_names(bound.inputs, first))
end

local function write_fields(put, members, mark)
  for _, member in ipairs(members) do
    if member.lua_type and member.name ~= "id" then
      put("---@field %s%s %s %s", member.name, mark, member.lua_type.lua, translate(member.doc))
    end
  end
end

local function write_type(put, defined)
  local item = defined.item
  put("--- %s", translate(item.doc))
  if item.members then
    put("---@class %s", defined.lua)
    write_fields(put, item.members, "?")
  else
    put("---@alias %s integer\n", defined.lua)
    for _, constant in ipairs(item.constants) do
      put("---@type %s %s\nwk.%s = nil", defined.lua, translate(constant.doc), constant.name:gsub("^WK_", ""))
    end
  end
  put("")
end

return function(api, lua_only, put)
  put("%s\n-- The rest is generated from the public C headers.\n", lua_only)
  put("---@class wk.BuiltInFields")
  write_fields(put, api.structs.wk_entity.members, "")
  put("")
  for _, defined in ipairs(api.defined) do write_type(put, defined) end
  for _, bound in ipairs(api.callbacks) do write_function(put, bound, bound.member.doc, "Class:", 2) end
  for _, bound in ipairs(api.functions) do
    local doc = (bound.side == "both" and "" or "(" .. bound.side .. ") ") .. bound.item.doc
    write_function(put, bound, doc, "wk.", 1)
    if bound.method_of then
      write_function(put, bound, doc, bound.method_of == model.ENTITY and "Entity:" or "Vec3:", 2)
    end
  end
end
