-- The map's own sky is blue. The entity's is the dusk, tinted so that it has no blue at all.
local function shows_tinted_sky(client)
  local red, _, blue = client:pixel(client.width / 2, 20)
  return red > 0 and blue == 0
end

test("firing it switches it on every client", function(server)
  local clients = { server:join(), server:join() }
  assert(not shows_tinted_sky(clients[1]))
  server:fire("sky")
  for _, client in ipairs(clients) do
    server:wait_until(function() return client:find("sky").on end)
    assert(shows_tinted_sky(client))
  end
end)

test("a late joiner on a bad link has it in the first frame", function(server)
  server:fire("sky")
  assert(shows_tinted_sky(server:join { loss = 0.1 }))
end)

test("the cube has no gaps, and the world is in front of it", function(server)
  server:fire("sky")
  local client = server:join()
  for _, view in ipairs { "-50 0", "-50 135", "-89 270" } do
    client:run("look " .. view)
    server:step()
    assert_equal(client:count_pixels(function(_, _, blue) return blue > 0 end, { 0, 0, client.width, 80 }), 0)
  end
  client:run("look 60 0")
  server:step()
  assert(not shows_tinted_sky(client))
end)
