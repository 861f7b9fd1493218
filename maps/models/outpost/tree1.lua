-- A coral parasol tree, hung with glowing fruit.
local kit, nature = require("kit"), require("nature")

math.randomseed(5)
kit.lathe {
  paint = "bark", sides = 6, open = true, rough = 0.1,
  { 19, -16 }, { 10, 14 }, { 7.5, 70, x = 8 }, { 6, 120, x = 2 }, { 5, 176, x = -6 },
}
nature.canopy("coral", { -6, 0, 180 }, 74)
kit.around(2, 40, function(i)
  local height = 84 + 26 * i
  kit.bar("bark", { 0, 0, height - 46 }, { 48, 0, height - 4 }, 8, 5)
  nature.canopy("coral", { 48, 0, height }, 52 - 6 * i)
end)
kit.around(5, 0, function()
  kit.lathe { paint = "lamp", at = { nature.between(36, 54), 0, 160 }, sides = 4, { 0, 0 }, { 3.4, 4 }, { 0, 18 } }
end)
