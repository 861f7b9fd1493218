-- Decides what of the C API exists in Lua, and under which names and types.
local model = {}

-- `c` names a descriptor in binding/values.h; `lua` is the type in annotations.
local function plain(c, lua)
  return { c = "wk_lua_" .. c, lua = lua }
end

local PLAIN = {
  bool = plain("bool", "boolean"),
  int = plain("int", "integer"),
  int32_t = plain("int", "integer"),
  unsigned = plain("unsigned", "integer"),
  uint32_t = plain("unsigned", "integer"),
  size_t = plain("size", "integer"),
  float = plain("float", "number"),
  double = plain("double", "number"),
  wk_vec3 = plain("vec3", "wk.Vec3"),
  wk_angles = plain("angles", "wk.Angles"),
  wk_color = plain("color", "wk.Color"),
  wk_id = plain("id", "wk.Entity?"),
  wk_entities = plain("entities", "wk.Entity[]"),
}
local STRING, ENTITY = plain("string", "string"), plain("entity", "wk.Entity")
local OPTIONS = { wk_use = true } -- With the styles, these structs may be left out.
local HOSTS = { wk_world = "server", wk_client = "client" }
local HEADER_SIDES = { ["math.h"] = "both", ["entity.h"] = "both", ["server.h"] = "server", ["client.h"] = "client" }
-- Lua manages strings itself, and the others are written by hand because they take a message's struct.
local NOT_GENERATED = { wk_string = true, wk_send = true, wk_send_to_server = true }

local function lua_type_name(name)
  return "wk." .. name:gsub("^wk", ""):gsub("_(%w)", string.upper)
end

local function value_type(types, variable)
  if variable.pointers == 0 then return types[variable.type] end
  if variable.pointers == 1 and variable.type == "char" and variable.const then return STRING end
  return variable.pointers == 1 and variable.type == "wk_entity" and ENTITY or nil
end

local function define_type(api, item)
  local defined = { c = "type_" .. item.name, lua = lua_type_name(item.name), item = item }
  for _, member in ipairs(item.members or {}) do
    member.lua_type = not member.callback and value_type(api.types, member)
    if not member.lua_type then return end
  end
  api.types[item.name], item.lua_type = defined, defined
  table.insert(api.defined, defined)
end

--- Whether a sentence about this parameter allows nullptr.
local function may_be_null(doc, parameter, is_last)
  if parameter.name == "self" or parameter.type ~= STRING and parameter.type ~= ENTITY then return false end
  for sentence in doc:gmatch("[^.]+") do
    local about_it = sentence:find("`" .. parameter.name .. "`", 1, true)
      or is_last and (sentence:find("^ May be") or sentence:find("^ nullptr"))
    if about_it and sentence:find("nullptr") or is_last and sentence:find('nullptr or ""') then return true end
  end
  return false
end

local function bind_parameter(types, parameter, following)
  local bound = { name = parameter.name, c_type = parameter.type, type = value_type(types, parameter) }
  if not bound.type and parameter.pointers == 1 then
    bound.type, bound.by_pointer, bound.is_output = types[parameter.type], true, not parameter.const
    bound.is_list = parameter.const and following and following.type == "size_t" and following.name:find("count")
  elseif parameter.pointers == 1 then
    bound.c_type = (parameter.const and "const " or "") .. parameter.type .. " *"
  end
  return bound.type and not (bound.is_list and bound.is_output) and bound or nil
end

--- Returns { host, inputs, outputs, parameters, result }, or nil if Lua cannot express it.
local function bind_signature(types, signature, doc)
  local bound, list = { parameters = {}, inputs = {}, outputs = {} }, signature.parameters
  bound.host = list[1] and HOSTS[list[1].type]
  local index = bound.host and 2 or 1
  while list[index] do
    local parameter = bind_parameter(types, list[index], list[index + 1])
    if not parameter then return nil end
    local is_options = not parameter.is_list and OPTIONS[parameter.c_type] or parameter.c_type:find("_style$")
    parameter.optional = is_options or parameter.name == "delay" or may_be_null(doc, parameter, index == #list)
    table.insert(bound.parameters, parameter)
    table.insert(parameter.is_output and bound.outputs or bound.inputs, parameter)
    index = index + (parameter.is_list and 2 or 1)
  end
  local result = signature.result
  if result.type == "void" and result.pointers == 0 then return bound end
  bound.result = bind_parameter(types, result)
  return bound.result and not bound.result.by_pointer and bound or nil
end

local function bind_function(api, item, lua_only)
  local bound = not NOT_GENERATED[item.name] and bind_signature(api.types, item.signature, item.doc)
  if not bound then return end
  local first = bound.inputs[1]
  bound.side = bound.host or HEADER_SIDES[item.header] or first and first.type == ENTITY and "server"
  if not bound.side then return end
  local short = item.name:match("^wk_client_(.*)")
  local is_taken = short and lua_only:find("%swk%." .. short .. "[(, ]")
  bound.name = not is_taken and short or item.name:gsub("^wk_", "")
  bound.method_of = not bound.host and first and (first.type == ENTITY or first.type == PLAIN.wk_vec3) and first.type
  bound.item, item.lua = item, bound
  table.insert(api.functions, bound)
end

local function bind_callbacks(api, item)
  for _, member in ipairs(item.members) do
    local bound = member.callback and bind_signature(api.types, member.callback, member.doc)
    if bound and #bound.outputs == 0 then
      bound.name, bound.member = member.name, member
      table.insert(api.callbacks, bound)
    end
  end
end

--- Returns { headers, types, defined, functions, callbacks, structs }. The headers must be in order of dependence.
function model.build(headers, lua_only)
  local api = { headers = headers, defined = {}, functions = {}, callbacks = {}, structs = {} }
  api.types = setmetatable({}, { __index = PLAIN })
  for _, header in ipairs(headers) do
    for _, item in ipairs(header.items) do
      if item.kind == "struct" then api.structs[item.name] = item end
      if (item.kind == "struct" or item.kind == "enum") and not PLAIN[item.name] then define_type(api, item) end
      if item.kind == "function" then bind_function(api, item, lua_only) end
    end
  end
  bind_callbacks(api, api.structs.wk_class)
  for _, member in ipairs(api.structs.wk_entity.members) do
    member.lua_type = value_type(api.types, member)
  end
  return api
end

model.ENTITY = ENTITY
return model
