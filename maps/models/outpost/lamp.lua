-- A lamp post. Its light is 120 units up.
local kit = require("kit")

kit.lathe {
  paint = "dark", sides = 6, open = true,
  { 11, -12 }, { 11, 5 }, { 6, 16, "hazard" }, { 4, 44, "hull" }, { 2.6, 46, "dark" }, { 2.2, 108, "steel" },
  { 6, 112, "dark" },
  { 8, 126, "lamp" }, { 14, 127, "dark" }, { 4, 134, "hull" },
}
