-- Parts that several buildings share.
local kit = require("kit")
local fittings = {}

--- A slab that reaches below the ground, so that a building can stand on a slope.
function fittings.foundation(length, width, cut)
  kit.stack {
    paint = "dark", cut = cut, open = true,
    { length, width, -20 }, { length, width, 5 }, { length - 10, width - 10, 10, "steel" },
  }
end

--- A lit doorway that faces +X, with its threshold at `at`.
function fittings.gate(at, width, height)
  kit.at(at, nil, function()
    kit.stack {
      paint = "steel", at = { -14, 0, 0 }, open = true, top = "hull",
      { 28, width + 16, 0 }, { 28, width + 16, height + 4 }, { 22, width + 4, height + 14, "team", x = -3 },
    }
    kit.sign("vent", { 0.6, 0, height / 2 }, width, height)
    kit.box("lamp", { 1, 0, height + 1 }, { 3, width * 0.7, 2.6 })
    kit.both(function(side)
      kit.box("hazard", { 1, (width / 2 + 3) * side, height / 2 }, { 5, 6, height })
    end)
  end)
end

--- A thin mast with a light of the team's colour.
function fittings.mast(at, height)
  kit.at(at, nil, function()
    kit.lathe {
      paint = "dark", sides = 4, open = true,
      { 4, 0 }, { 1.8, 7 }, { 1, height - 6, "steel" }, { 3, height - 3, "beacon" }, { 0, height },
    }
  end)
end

function fittings.tank(at, radius, height)
  kit.lathe {
    paint = "dark", at = at, sides = 10, open = true, smooth = true,
    { radius, 0 }, { radius, 6 }, { radius, height * 0.55, "hull" }, { radius, height * 0.7, "amber" },
    { radius, height - 8, "hull" }, { radius * 0.7, height - 2 }, { radius * 0.3, height, "steel" },
  }
end

--- A dish that turns with the bone "radar".
function fittings.radar(at, radius)
  kit.at(at, nil, function()
    kit.lathe { paint = "dark", sides = 6, open = true, { radius * 0.35, 0 }, { radius * 0.18, radius * 0.7 } }
    kit.bone("radar", { 0, 0, 0 }, function()
      kit.at({ 0, 0, radius * 0.8 }, { 0, 55, 0 }, function()
        kit.lathe {
          paint = "steel", sides = 10, top = "dark",
          { 2, -2 }, { radius, radius * 0.36 }, { radius * 0.94, radius * 0.4, "team" }, { 2, 2, "hull" },
        }
        kit.lathe {
          paint = "dark", sides = 4, open = true,
          { 1.4, 0 }, { 1, radius * 0.7 }, { 2.4, radius * 0.8, "glow" }, { 0, radius * 0.95 },
        }
      end)
    end)
  end)
end

return fittings
