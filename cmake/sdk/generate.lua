-- Usage: lua generate.lua server|client|annotations|reference OUTPUT HEADER...
-- The public headers are the one description of the API; this derives the rest from them.
local folder = arg[0]:match("^(.*)/") or "."
package.path = folder .. "/?.lua"

local product, output = arg[1], arg[2]
local lua_only = assert(io.open(folder .. "/lua_only.lua")):read("a")

-- Each header comes after those that it includes.
local unread, headers = {}, {}
local function add(name)
  local header = unread[name]
  unread[name] = nil
  if not header then return end
  for _, included in ipairs(header.includes) do add(included) end
  table.insert(headers, header)
end
for index = 3, #arg do
  local header = require("headers").read(arg[index])
  unread[header.name] = header
end
add("server.h")
for index = 3, #arg do add(arg[index]:match("[^/]+$")) end
local api = require("model").build(headers, lua_only)

local lines = {}
local function put(format, ...)
  table.insert(lines, format:format(...))
end
if product == "server" or product == "client" then
  require("bindings")(api, product, put)
else
  require(product)(api, lua_only, put)
end

local file <close> = assert(io.open(output, "w"))
assert(file:write((table.concat(lines, "\n"):gsub("%s*$", "")), "\n"))
