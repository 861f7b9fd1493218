-- A boulder with two chips.
local nature = require("nature")

math.randomseed(1)
nature.boulder({ 0, 0, 0 }, 34, 40)
nature.boulder({ 30, 20, 0 }, 16, 17)
nature.boulder({ -18, -32, 0 }, 11, 10)
