-- A two-legged mech with a laser on each shoulder.
local kit = require("kit")
local sin, cos, max = math.sin, math.cos, math.max

local function leg(side)
  local y = 11 * side
  kit.bone("thigh" .. side, { 0, y, 44 }, function()
    kit.lathe { paint = "steel", at = { 0, y, 44 }, turn = { 90, 0, 0 }, sides = 6, { 6, -4.5 }, { 6, 4.5 } }
    kit.bar("hull", { 1, y, 44 }, { -12, y, 26 }, 8.4, 6)
    kit.bone("shin" .. side, { -12, y, 26 }, function()
      kit.box("team", { -12, y, 26 }, { 7.5, 7.6, 7.5 }, { 0, 40, 0 })
      kit.bar("dark", { -12, y, 26 }, { -1, y, 4 }, 5, 4)
      kit.bar("hull", { -5.5, y, 16 }, { 0.5, y, 4.5 }, 5.4, 6.6)
      kit.bone("foot" .. side, { -1, y, 4 }, function()
        kit.stack { paint = "dark", at = { 2, y, 0 }, top = "steel", { 22, 11, 0 }, { 11, 8, 5, x = -2.5 } }
      end)
    end)
  end)
end

local function laser(side)
  kit.bone("laser" .. side, { 0, 17 * side, 60 }, function()
    kit.at({ -9, 17 * side, 60 }, kit.FORWARD, function()
      kit.stack { paint = "dark", top = "vent", { 7, 6, 0 }, { 11, 8, 4, "team" }, { 11, 8, 15 }, { 7, 6, 20, "hull" } }
      kit.lathe { paint = "dark", sides = 5, open = true, { 2, 20 }, { 2, 28 }, { 2.6, 29, "glow" }, { 1.6, 34 } }
    end)
  end)
end

kit.bone("hips", { 0, 0, 44 }, function()
  kit.lathe { paint = "dark", sides = 6, { 5, 38 }, { 9, 43 }, { 7, 51 } }
  kit.both(leg)
  kit.bone("cabin", { 0, 0, 50 }, function()
    kit.stack {
      paint = "steel", cut = 5, top = "team",
      { 19, 16, 49 }, { 35, 24, 57, x = 3 }, { 32, 24, 63, "hull", x = 1.5 }, { 18, 16, 72, x = -3 },
    }
    kit.sign("glow", { 13.2, 0, 66.8 }, 11, 6.4, { 0, -52, 0 })
    kit.box("vent", { -15, 0, 62 }, { 7, 15, 12 })
    kit.sign("hot", { -18.7, 0, 59 }, 10, 2, { 0, 0, 180 })
    kit.bar("dark", { -10, -6, 68 }, { -12, -6, 79 }, 1.1, 0.6)
    kit.both(laser)
  end)
end)

kit.action("idle", 4.5, function(t)
  return { cabin = { yaw = 18 * sin(t), z = 0.5 * sin(2 * t) } }
end)

kit.action("walk", 1, function(t)
  local pose = { hips = { z = -1 + 1.4 * cos(2 * t), roll = 2.5 * cos(t) }, cabin = { yaw = -5 * sin(t), pitch = 3 } }
  kit.both(function(side)
    local phase = t + (side + 1) * math.pi / 2
    local lift = max(0, cos(phase))
    local thigh, shin = -25 * sin(phase) + 20 * lift, -42 * lift
    pose["thigh" .. side], pose["shin" .. side] = { pitch = thigh }, { pitch = shin }
    pose["foot" .. side] = { pitch = -thigh - shin + 14 * lift }
  end)
  return pose
end)

kit.action("attack", 0.8, function(t)
  local left, right = kit.kick(t), kit.kick(t + math.pi)
  return { cabin = { yaw = 3 * (left - right) }, laser1 = { x = -5 * left }, ["laser-1"] = { x = -5 * right } }
end)
