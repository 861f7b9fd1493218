-- Trains infantry: a vaulted hall between two bunkhouses.
local kit, fittings = require("kit"), require("fittings")

local function vault(paint, x, length, grow)
  kit.stack {
    paint = paint, at = { x, 0, 0 }, open = true,
    { length, 104 + grow, 10 }, { length, 104 + grow, 56 }, { length, 82 + grow, 84 + grow / 3 },
    { length, 40 + grow, 98 + grow / 2 },
  }
end

local function bunkhouse(side)
  kit.stack {
    paint = "steel", at = { -8, 66 * side, 0 }, cut = 9, open = true, top = "dark",
    { 138, 46, 10 }, { 138, 46, 26 }, { 136, 44, 39, "windows" }, { 142, 50, 42, "dark" }, { 126, 36, 54, "hull" },
  }
  for x = -48, 32, 40 do
    kit.box("vent", { x, 70 * side, 56 }, { 22, 16, 7 })
  end
  kit.sign("glow", { 70.7, 41 * side, 48 }, 5, 26)
end

kit.bone("ground", { 0, 0, 0 }, function()
  fittings.foundation(192, 192, 22)
  vault("hull", -4, 148, 0)
  for x = -68, 58, 42 do
    vault("team", x, 13, 8)
  end
  kit.box("glow", { -4, 0, 98.5 }, { 128, 9, 2 })
  kit.both(bunkhouse)
  fittings.gate({ 88, 0, 8 }, 42, 48)
  kit.sign("windows", { 70.7, 0, 80 }, 45, 12)
  kit.box("vent", { -82, 0, 40 }, { 12, 60, 44 })
  fittings.radar({ -47, 0, 99 }, 17)
  fittings.mast({ 46, -70, 54 }, 72)
end)

kit.action("idle", 6, function(t)
  return { radar = { yaw = 70 * math.sin(t) } }
end)
