local flag = wk.class("ctf_flag", {
  help = "A team's flag. Bring the other team's to your own, while yours is at home",
  scope = wk.SCOPE_GLOBAL,
  mins = { -24, -24, 0 },
  maxs = { 24, 24, 96 },
  wk.inherit { "team", key = true, init = 1, choices = { "Blue", "Red" } },
  wk.inherit { "model", init = "models/flag.obj" },
  wk.inherit { "target", key = true, help = "Fired when it is captured" },
  wk.float { "return_time", key = true, init = 20, min = 1, max = 600, help = "Seconds that it lies where it fell" },
  wk.entity { "carrier", net = true },
  wk.bool { "away", net = true },
  wk.vec3 { "home" },
  wk.moment { "released_at", init = -1 },
})

local PICK_UP_DELAY = 1 -- Or whoever let go of it, and is still touching it, would have it again at once.

function flag:announce(player, deed)
  wk.send("ctf_news", nil, self, { text = ("%s %s the flag"):format(player.name, deed), team = player.team })
end

function flag:spawn()
  self.home, self.teamcolor, self.solid = self.origin, wk.team_color(self.team), wk.SOLID_TRIGGER
  self:set_ticking(false)
end

function flag:go_home()
  self.carrier, self.away, self.released_at = nil, false, wk.time()
  self:teleport(self.home, self.angles)
  self:set_ticking(false)
  self:think_in(-1)
end

flag.think = flag.go_home

function flag:drop()
  self:announce(self.carrier, "dropped")
  self.origin = wk.cast { from = self.carrier:center(), to = self.carrier.origin - wk.vec(0, 0, 4096) }.position
  self.carrier, self.released_at = nil, wk.time()
  self:set_ticking(false)
  self:think_in(self.return_time)
end

--- It ticks only while it is carried.
function flag:tick()
  local carrier = self.carrier
  if not carrier then return self:go_home() end
  if carrier.health <= 0 then return self:drop() end
  self.origin = carrier.origin + wk.vec(0, 0, 48)
end

function flag:take(player)
  self.carrier, self.away = player, true
  self:set_ticking(true)
  self:think_in(-1)
  self:announce(player, "took")
end

local function capture_flags_of(player)
  for _, carried in ipairs(wk.find_by_class("ctf_flag")) do
    if carried.carrier == player then
      carried:go_home()
      carried:announce(player, "captured")
      carried:fire_targets(player)
      wk.find_by_class("ctf_rules")[1]:count_capture(player.team)
    end
  end
end

function flag:touch(player)
  if self.carrier or not player:is("player") or player.health <= 0 then return end
  if player.team ~= self.team then
    if wk.time() >= self.released_at + PICK_UP_DELAY then self:take(player) end
  elseif self.away then
    self:go_home()
    self:announce(player, "returned")
  else
    capture_flags_of(player)
  end
end
