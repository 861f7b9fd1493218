-- Standing stones.
local nature = require("nature")

math.randomseed(2)
nature.boulder({ 0, 0, 0 }, 30, 128)
nature.boulder({ 26, 22, 0 }, 23, 76)
nature.boulder({ -12, -30, 0 }, 21, 42)
