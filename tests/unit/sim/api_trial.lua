-- A mod whose commands try the server's Lua API. They answer only if every assertion holds.
local function fails(message, action)
  local ok, cause = pcall(action)
  assert(not ok and cause:find(message, 1, true), cause)
end

local kept, log = nil, {}

local function try_fields(self)
  assert(self.count == 7 and self.ratio == 0.5 and self.label == "it's" and self.lit and self.friend == nil)
  assert(self.place == wk.vec(1, 2, 3) and self.tint.g == 20 and self.tint.a == 255 and self.turned.yaw == 90)
  assert(self.health == 40 and self.classname == "trial" and wk.get(self.id) == self)
  self.count, self.ratio, self.label, self.friend = 1000, -3, "a" .. self.count, self
  assert(self.count == 100 and self.ratio == 0 and self.label == "a7" and self.friend == self)
  self.origin = { 1, y = 2 }
  self.z, self.yaw = 30, 45
  assert(self.origin == wk.vec(1, 2, 30) and self.angles.yaw == 45)

  fails("trial has no field 'cuont'; did you mean 'count'?", function() return self.cuont end)
  fails("count: expected a 32-bit integer, got 1.5", function() self.count = 1.5 end)
  fails("x: expected a finite number", function() self.x = 0 / 0 end)
  fails("origin: expected a vector, got an entity", function() self.origin = self end)
  fails("origin has no member 'w'", function() self.origin = { w = 1 } end)
  fails("mode: 3 is not one of its choices", function() self.mode = 3 end)
  fails("no zero byte", function() self.label = "a\0b" end)
  fails("cannot change part of a vector", function() self.origin.x = 5 end)
  fails("while the script loads", function() wk.class("late") end)
  assert(getmetatable(self) == "an entity")
end

local function try_world(self)
  assert((wk.vec(3, 0, 0) + 2 * wk.vec(0, 4, 0) / 2):length() == 5)
  fails("not finite", function() return self.origin / 0 end)
  local hit = wk.cast { from = { 500, 0, 100 }, to = { 500, 0, -100 } }
  assert(hit.hit and hit.entity == nil and hit.normal == wk.vec(0, 0, 1) and math.abs(hit.position.z) < 0.1)

  kept = wk.spawn("trial", { 900, 0, 0 })
  assert(log[kept] == "spawn" and kept:twice(4) == 8 and kept:is("trial"))
  assert(#wk.find_by_class("trial") == 2 and wk.find_near({ 900, 0, 0 }, 10)[1] == kept and wk.find("subject") == self)
  coroutine.wrap(function() kept:damage(wk.players()[1], 15) end)()
  assert(kept.health == 25 and kept.friend:is("player"))
  kept:think_in(0.2)
  wk.fire("subject", { activator = kept, mode = wk.USE_OFF }, 0.1)
  assert(wk.send("news", { team = 1 }, self, { text = "hello" }))
  fails("news has no member 'txt'", function() wk.send("news", nil, nil, { txt = "" }) end)
  fails('no class declares a message "olds"', function() wk.send("olds") end)
end

local trial = wk.class("trial", {
  wk.int { "count", key = true, min = 0, max = 100 },
  wk.float { "ratio", init = 0.5, max = 1 },
  wk.string { "label", init = "it's" },
  wk.bool { "lit", init = true },
  wk.vec3 { "place", init = wk.vec(1, 2, 3) },
  wk.angles { "turned", init = { yaw = 90 } },
  wk.color { "tint", init = { 10, 20, 30 } },
  wk.int { "mode", choices = { [0] = "Off", "On" } },
  wk.entity { "friend" },
  wk.float { "health", init = 40 },
  wk.message("news", { wk.string { "text" }, wk.int { "weight", init = 3 } }),
  wk.command("trial_run", "", function(self, words)
    try_fields(self)
    try_world(self)
    return "passed with " .. words
  end),
  wk.command("trial_later", "", function(self)
    assert(not self.lit and log[kept] == "remove with 25.0" and not kept.valid and self.valid)
    fails("the entity is gone", function() return kept.health end)
    fails("the entity is gone", function() wk.remove(kept) end)
    return "passed"
  end),
})

function trial:spawn() log[self] = "spawn" end
function trial:think() self:remove() end
function trial:remove() log[self] = "remove with " .. self.health end
function trial:use(use) self.lit = use.activator ~= kept or wk.switched(use, true) end
function trial:damage(attacker, amount) self.health, self.friend = self.health - amount, attacker end
function trial.twice(_, number) return 2 * number end
