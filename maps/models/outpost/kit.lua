-- The modelling kit behind every Outpost model: solids, paints, bones and actions.
-- Sizes are world units, with X forward, Y left and Z up. A turn is { roll, pitch, yaw } in degrees.
-- luacheck: read globals m3d
local kit = {}

local SCALE = 512 -- Model 3D keeps coordinates between -1 and 1.
m3d.setScale(SCALE)

--- Makes the whole model this many times as large.
function kit.resize(factor)
  m3d.setScale(SCALE * factor)
end

local function bgr(rgb)
  return rgb >> 16 | rgb & 0xff00 | (rgb & 0xff) << 16
end

-- A map is a grid of `cells` by `cells`. A face gets a whole number of them, each about `size` units across.
local PAINTS = {
  hull = { map = "plates", color = 0xd6d4cf, cells = 4, size = 26 },
  steel = { map = "plates", color = 0x7e8898, cells = 4, size = 22 },
  dark = { map = "plates", color = 0x4a515f, cells = 4, size = 26 },
  amber = { map = "plates", color = 0xe8a02c, cells = 4, size = 22 },
  team = { map = "team", cells = 4, size = 26 },
  vent = { map = "vent", cells = 4, size = 14 },
  hazard = { map = "hazard", cells = 4, size = 12 },
  windows = { map = "windows", glow_map = "windows_glow", cells = 4, size = 15 },
  glow = { color = 0x103038, glow = 0x58e8ff },
  lamp = { color = 0x383020, glow = 0xffd890 },
  hot = { color = 0x401808, glow = 0xff7020 },
  beacon = { color = 0x303030, glow = 0xffffff, team_glow = true },
  crystal = { map = "crystal", glow_map = "crystal", color = 0x687ca0, glow = 0x6080b0, cells = 1 },
  facet = { color = 0x487c90, glow = 0x3878a0 },
  stone = { map = "stone", color = 0xd0ccd0, cells = 4, size = 24 },
  bark = { map = "stone", color = 0xa08c9c, cells = 4, size = 24 },
  coral = { map = "leaf", color = 0xdc6a54, cells = 1 },
  fern = { map = "leaf", color = 0x3ca084, cells = 1 },
}

local function use_paint(name)
  local paint = assert(PAINTS[name], name)
  if not paint.added then
    paint.added = m3d.addMaterial(name, {
      map_Kd = paint.map,
      map_Ke = paint.glow_map,
      Kd = paint.color and bgr(paint.color),
      Ke = paint.glow and bgr(paint.glow),
      team_glow = paint.team_glow,
    })
  end
  m3d.useMaterial(name)
  return paint
end

local function sub(a, b)
  return { a[1] - b[1], a[2] - b[2], a[3] - b[3] }
end

local function along(a, b, amount)
  return { a[1] + b[1] * amount, a[2] + b[2] * amount, a[3] + b[3] * amount }
end

local function dot(a, b)
  return a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
end

local function cross(a, b)
  return { a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1] }
end

local ZERO = { 0, 0, 0 }

local function unit(a)
  return along(ZERO, a, 1 / math.max(math.sqrt(dot(a, a)), 1e-9) * (1 - 1e-6))
end

local function quaternion(turn)
  local roll, pitch, yaw = math.rad(turn[1]) / 2, math.rad(turn[2]) / 2, math.rad(turn[3]) / 2
  local sx, cx, sy, cy = math.sin(roll), math.cos(roll), math.sin(pitch), math.cos(pitch)
  local sz, cz = math.sin(yaw), math.cos(yaw)
  return {
    sx * cy * cz - cx * sy * sz,
    cx * sy * cz + sx * cy * sz,
    cx * cy * sz - sx * sy * cz,
    cx * cy * cz + sx * sy * sz,
  }
end

local function rotate(q, v)
  return along(v, cross(q, along(cross(q, v), v, q[4])), 2)
end

-- From the space that solids are being described in to the model's.
local place = function(point)
  return point
end

--- Runs `build` with its origin at `at`, turned by `turn`.
function kit.at(at, turn, build)
  local outer, q = place, quaternion(turn or ZERO)
  place = function(point)
    return outer(along(at or ZERO, rotate(q, point), 1))
  end
  build()
  place = outer
