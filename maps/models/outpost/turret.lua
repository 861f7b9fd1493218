-- A twin gun on a round pedestal. The game turns the whole model to aim it.
local kit = require("kit")

local function gun(side)
  kit.at({ -14, 21 * side, 76 }, kit.FORWARD, function()
    kit.stack {
      paint = "dark", cut = 3, top = "vent",
      { 13, 9, 0 }, { 20, 13, 5, "hull" }, { 20, 13, 14 }, { 20, 13, 24, "team" }, { 13, 10, 32, "hull" },
    }
    kit.bone("gun" .. side, { 0, 0, 0 }, function()
      kit.lathe {
        paint = "steel", sides = 6, open = true, top = "hot",
        { 3.4, 24 }, { 2.6, 44 }, { 4, 45, "dark" }, { 3.6, 52 },
      }
    end)
  end)
end

kit.bone("ground", { 0, 0, 0 }, function()
  kit.lathe {
    paint = "dark", sides = 14, open = true, smooth = true,
    { 36, -20 }, { 36, 6 }, { 33, 13, "hazard" }, { 26, 27, "hull" }, { 23, 35, "team" }, { 16, 39, "dark" },
    { 15, 43, "glow" },
    { 12, 54, "steel" }, { 17, 60, "dark" },
  }
  kit.bone("head", { 0, 0, 74 }, function()
    kit.stack {
      paint = "steel", cut = 6, top = "team",
      { 24, 22, 59 }, { 38, 30, 69 }, { 36, 30, 82, "hull" }, { 22, 20, 92, x = -3 },
    }
    kit.lathe {
      paint = "dark", at = { 16, 0, 76 }, turn = kit.FORWARD, open = true, top = "glow",
      { 7.5, 0 }, { 5.4, 6 },
    }
    kit.box("vent", { -20, 0, 76 }, { 8, 18, 14 })
    kit.bar("dark", { -8, 5, 90 }, { -9, 5, 99 }, 1.3)
    kit.box("beacon", { -9, 5, 100 }, { 3, 3, 3 })
    kit.both(gun)
  end)
end)

kit.action("idle", 6, function(t)
  return { head = { yaw = 35 * math.sin(t), pitch = -4 } }
end)

kit.action("attack", 0.5, function(t)
  return { gun1 = { x = -7 * kit.kick(t) }, ["gun-1"] = { x = -7 * kit.kick(t + math.pi) } }
end)
