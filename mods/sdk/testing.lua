-- What a mod's tests are written with. `welkin test` runs this before each file in tests/.
local rig = ...
local tests = {}

local JOIN_SECONDS = 120 -- Generous, because a first join converts and lights the map.

--- A server's or a client's console.
---@class test.Program
---@field number integer?
local Program = {}

--- Runs a console command. Returns its answer: a value if that is JSON, else the text.
---@param line string
function Program:run(line)
  return rig.run(self.number, line)
end

--- Returns the entities that this side knows, each a table of its fields, of one class or of all.
---@param classname? string
---@return table[]
function Program:entities(classname)
  return self:run("entities " .. (classname or ""))
end

--- Returns the first entity with this targetname, or with all these field values; nil if there is none.
---@param wanted string|table
---@return table?
function Program:find(wanted)
  wanted = type(wanted) == "string" and { targetname = wanted } or wanted
  for _, entity in ipairs(self:entities(wanted.classname)) do
    local matches = true
    for field, value in pairs(wanted) do matches = matches and entity[field] == value end
    if matches then return entity end
  end
end

local function check_scripts(program, level)
  if not program.server.allow_errors and program:run("mod").errors > 0 then
    error(("a script failed on the %s; see the log above"):format(program.number and "client" or "server"), level)
  end
end

---@class test.Client: test.Program
---@field width integer
---@field height integer
local Client = setmetatable({}, { __index = Program })

--- Returns red, green and blue, from 0 to 255, of the client's picture. Pixel 0, 0 is the top left.
---@param x number
---@param y number
---@return integer, integer, integer
function Client:pixel(x, y)
  return rig.pixel(self.number, x, y)
end

--- Returns how many pixels pass a test, in the whole picture or in a part of it.
---@param passes fun(red: integer, green: integer, blue: integer): boolean
---@param area? number[] Left, top, width and height
---@return integer
function Client:count_pixels(passes, area)
  local left, top, width, height = table.unpack(area or { 0, 0, self.width, self.height })
  local count = 0
  for y = top, top + height - 1 do
    for x = left, left + width - 1 do
      if passes(self:pixel(x, y)) then count = count + 1 end
    end
  end
  return count
end

--- Returns this client's player, as the server has it.
---@return table
function Client:player()
  return self.server:find { classname = "player", id = self:run("stats").player }
end

--- Walks the player, with real input, straight towards a point until it is within 32 units.
---@param point number[]
function Client:walk_to(point)
  self:run("+forward")
  local arrived = self.server:poll(function()
    local origin = self:player().origin
    local east, north = point[1] - origin[1], point[2] - origin[2]
    self:run(("look 0 %f"):format(math.deg(math.atan(north, east))))
    return east * east + north * north < 32 * 32
  end, 30)
  self:run("-forward")
  if not arrived then error("the player did not get there", 2) end
end

--- From now on loses this share of the packets each way, from 0 to 1.
---@param share number
function Client:set_loss(share)
  self:run("set net_fake_loss " .. share)
  self.server.lossy = self.server.lossy or share > 0
end

--- Disconnects.
function Client:leave()
  check_scripts(self, 3)
  rig.leave(self.number)
  self.server.clients[self.number] = nil
end

---@class test.Server: test.Program
---@field tickrate integer
local Server = setmetatable({}, { __index = Program })

--- Runs the server and the clients for some ticks, or one. Time passes only in this and in what waits.
---@param ticks? integer
function Server:step(ticks)
  -- Lost packets are sent again by the real clock, so a lossy test must not outrun it.
  for _ = 1, ticks or 1 do rig.step(self.lossy) end
end

--- Steps until the condition returns something true, and returns that; or nil once `seconds` of the game have passed.
---@param condition fun(): any
---@param seconds number
function Server:poll(condition, seconds)
  for _ = 0, seconds * self.tickrate do
    local result = condition()
    if result then return result end
    self:step()
  end
end

--- As `poll`, but the test fails if the time runs out, which is after 10 seconds of the game by default.
---@param condition fun(): any
---@param seconds? number
function Server:wait_until(condition, seconds)
  local result = self:poll(condition, seconds or 10)
  if not result then error("waited in vain", 2) end
  return result
end

--- Triggers the entities of this name.
---@param targetname string
function Server:fire(targetname)
  return self:run(('fire "%s"'):format(targetname))
end

--- Connects a headless client, and steps until it has joined.
---@param options? { loss?: number, width?: integer, height?: integer, set?: table }
---@return test.Client
function Server:join(options)
  options = options or {}
  local client = { server = self, width = options.width or 320, height = options.height or 180 }
  client.number = rig.connect(options.set or {}, client.width, client.height)
  self.clients[client.number] = setmetatable(client, { __index = Client })
  if options.loss then client:set_loss(options.loss) end
  for _ = 1, JOIN_SECONDS * self.tickrate do
    if rig.is_playing(client.number) then return client end
    rig.step(true)
  end
  error("the client did not join", 2)
end

--- Declares a test, which gets a server of its own on the mod's map. It fails on an error, its own or a mod script's.
---@param name string
---@param options { map?: string, set?: table, allow_errors?: boolean }
---@param body fun(server: test.Server)
---@overload fun(name: string, body: fun(server: test.Server))
function test(name, options, body)
  if not body then options, body = {}, options end
  if type(name) ~= "string" or name == "" or type(body) ~= "function" then
    error("expected test(name, [options,] function(server) ... end)", 2)
  end
  table.insert(tests, { name, function()
    local server = setmetatable({ clients = {}, allow_errors = options.allow_errors }, { __index = Server })
    server.server, server.tickrate = server, rig.start(options.set or {}, options.map)
    body(server)
    check_scripts(server, 0)
    for _, client in pairs(server.clients) do check_scripts(client, 0) end
  end })
end

local function same(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  for key, value in pairs(a) do
    if not same(value, b[key]) then return false end
  end
  for key in pairs(b) do
    if a[key] == nil then return false end
  end
  return true
end

local function show(value)
  if type(value) ~= "table" then return (type(value) == "string" and "%q" or "%s"):format(value) end
  local items = {}
  for key, item in pairs(value) do table.insert(items, (#value > 0 and "" or show(key) .. " = ") .. show(item)) end
  return "{ " .. table.concat(items, ", ") .. " }"
end

--- Fails the test, showing both values, unless they are equal. Tables, such as vectors, are compared by content.
function assert_equal(got, expected)
  if not same(got, expected) then error(("expected %s, got %s"):format(show(expected), show(got)), 2) end
end

return tests
