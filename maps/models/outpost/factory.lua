-- Builds vehicles: an assembly hall with furnace stacks and a roof fan.
local kit, fittings = require("kit"), require("fittings")

local function chimney(at, height)
  kit.lathe {
    paint = "dark", at = at, open = true, top = "hot",
    { 17, 0 }, { 13, 18 }, { 11.5, height - 30, "hull" }, { 11.2, height - 18, "team" }, { 11, height - 8, "hull" },
    { 13, height - 6, "dark" }, { 13, height }, { 9, height - 2 },
  }
end

local function fan()
  kit.lathe {
    paint = "steel", sides = 12, open = true, top = "hot",
    { 33, 0 }, { 30, 11 }, { 27, 11, "hazard" }, { 26, 2, "dark" },
  }
  kit.bone("fan", { 0, 0, 0 }, function()
    kit.lathe { paint = "steel", sides = 6, open = true, { 8, 2 }, { 6, 12 } }
    kit.around(6, 0, function()
      kit.box("dark", { 15, 0, 7 }, { 21, 12, 1 }, { 20, 0, 0 })
    end)
  end)
end

kit.bone("ground", { 0, 0, 0 }, function()
  fittings.foundation(224, 192, 20)
  kit.at({ 0, -20, 0 }, nil, function()
    kit.stack {
      paint = "steel", cut = 14, open = true, top = "dark",
      { 192, 128, 10 }, { 192, 128, 24 }, { 184, 120, 62, "hull" }, { 182, 118, 75, "windows" },
      { 190, 126, 78, "dark" },
      { 186, 122, 88, "team" }, { 164, 100, 98, "hull" },
    }
    fittings.gate({ 108, 0, 8 }, 72, 56)
    kit.at({ 36, 0, 98 }, nil, fan)
    for x = -56, 56, 56 do
      kit.stack {
        paint = "dark", at = { x, 0, 0 }, open = true,
        { 14, 146, 10 }, { 14, 142, 30 }, { 10, 124, 62, "amber" },
      }
    end
    chimney({ -54, 24, 96 }, 54)
    chimney({ -54, -22, 96 }, 44)
    kit.box("vent", { -15, 0, 101 }, { 20, 70, 8 })
  end)
  for x = -70, 10, 40 do
    fittings.tank({ x, 68, 10 }, 18, 62)
    kit.bar("steel", { x, 68, 66 }, { x, 36, 84 }, 6)
  end
  kit.stack {
    paint = "hull", at = { 66, 64, 0 }, cut = 6, open = true, top = "team",
    { 52, 42, 10 }, { 52, 42, 28 }, { 52, 42, 40, "windows" }, { 44, 34, 48, "hull" },
  }
  fittings.mast({ 66, 66, 48 }, 60)
end)

kit.action("idle", 2, function(t)
  return { fan = { yaw = math.deg(t) } }
end)
