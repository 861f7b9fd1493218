-- Files in shared/ run on the server and on every client. Each side calls only its own functions.
local beacon = wk.class("prop_beacon", {
  help = "Spins while it is on. Firing it switches it",
  wk.float { "speed", key = true, init = 90, min = 0, max = 720, help = "Degrees a second" },
  wk.bool { "on", key = true, net = true, init = true, help = "Spinning" },
  wk.inherit { "model", key = true, init = "models/beacon.obj" },
  wk.message("press", { flags = wk.TO_SERVER }),
  wk.message("pressed", { wk.string { "player" } }),
})

-- The server

function beacon:tick(dt)
  if self.on then self.yaw = (self.yaw + self.speed * dt) % 360 end
end

function beacon:use(use)
  self.on = wk.switched(use, self.on)
end

wk.on("press", function(self, _, player)
  if not self then return end
  self:use_entity { activator = player }
  wk.send("pressed", nil, self, { player = player.name })
end)

-- The clients

local hud = wk.hooks()

function hud:start()
  wk.bind("beacon", "b", "Switch the beacon")
  self.text, self.color = "Press " .. wk.key_label("beacon") .. " to switch the beacon", { 255, 255, 255 }
end

function hud.action(_, action, down)
  if action == "beacon" and down then wk.send_to_server("press") end
end

wk.on("pressed", function(_, data)
  hud.text, hud.color = data.player .. " switched the beacon", { 0, 255, 0 }
end)

function hud:draw()
  local style = { size = 28, color = self.color, align = wk.ALIGN_CENTER, shadow = true }
  wk.hud_text({ wk.hud_size().x / 2, 40 }, self.text, style)
end