end

--- Runs `build(1)` for the left side and `build(-1)` for the right.
function kit.both(build)
  build(1)
  build(-1)
end

--- Runs `build(i)` turned to each of `count` evenly spaced headings.
function kit.around(count, first_yaw, build)
  for i = 1, count do
    kit.at(ZERO, { 0, 0, first_yaw + 360 * (i - 1) / count }, function()
      build(i)
    end)
  end
end

-- The file's axes are Y up and Z forward.
local function vertex(point, divisor)
  return m3d.getVertex(0, point[2] / divisor, point[3] / divisor, point[1] / divisor, 1)
end

-- Spreads whole cells of the paint's map along one direction of a face. Returns a coordinate for each corner.
local function spread(points, direction, paint)
  local low, high, spans = math.huge, -math.huge, {}
  for i, point in ipairs(points) do
    spans[i] = dot(point, direction)
    low, high = math.min(low, spans[i]), math.max(high, spans[i])
  end
  local cells = paint.cells or 1
  local count = math.min(math.max(math.floor((high - low) / (paint.size or math.huge) + 0.5), 1), 2 * cells)
  local first = math.random(-cells, cells - count)
  for i, span in ipairs(spans) do
    spans[i] = (first + count * (0.01 + 0.98 * (span - low) / math.max(high - low, 1e-6))) / cells
  end
  return spans
end

