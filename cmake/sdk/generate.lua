-- Usage: lua generate.lua server|client|annotations|reference OUTPUT HEADER...
-- The public headers are the one description of the API; this derives the rest from them.
local folder = arg[0]:match("^(.*)/") or "."
package.path = folder .. "/?.lua"

local product, output = arg[1], arg[2]
local paths = table.move(arg, 3, #arg, 1, {})
local rank = { core = 1, math = 2, class = 3, entity = 4, server = 5, client = 6 }
local function order(path)
  return (rank[path:match("([^/]+)%.h$")] or 7) .. path
end
table.sort(paths, function(a, b) return order(a) < order(b) end)

local headers = {}
for index, path in ipairs(paths) do headers[index] = require("headers").read(path) end
local api = require("model").build(headers)

local lines = {}
local function put(format, ...)
  table.insert(lines, format:format(...))
end
if product == "server" or product == "client" then
  require("bindings")(api, product, put)
else
  require(product)(api, assert(io.open(folder .. "/lua_only.lua")):read("a"), put)
end

local file <close> = assert(io.open(output, "w"))
assert(file:write((table.concat(lines, "\n"):gsub("%s*$", "")), "\n"))
