-- Writes docs/api.md: every public declaration, with its Lua form where it has one.
local model = require "model"

local PREFACE = [[
# API reference

Generated from the public headers; after changing one, run `cmake --build build --target api-reference`.
[Mods](mods.md) explains how the parts fit together.

C and Lua have the same API. Each function gives its Lua form, which needs no world or client, and `WK_NAME` is
`wk.NAME`. A function whose first parameter is an entity or a vector is also its method. A struct is a table, by
name or in order, whose missing members are zero; nullptr is nil; an entity stands for its id. Parameters in brackets
may be left out. What [only Lua has](#only-in-lua) is at the end.
]]

local function lua_form(bound)
  local names = {}
  for index = bound.method_of == model.ENTITY and 2 or 1, #bound.inputs do
    local parameter = bound.inputs[index]
    table.insert(names, (parameter.optional and "[%s]" or "%s"):format(parameter.name))
  end
  local owner = bound.method_of == model.ENTITY and bound.inputs[1].name .. ":" or "wk."
  return ("%s%s(%s)"):format(owner, bound.name, table.concat(names, ", "))
end

local function write_item(put, item)
  if item.kind == "section" then
    local title, rest = item.doc:match("^([^.]+)%.?%s*(.*)")
    put("### %s\n%s", title, rest ~= "" and "\n" .. rest .. "\n" or "")
  elseif item.name ~= "WK_API" and (item.kind ~= "macro" or item.doc ~= "" or item.code:find("%)$")) then
    put("#### `%s`\n\n```c\n%s\n```\n", item.name, item.code)
    local lua = item.lua and ("Lua: `%s`."):format(lua_form(item.lua))
    if lua or item.doc ~= "" then put("%s%s%s\n", item.doc, lua and item.doc ~= "" and " " or "", lua or "") end
  end
end

--- Each annotated function or class of lua_only.lua.
local function write_lua_only(put, source)
  put("## Only in Lua\n")
  for block in (source .. "\n"):gmatch("(.-)\n\n") do
    local title = block:match("\nfunction ([^\n]-) end") or block:match("%-%-%-@class ([%w.]+)")
    if title then put("#### `%s`\n", title) end
    local text, rows = {}, {}
    for line in block:gmatch("[^\n]+") do
      local name, type_name, doc = line:match("^%-%-%-@[fp]%w+ (%S+) (%S+) ?(.*)")
      if name then table.insert(rows, ("| `%s` | `%s` | %s |"):format(name, type_name:gsub("|", "\\|"), doc)) end
      table.insert(text, line:match("^%-%-%- (.*)"))
    end
    if title and #text > 0 then put("%s\n", table.concat(text, "\n")) end
    if title and #rows > 0 then put("| Name | Type | |\n| --- | --- | --- |\n%s\n", table.concat(rows, "\n")) end
  end
end

return function(api, lua_only, put)
  put("%s", PREFACE)
  for _, header in ipairs(api.headers) do
    put("## `<welkin/%s>`\n\n%s\n", header.name, header.summary or "")
    for _, item in ipairs(header.items) do write_item(put, item) end
  end
  write_lua_only(put, lua_only)
end
