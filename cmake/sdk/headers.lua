-- Reads the public headers into a list of declarations. It knows only the plain style in which they are written.
local headers = {}

local function trim(text)
  return text:match("^%s*(.-)%s*$")
end

local function one_line(text)
  return trim((text:gsub("%s+", " ")))
end

--- "const wk_use *use" gives { type = "wk_use", name = "use", pointers = 1, const = true }.
local function read_variable(text)
  local before, name = text:match("^(.-)([%w_]+)%s*$")
  if not before then return { type = "?", name = one_line(text), pointers = 0 } end
  local bare, pointers = before:gsub("%*", " ")
  bare = one_line(bare:gsub("%f[%w_]const%f[^%w_]", ""):gsub("%f[%w_]struct%f[^%w_]", ""))
  return { type = bare, name = name, pointers = pointers, const = before:match("^%s*const%s") ~= nil }
end

local function read_signature(result, parameters)
  local signature = { result = read_variable(result .. " result"), parameters = {} }
  for parameter in parameters:gmatch("[^,]+") do
    if trim(parameter) ~= "void" then table.insert(signature.parameters, read_variable(parameter)) end
  end
  return signature
end

local function without_comments(text)
  return (text:gsub("//[^\n]*", ""))
end

--- Splits a body at a separator into { code, doc }, where the doc is the comment above or after it.
local function split_documented(body, separator)
  local parts, code, above = {}, "", ""
  for line in (body .. "\n" .. separator):gmatch("[^\n]+") do
    code = code .. " " .. without_comments(line)
    above = above .. " " .. (line:match("///?<?%s*(.*)") or "")
    if code:find(separator .. "%s*$") and not code:find("%([^)]*$") then
      for part in code:gmatch("[^" .. separator .. "]+") do
        if part:find("%S") then table.insert(parts, { code = one_line(part), doc = one_line(above) }) end
      end
      code, above = "", ""
    end
  end
  return parts
end

local function read_members(body)
  local members = {}
  for _, part in ipairs(split_documented(body, ";")) do
    local result, name, parameters = part.code:match("^(.-)%(%*([%w_]+)%)%s*%((.*)%)$")
    if name then
      table.insert(members, { name = name, callback = read_signature(result, parameters), doc = part.doc })
    else
      local shared_type
      for declarator in part.code:gmatch("[^,]+") do
        local member = read_variable((shared_type or "") .. declarator)
        shared_type, member.doc = shared_type or declarator:match("^(.-)[%*%w_]+%s*$"), part.doc
        table.insert(members, member)
      end
    end
  end
  return members
end

local function read_constants(body)
  local constants = {}
  for _, part in ipairs(split_documented(body, ",")) do
    table.insert(constants, { name = part.code:match("^[%w_]+"), doc = part.doc })
  end
  return constants
end

--- Fills in what kind of declaration the code is. Those of no interest get no `kind`.
local function classify(item)
  local code = item.code
  local head = one_line(without_comments(code):match("^[^{;]*"))
  local result, name, parameters = head:match("^WK_API (.-)([%w_]+)(%b())")
  if not name then result, name, parameters = head:match("^static inline (.-)([%w_]+)(%b())") end
  local body = code:match("^[^{]*{(.*)}")
  if code:find("^#define") then
    item.kind, item.name = "macro", code:match("^#define ([%w_]+)")
    item.code = "#define " .. (code:match("^#define ([%w_]+%b())") or code:match("^#define ([^\n\\]*)"))
  elseif name then
    item.kind, item.name, item.signature = "function", name, read_signature(result, parameters:sub(2, -2))
    item.code = one_line(result .. name .. parameters) .. ";"
  elseif body and head:find("^typedef enum") then
    item.kind, item.name, item.constants = "enum", code:match("}%s*([%w_]+);[^}]*$"), read_constants(body)
  elseif body and head:find("%f[%w]struct%f[%W]") then
    item.kind, item.members = "struct", read_members(body)
    item.name = code:match("}%s*([%w_]+);[^}]*$") or head:match("struct ([%w_]+)")
  end
  return item
end

local function is_complete(code)
  if code:find("^#") then return not code:find("\\\n$") end
  local bare = without_comments(code)
  return select(2, bare:gsub("{", "")) == select(2, bare:gsub("}", "")) and bare:find("[;}]%s*$") ~= nil
end

--- Returns { name, summary, includes, items }. An item has a `doc`, and a `kind`: section, macro, function, enum or
--- struct.
function headers.read(path)
  local header = { name = path:match("[^/]+$"), includes = {}, items = {} }
  local code, doc, remark = "", "", ""
  for line in io.lines(path, "L") do
    if code == "" and line:find("^///") then
      doc = doc .. line:sub(4)
    elseif code == "" and line:find("^//") then
      remark = remark .. (line:find("clang%-format") and "" or line:sub(3))
    elseif code == "" and not line:find("%S") then
      if remark ~= "" then table.insert(header.items, { kind = "section", doc = one_line(remark) }) end
      doc, remark = "", ""
    else
      code = code .. line
    end
    if code ~= "" and is_complete(code) then
      local item = classify { code = trim(code), doc = one_line(doc .. remark), header = header.name }
      if code:find("^#pragma once") then header.summary = item.doc end
      table.insert(header.includes, code:match("^#include <welkin/(.-)>"))
      if item.kind then table.insert(header.items, item) end
      code, doc, remark = "", "", ""
    end
  end
  return header
end

return headers
