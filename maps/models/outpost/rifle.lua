-- The player's weapon as its holder sees it. The origin is the grip, and the muzzle is at (22, 0, 3).
local kit = require("kit")

local function body()
  kit.at({ -6, 0, 3 }, kit.FORWARD, function()
    kit.stack {
      paint = "dark", cut = 0.6,
      { 2.4, 1.6, 0 }, { 3.6, 2.6, 1.2 }, { 3.8, 2.8, 6, "hull" }, { 3.8, 2.8, 8.4, "team" }, { 3.6, 2.8, 13, "hull" },
      { 2.4, 2, 14.4, "steel" },
    }
    kit.lathe {
      paint = "dark", open = true, top = "glow",
      { 0.8, 14 }, { 0.8, 24 }, { 1.15, 24.4, "steel" }, { 1.15, 27 }, { 0.7, 28, "dark" },
    }
    for z = 15.6, 22, 2 do
      kit.lathe { paint = "steel", { 1.3, z }, { 1.3, z + 0.5 }, { 1.05, z + 0.5 }, { 1.05, z + 1.2, "glow" } }
    end
  end)
  kit.box("steel", { 12, 0, 1.3 }, { 11, 1.5, 0.8 })
  kit.box("dark", { 2, 0, 5.1 }, { 9, 0.9, 0.5 })
  kit.box("amber", { 19.6, 0, 4.6 }, { 0.9, 0.25, 1.1 })
  kit.box("dark", { -1.6, 0, 5.7 }, { 1.4, 1.7, 1.1 }, { 0, 15, 0 })
  kit.sign("glow", { -2.3, 0, 5.9 }, 1.2, 0.5, { 0, -15, 180 })
  kit.box("dark", { 5, 0, -0.4 }, { 2.4, 1.6, 3.8 }, { 0, -10, 0 })
  kit.both(function(side)
    kit.sign("vent", { 4.6, 1.43 * side, 3 }, 3.6, 1.3, { 0, 0, 90 * side })
    kit.sign("glow", { -2.2, 1.42 * side, 3.2 }, 3, 0.35, { 0, 0, 90 * side })
  end)
end

local function hand(at, elbow)
  kit.stack { paint = "dark", at = at, cut = 0.7, { 2.4, 2.2, -1.6 }, { 3.4, 3, -0.6 }, { 3.2, 3, 1.2, "steel" } }
  local function down_arm(share)
    local rest = 1 - share
    return { at[1] * rest + elbow[1] * share, at[2] * rest + elbow[2] * share, at[3] * rest + elbow[3] * share }
  end
  kit.bar("dark", at, elbow, 1.8, 3.4, 0.6)
  kit.bar("team", down_arm(0.17), down_arm(0.3), 2.7, 3, 0.8)
  kit.bar("hull", down_arm(0.32), down_arm(0.8), 3, 4, 0.9)
end

body()
hand({ 0, 0, -0.2 }, { -11, -3, -7 })
hand({ 11, 0.2, 0 }, { 1, 6, -9 })
