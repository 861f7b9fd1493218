local sky = wk.class("env_skycube", {
  help = "A tinted sky that is drawn by this script. Firing it switches it",
  scope = wk.SCOPE_GLOBAL,
  wk.sky { "skyset", key = true, net = true, init = "dusk", help = "Six images in gfx/env" },
  wk.color { "tint", key = true, net = true, init = { 255, 255, 255 }, help = "Multiplies them" },
  wk.float { "distance", key = true, net = true, init = 4096, help = "From the eye to each face" },
  wk.bool { "on", key = true, net = true, init = true, help = "Shown" },
})

function sky:use(use) -- On the server.
  self.on = wk.switched(use, self.on)
end

local faces = { rt = { 0, 0 }, bk = { 0, 90 }, lf = { 0, 180 }, ft = { 0, 270 }, up = { -90, 0 }, dn = { 90, 0 } }

function sky:draw() -- On each client.
  if not self.on then return end
  for face, angles in pairs(faces) do
    local axes = wk.axes_of(angles)
    wk.tri_begin { texture = "gfx/env/" .. self.skyset .. "_" .. face, primitive = wk.TRIANGLE_STRIP, clamp = true }
    wk.tri_color(self.tint)
    for corner = 0, 3 do
      local u, v = corner % 2, corner // 2
      wk.tri_vertex(wk.camera_origin() + wk.rotate(axes, { 1, 1 - 2 * u, 1 - 2 * v }) * self.distance, u, v)
    end
    wk.tri_end()
  end
end
