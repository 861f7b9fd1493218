-- A scatter of low stones.
local kit, nature = require("kit"), require("nature")

math.randomseed(3)
kit.around(5, 0, function()
  nature.boulder({ nature.between(10, 40), 0, 0 }, nature.between(8, 19), nature.between(7, 18))
end)
