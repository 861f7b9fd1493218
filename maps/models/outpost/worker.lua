-- A four-legged mining robot with one eye and a drill.
local kit = require("kit")
local sin, cos, max = math.sin, math.cos, math.max

local LEGS = { 48, 132, 228, 312 }

local function leg(i)
  kit.bone("leg" .. i, { 5, 0, 14 }, function()
    kit.bar("dark", { 5, 0, 13 }, { 13, 0, 15 }, 3)
    kit.bar("hull", { 12.4, 0, 17 }, { 16, 0, 0 }, 5, 1.8)
  end)
end

local function drill()
  kit.lathe {
    paint = "dark", at = { 6, 0, 13 }, turn = kit.FORWARD, sides = 6, open = true,
    { 3.4, 0 }, { 4.4, 5, "hazard" },
  }
  kit.bone("drill", { 11, 0, 13 }, function()
    kit.lathe {
      paint = "steel", at = { 11, 0, 13 }, turn = kit.FORWARD, sides = 5, open = true,
      { 3.8, 0 }, { 1.4, 6 }, { 0, 9.5, "hot" },
    }
  end)
end

kit.bone("root", { 0, 0, 0 }, function()
  for i, yaw in ipairs(LEGS) do
    kit.at(nil, { 0, 0, yaw }, function()
      leg(i)
    end)
  end
  kit.bone("body", { 0, 0, 15 }, function()
    kit.lathe { paint = "dark", { 5, 9 }, { 9.5, 15 }, { 10.5, 20, "amber" }, { 8.6, 25.5 }, { 4.6, 28.5, "team" } }
    kit.lathe {
      paint = "dark", at = { 7, 0, 22 }, turn = kit.FORWARD, sides = 6, open = true, top = "glow",
      { 4.4, 0 }, { 3.1, 3.8 },
    }
    kit.stack { paint = "team", at = { -10, 0, 0 }, top = "vent", { 5, 9, 14 }, { 8, 12, 19 }, { 8, 12, 25 } }
    kit.bar("dark", { -3, 3, 27 }, { -4, 3.5, 32 }, 0.9)
    kit.box("beacon", { -4, 3.5, 32.5 }, { 2, 2, 2 })
    drill()
  end)
end)

kit.action("idle", 3, function(t)
  return { body = { z = 0.7 * sin(2 * t), yaw = 16 * sin(t) } }
end)

kit.action("walk", 0.42, function(t)
  local pose = { body = { z = 0.8 * cos(2 * t), roll = 3 * sin(t), pitch = 4 } }
  for i, yaw in ipairs(LEGS) do
    local phase, side = t + i * math.pi, yaw < 180 and 1 or -1
    pose["leg" .. i] = { yaw = -26 * side * sin(phase), z = 3.4 * max(0, cos(phase)) }
  end
  return pose
end)

local function bore(t)
  return {
    body = { pitch = 13 + 2 * sin(3 * t), x = 1.6 + 1.4 * sin(t), roll = 2 * sin(4 * t) },
    drill = { roll = math.deg(2 * t) },
  }
end
kit.action("work", 0.6, bore)
kit.action("attack", 0.6, bore)