--- A flat convex face, counter-clockwise from outside, whose first edge is its bottom.
function kit.face(corners, paint_name, smooth)
  local paint, points = use_paint(paint_name), {}
  for i, corner in ipairs(corners) do
    points[i] = place(corner)
  end
  local normal = unit(cross(sub(points[3], points[1]), sub(points[#points], points[2])))
  if #points == 3 then
    normal = unit(cross(sub(points[2], points[1]), sub(points[3], points[1])))
  end
  local right = unit(sub(points[2], points[1]))
  local us, vs = spread(points, right, paint), spread(points, cross(right, normal), paint)
  local function corner(i)
    local facing = smooth and unit(sub(place(smooth[i]), place(ZERO))) or normal
    return { vertex(points[i], SCALE), m3d.getUV(us[i], vs[i]), vertex(facing, 1) }
  end
  for i = 3, #points do
    local a, b, c = corner(1), corner(i - 1), corner(i)
    m3d.addTriangleUVN(a[1], a[2], a[3], b[1], b[2], b[3], c[1], c[2], c[3])
  end
end

local function same(a, b)
  return dot(sub(a, b), sub(a, b)) < 1e-6
end

local function add_band(low, high, paint, smooth)
  for i = 1, #low do
    local j = i % #low + 1
    local function normal(k)
      return cross(sub(low[k % #low + 1], low[(k - 2) % #low + 1]), sub(high[k], low[k]))
    end
    if same(high[i], high[j]) then
      kit.face({ low[i], low[j], high[i] }, paint)
    elseif same(low[i], low[j]) then
      kit.face({ high[j], high[i], low[i] }, paint)
    else
      kit.face({ low[i], low[j], high[j], high[i] }, paint, smooth and { normal(i), normal(j), normal(j), normal(i) })
    end
  end
end

--- Joins rings of points, bottom first. A ring's `paint` colours the band below it, and those above until the next.
--- `solid` gives `at`, `turn`, `paint`, `top` (the lid's paint), `open` (no underside) and `smooth`.
function kit.loft(solid, rings)
  kit.at(solid.at, solid.turn, function()
    local paint, first, last = solid.paint, rings[1], rings[#rings]
    if not solid.open and not same(first[1], first[2]) then
      local underside = {}
      for i, point in ipairs(first) do
        underside[#first + 1 - i] = point
      end
      kit.face(underside, paint)
    end
    for i = 2, #rings do
      paint = rings[i].paint or paint
      add_band(rings[i - 1], rings[i], paint, solid.smooth)
    end
    if not same(last[1], last[2]) then
      kit.face(last, solid.top or paint)
    end
  end)
end

--- A rectangle with its corners cut by `cut`, stacked through levels of { length, width, z, paint, x = offset }.
function kit.stack(solid)
  local rings = {}
  for i, level in ipairs(solid) do
    local x, y, z, shift = level[1] / 2, level[2] / 2, level[3], level.x or 0
    local cut = solid.cut and math.min(solid.cut, x * 0.8, y * 0.8)
    local outline = { x, -y, x, y, -x, y, -x, -y }
    if cut then
      outline = { x, cut - y, x, y - cut, x - cut, y, cut - x, y, -x, y - cut, -x, cut - y, cut - x, -y, x - cut, -y }
    end
    rings[i] = { paint = level[4] }
    for k = 1, #outline, 2 do
      table.insert(rings[i], { outline[k] + shift, outline[k + 1], z })
    end
  end
  kit.loft(solid, rings)
end

--- A box around the point `at`.
function kit.box(paint, at, size, turn)
  local length, width, half = size[1], size[2], size[3] / 2
  kit.stack { paint = paint, at = at, turn = turn, { length, width, -half }, { length, width, half } }
end

--- A shape of `sides` sides around Z, through levels of { radius, z, paint, x = offset }.
--- `rough` moves each point in or out by up to that share of its radius.
function kit.lathe(solid)
  local rings, sides = {}, solid.sides or 8
  for i, level in ipairs(solid) do
    rings[i] = { paint = level[3] }
    for k = 1, sides do
      local angle = (k - 1.5) * 2 * math.pi / sides
      local radius = level[1] * (1 + (solid.rough or 0) * (2 * math.random() - 1))
      rings[i][k] = { radius * math.cos(angle) + (level.x or 0), radius * math.sin(angle), level[2] }
    end
  end
  kit.loft(solid, rings)
end

--- The turn that lays a stack or a lathe along +X.
kit.FORWARD = { 0, 90, 0 }

--- A square bar between two points, `width` across at the first and `end_width` at the second. `cut` rounds it.
function kit.bar(paint, from, to, width, end_width, cut)
  local span, far = sub(to, from), end_width or width
  local length = math.sqrt(dot(span, span))
  local turn = { 0, math.deg(math.acos(span[3] / length)), math.deg(math.atan(span[2], span[1])) }
  kit.stack { paint = paint, at = from, turn = turn, cut = cut, { width, width, 0 }, { far, far, length } }
end

--- A flat rectangle that faces +X: a door, a sign or a light.
function kit.sign(paint, at, width, height, turn)
  local y, z = width / 2, height / 2
  kit.at(at, turn, function()
    kit.face({ { 0, -y, -z }, { 0, y, -z }, { 0, y, z }, { 0, -y, z } }, paint)
  end)
end

local bones, current = {}, { pivot = ZERO }

--- Solids made in `build` follow a new bone that turns about `pivot`. Bones made in there follow it too.
function kit.bone(name, pivot, build)
  local parent, bone = current, { pivot = place(pivot) }
  bone.rest = along(ZERO, sub(bone.pivot, parent.pivot), 1 / SCALE)
  bone.index = m3d.addBone(name, parent.index, bone.rest[2], bone.rest[3], bone.rest[1])
  bones[name], current = bone, bone
  m3d.useBone(bone.index)
  build()
  current = parent
  m3d.useBone(parent.index or 0)
end

--- A looping sequence. `pose(phase)` gets 0 to 2 pi and returns { bone = { x, y, z, roll, pitch, yaw by name } }.
function kit.action(name, seconds, pose)
  local frames, steps = {}, 24
  for step = 0, steps do
    local frame = {}
    for bone_name, move in pairs(pose(2 * math.pi * step / steps)) do
      local bone = assert(bones[bone_name], bone_name)
      local p = along(bone.rest, { move.x or 0, move.y or 0, move.z or 0 }, 1 / SCALE)
      local q = quaternion({ move.roll or 0, move.pitch or 0, move.yaw or 0 })
      frame[bone.index] = { p[2], p[3], p[1], q[2], q[3], q[1], q[4] }
    end
    frames[step + 1] = frame
  end
  m3d.addAction(name, seconds, true, frames)
end

--- A kick that is 1 as the phase starts and dies away: recoil.
function kit.kick(phase)
  return math.exp(-1.2 * (phase % (2 * math.pi)))
end

return kit
