-- Calls every function of the API with seeded random arguments, on whichever side it runs.
local ROUNDS = 40
local SPARED = { change_map = true, warn = true, entity_warning = true, remove = true }

local numbers = { 0, 1, -1, 2, 3, 0.5, 64, 1e-30, 1e9, 2147483647, -2147483648, 3e38, -3e38 }
local strings = { "", "beacon", "prop_beacon", "player", "press", "pressed", "origin", "%n\xff\n", ("w"):rep(5000) }

local function pick(list)
  return list[math.random(#list)]
end

local function value_of_kind(kind)
  if kind == 1 then return pick(numbers) end
  if kind == 2 then return pick(strings) end
  if kind == 3 then return { pick(numbers), pick(numbers), pick(numbers) } end
  if kind == 4 then return pick(wk.find_by_class()) end
  if kind == 5 then return { pick(numbers), pick(numbers) } end
  if kind == 6 then return { value_of_kind(math.random(4)), value_of_kind(math.random(4)) } end
  if kind == 7 then return {} end
end

local names, kinds_for = {}, {}
for name, value in pairs(wk) do
  if type(value) == "function" and not SPARED[name] then table.insert(names, name) end
end
table.sort(names)

--- Returns the name of the parameter that was refused, if one was.
local function call(name, kinds)
  local arguments = {}
  for i, kind in ipairs(kinds) do arguments[i] = value_of_kind(kind) end
  local ok, cause = pcall(wk[name], table.unpack(arguments, 1, #kinds))
  return not ok and (cause:match("%f[%w_]([%w_]+): expected") or "?") or nil
end

--- Random arguments would seldom get past the type checks, so find kinds that do, a parameter at a time.
local function find_kinds(name)
  local kinds = { 8, 8, 8, 8, 8, 8 }
  for i = 1, #kinds do
    local refused = call(name, kinds)
    for kind = 1, refused and 8 or 0 do
      kinds[i] = kind
      local now_refused = call(name, kinds)
      if now_refused ~= refused and now_refused ~= "?" then break end
    end
  end
  return kinds
end

local rounds = 0

local function play_round()
  rounds = rounds + 1
  for _, name in ipairs(rounds <= ROUNDS and names or {}) do
    if not kinds_for[name] or call(name, kinds_for[name]) then kinds_for[name] = find_kinds(name) end
  end
  if rounds == ROUNDS then print("calls done") end
end

wk.hooks().draw = play_round
wk.class("caller", {
  flags = wk.CLASS_AUTO,
  wk.command("random_calls", "", play_round),
})
