-- A figure in powered armour, 56 units tall at size 1. The trooper and the player are both made from it.
local kit = require("kit")
local sin, cos, max = math.sin, math.cos, math.max

local function leg(side)
  local y = 4.8 * side
  kit.bone("thigh" .. side, { 0, y, 27 }, function()
    kit.stack { paint = "dark", at = { 0, y, 0 }, { 5, 5, 15 }, { 7, 6.6, 19, "hull" }, { 7.6, 7, 27 } }
    kit.bone("shin" .. side, { 0, y, 16 }, function()
      kit.stack {
        paint = "hull", at = { 0, y, 0 },
        { 6.4, 6, 3 }, { 8.4, 7, 12, x = -0.4 }, { 6, 6, 16, "team", x = 1.6 },
      }
      kit.stack { paint = "dark", at = { 1.6, y, 0 }, { 12, 7.4, 0 }, { 8.5, 6.6, 4, x = -1.4 } }
    end)
  end)
end

local function rifle()
  kit.box("dark", { 11, -3, 36.5 }, { 17, 3, 4.6 })
  kit.box("steel", { 22, -3, 37.2 }, { 7, 1.9, 1.9 })
  kit.box("glow", { 13, -3, 37.4 }, { 7, 3.4, 1 })
  kit.bar("dark", { -1, -10, 41 }, { 0, -10.5, 33 }, 4.2)
  kit.bar("hull", { 0, -10.5, 33 }, { 8, -4.5, 34 }, 5, 4)
  kit.bar("dark", { 0, 10, 41 }, { 6, 8.5, 34 }, 4.2)
  kit.bar("hull", { 6, 8.5, 34 }, { 14, -1, 34.5 }, 5, 4)
end

local function torso(options)
  kit.stack {
    paint = "dark", cut = 2.4, open = true,
    { 8, 10, 28 }, { 9, 11, 33 }, { 14, 17, 39, "hull", x = 0.8 }, { 10.5, 15, 46 },
  }
  kit.sign("team", { 7.2, 0, 42.2 }, 8, 5.4, { 0, -20, 0 })
  kit.stack { paint = "steel", at = { -8.5, 0, 0 }, top = "team", { 4, 10, 32 }, { 7, 13, 37 }, { 6, 12, 47 } }
  kit.sign("glow", { -12.1, 0, 40.5 }, 7, 2, { 0, 0, 180 })
  kit.both(function(side)
    kit.stack {
      paint = "team", at = { 0, 10.2 * side, 40 }, turn = { -22 * side, 0, 0 },
      { 10.5, 8, 0 }, { 10.5, 8, 4 }, { 7, 5, 7.5 },
    }
  end)
  kit.lathe {
    paint = options.helmet, at = { 1, 0, 0 }, open = true,
    { 4.6, 45.5 }, { 5.5, 50 }, { 4.7, 54 }, { 2.4, 56 },
  }
  kit.stack { paint = "glow", at = { 4.3, 0, 0 }, { 4, 5.4, 48.6 }, { 4.2, 7.6, 52 } }
  if options.antenna then
    kit.bar("dark", { -9, 4.5, 46 }, { -10, 5, 60 }, 1, 0.6)
    kit.box("beacon", { -10, 5, 60.5 }, { 2, 2, 2 })
  end
  kit.bone("arms", { 0, 0, 42 }, rifle)
end

local function stride(pose, side, phase)
  pose["thigh" .. side] = { pitch = -10 - 36 * sin(phase) }
  pose["shin" .. side] = { pitch = 12 + 58 * max(0, cos(phase + 0.5)) }
end

return function(options)
  kit.resize(options.size)
  kit.bone("hips", { 0, 0, 27 }, function()
    kit.box("steel", { 0, 0, 27.5 }, { 8.6, 12, 5 })
    kit.both(leg)
    kit.bone("torso", { 0, 0, 30 }, function()
      torso(options)
    end)
  end)
  kit.action("idle", 3.6, function(t)
    return { torso = { yaw = 7 * sin(t), z = 0.3 * sin(2 * t) }, arms = { pitch = 16 + 1.5 * sin(2 * t) } }
  end)
  kit.action("walk", 0.7, function(t)
    local pose = {
      hips = { z = -1.2 + 1.1 * cos(2 * t) }, torso = { pitch = 8, yaw = 6 * sin(t) }, arms = { pitch = 8 },
    }
    stride(pose, 1, t)
    stride(pose, -1, t + math.pi)
    return pose
  end)
  kit.action("attack", 0.3, function(t)
    local kick = kit.kick(t)
    return {
      hips = { z = -1.4 },
      torso = { pitch = 5 - 4 * kick },
      arms = { pitch = -5 - 3 * kick, x = -1.8 * kick, z = 1 },
      thigh1 = { pitch = -26 },
      shin1 = { pitch = 26 },
      ["thigh-1"] = { pitch = 10 },
      ["shin-1"] = { pitch = 14 },
    }
  end)
end
