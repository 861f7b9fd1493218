-- A tree fern.
local kit, nature = require("kit"), require("nature")

math.randomseed(6)
kit.lathe {
  paint = "bark", sides = 5, open = true, rough = 0.1,
  { 14, -16 }, { 8, 16 }, { 6, 80, x = -8 }, { 5, 128, x = -5 }, { 9, 146 }, { 0, 162, "glow" },
}
kit.at({ 0, 0, 144 }, nil, function()
  kit.around(8, 0, function()
    kit.at(nil, { 0, nature.between(14, 30), 0 }, function()
      nature.frond("fern", nature.between(74, 92), 26)
    end)
  end)
  kit.around(5, 20, function()
    nature.frond("fern", nature.between(50, 62), 40)
  end)
end)
