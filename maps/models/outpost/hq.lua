-- The headquarters: a landed colony module with a control tower.
local kit, fittings = require("kit"), require("fittings")

local function buttress()
  kit.stack {
    paint = "dark", at = { 136, 0, 0 }, cut = 7, open = true,
    { 46, 44, -20 }, { 46, 44, 9 }, { 38, 36, 14, "hazard" },
  }
  kit.stack {
    paint = "hull", open = true, top = "team",
    { 62, 28, 10, x = 120 }, { 54, 28, 44, x = 114 }, { 44, 26, 66, "team", x = 100 }, { 26, 20, 88, "hull", x = 82 },
  }
  kit.sign("glow", { 146.8, 0, 27 }, 5, 22, { 0, -16.4, 0 })
end

local function tower()
  kit.lathe {
    paint = "dark", open = true, top = "dark",
    { 36, 116 }, { 27, 126 }, { 27, 131, "glow" }, { 27, 146, "steel" }, { 42, 154, "hull" }, { 45, 168, "windows" },
    { 47, 172, "team" }, { 30, 182, "hull" },
  }
  fittings.radar({ 0, 0, 182 }, 22)
end

kit.bone("ground", { 0, 0, 0 }, function()
  fittings.foundation(236, 236, 66)
  kit.lathe {
    paint = "steel", open = true, top = "dark",
    { 108, 10 }, { 108, 22 }, { 114, 28, "dark" }, { 110, 54, "hull" }, { 104, 56, "dark" }, { 102, 70, "windows" },
    { 108, 73, "dark" }, { 104, 84, "team" }, { 82, 100, "hull" }, { 74, 100, "dark" }, { 72, 104, "glow" },
    { 66, 110, "hull" }, { 44, 118 },
  }
  kit.around(4, 45, buttress)
  fittings.gate({ 124, 0, 8 }, 44, 42)
  kit.around(4, 0, function(i)
    kit.box("vent", { 88, 0, 94 }, { 22, 34, 8 }, { 0, 36, 0 })
    if i > 1 then
      kit.stack {
        paint = "steel", at = { 112, 0, 0 }, open = true, top = "team",
        { 26, 50, 10 }, { 26, 50, 34, "hull" }, { 14, 42, 46, x = -6 },
      }
      kit.sign("vent", { 125.6, 0, 22 }, 36, 16)
    end
  end)
  tower()
  fittings.mast({ -44, 36, 108 }, 78)
  fittings.mast({ -52, 20, 108 }, 52)
end)

kit.action("idle", 8, function(t)
  return { radar = { yaw = math.deg(t) } }
end)
