-- A tank on four track pods.
local kit = require("kit")
local sin = math.sin

local function pod(x, side)
  kit.at({ x, 17.5 * side, 0 }, nil, function()
    kit.stack { paint = "vent", { 21, 12, 0 }, { 30, 12, 7 }, { 27, 12, 12 } }
    kit.stack { paint = "hull", top = "team", open = true, { 29, 14, 8.5 }, { 27, 14, 13.5 }, { 20, 10, 17 } }
    kit.box("steel", { 0, 6 * side, 5 }, { 17, 1.4, 5 })
  end)
end

local function turret()
  kit.stack {
    paint = "dark", cut = 6, open = true, at = { -5, 0, 0 }, top = "team",
    { 20, 18, 22 }, { 32, 27, 27, "hull" }, { 21, 18, 36, x = -2 },
  }
  kit.lathe { paint = "steel", at = { -9, 3, 36 }, sides = 6, open = true, { 4.6, 0 }, { 3.6, 2.4 } }
  kit.box("glow", { 4, -7, 33 }, { 4, 4.5, 2.2 })
  kit.box("dark", { 9, 0, 30 }, { 9, 9, 7 })
  kit.bar("dark", { -16, -7, 32 }, { -18, -7, 45 }, 1, 0.5)
  kit.bone("barrel", { 10, 0, 30 }, function()
    kit.lathe {
      paint = "steel", at = { 12, 0, 30 }, turn = kit.FORWARD, sides = 6, open = true, top = "hot",
      { 3, 0 }, { 2.2, 19 }, { 3.6, 20, "dark" }, { 3.2, 27 },
    }
  end)
end

kit.bone("tracks", { 0, 0, 0 }, function()
  kit.both(function(side)
    pod(16, side)
    pod(-16, side)
  end)
  kit.bone("hull", { 0, 0, 12 }, function()
    kit.stack { paint = "dark", cut = 4, { 44, 24, 5 }, { 58, 27, 14 }, { 42, 25, 22, "hull", x = -5 } }
    kit.box("vent", { -25, 0, 19 }, { 9, 19, 8 })
    kit.sign("hot", { -29.7, 0, 18 }, 14, 2.2, { 0, 0, 180 })
    kit.both(function(side)
      kit.box("lamp", { 27, 6.5 * side, 15 }, { 3, 4.4, 2.2 })
    end)
    kit.bone("turret", { -5, 0, 22 }, turret)
  end)
end)

kit.action("idle", 6, function(t)
  return { turret = { yaw = 14 * sin(t) } }
end)

kit.action("walk", 0.6, function(t)
  return { hull = { pitch = 0.9 * sin(t), z = 0.45 * sin(2 * t) }, tracks = { roll = 0.6 * sin(t + 1) } }
end)

kit.action("attack", 1.6, function(t)
  return { barrel = { x = -8 * kit.kick(t) }, hull = { pitch = -4 * kit.kick(t), x = -1.5 * kit.kick(t) } }
end)
