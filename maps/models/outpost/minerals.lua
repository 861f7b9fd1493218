-- A field of glowing crystals in a bed of rock.
local kit, nature = require("kit"), require("nature")
local between = nature.between

math.randomseed(4)
nature.boulder({ 0, 0, 0 }, 30, 12)
nature.crystal({ 0, 0, 2 }, 5, 12, 64)
kit.around(5, 10, function()
  nature.crystal({ 12, 0, 2 }, between(16, 28), between(7, 10), between(38, 54))
end)
kit.around(7, 35, function()
  nature.boulder({ between(31, 36), between(-5, 5), 0 }, between(9, 13), between(7, 13))
  nature.crystal({ between(22, 28), 9, 0 }, between(25, 45), between(4.5, 7), between(20, 32))
end)
