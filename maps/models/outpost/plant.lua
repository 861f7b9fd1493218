-- A rosette with glowing buds.
local kit, nature = require("kit"), require("nature")

math.randomseed(7)
kit.around(7, 0, function()
  nature.frond("fern", nature.between(24, 34), nature.between(12, 20))
end)
kit.around(3, 25, function()
  local top = { nature.between(5, 11), 0, nature.between(26, 38) }
  kit.bar("fern", { 0, 0, 0 }, top, 2, 1)
  kit.lathe { paint = "glow", at = top, sides = 4, { 0, -2 }, { 3, 2 }, { 0, 8 } }
end)
