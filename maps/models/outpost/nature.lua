-- Boulders, crystals and plants. Seed math.random first: each seed gives another shape.
local kit = require("kit")
local nature = {}

function nature.between(low, high)
  return low + (high - low) * math.random()
end
local between = nature.between

function nature.boulder(at, radius, height)
  kit.lathe {
    paint = "stone", at = at, turn = { between(-9, 9), between(-9, 9), between(0, 360) }, sides = 6, rough = 0.13,
    open = true,
    { radius * 0.85, -radius * 0.5 }, { radius, height * 0.3 }, { radius * 0.78, height * 0.75, x = radius * 0.06 },
    { radius * 0.4, height, x = radius * 0.14 },
  }
end

function nature.crystal(at, lean, radius, height)
  kit.lathe {
    paint = "crystal", at = at, turn = { 0, lean, 0 }, sides = 5, rough = 0.1, open = true,
    { radius * 0.6, -4 }, { radius, height * 0.72 }, { 0, height, "facet", x = radius * 0.2 },
  }
end

--- A leaf that arches out along +X, with a fold down its middle.
function nature.frond(paint, length, rise)
  local width = length * 0.17
  local root, ridge, tip = { 0, 0, 0 }, { length * 0.5, 0, rise }, { length, 0, rise * 0.55 }
  local left, right = { length * 0.55, width, rise * 0.78 }, { length * 0.55, -width, rise * 0.78 }
  local faces = { { root, ridge, left }, { root, right, ridge }, { ridge, tip, left }, { ridge, right, tip } }
  for _, face in ipairs(faces) do
    kit.face(face, paint)
    kit.face({ face[1], face[3], face[2] }, paint)
  end
end

--- A parasol of foliage.
function nature.canopy(paint, at, radius)
  kit.lathe {
    paint = "bark", at = at, sides = 9, rough = 0.08, turn = { between(-7, 7), between(-7, 7), between(0, 360) },
    { radius * 0.08, -radius * 0.2 }, { radius * 0.86, -radius * 0.04, paint }, { radius, radius * 0.08 },
    { radius * 0.74, radius * 0.32 }, { radius * 0.36, radius * 0.46 }, { 0, radius * 0.5 },
  }
end

return nature
