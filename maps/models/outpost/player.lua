-- A commander: a tall trooper with an amber helmet and a radio.
require("soldier") { size = 1.26, helmet = "amber", antenna = true }
