-- Rifle infantry.
require("soldier") { size = 1, helmet = "hull" }
