-- A stack of supplies.
local kit = require("kit")

local function crate(paint, at, yaw, side)
  kit.at(at, { 0, 0, yaw }, function()
    kit.stack {
      paint = "dark", cut = 3, open = true, top = paint,
      { side, side, -4 }, { side, side, 4 }, { side, side, side - 4, paint }, { side - 4, side - 4, side, "dark" },
    }
    kit.box("steel", { 0, 0, side / 2 }, { side + 2, 5, side + 2 })
  end)
end

crate("amber", { 0, -18, 0 }, 4, 34)
crate("hull", { 3, 19, 0 }, -9, 30)
crate("hull", { 0, -14, 35 }, 28, 22)
