-- `welkin test .` runs these, each with a server of its own on the mod's map.

test("it spins until it is fired", function(server)
  server:step(10)
  assert(server:find("beacon").angles[2] > 0)

  server:fire("beacon")
  local yaw = server:find("beacon").angles[2]
  server:step(10)
  assert_equal(server:find("beacon").angles[2], yaw)
end)

test("a late joiner on a bad link sees its state", function(server)
  server:fire("beacon")
  server:step(10)
  local client = server:join { loss = 0.1 }
  assert_equal(client:find("beacon").on, false)
end)

test("it is drawn", function(server)
  local client = server:join()
  assert(client:count_pixels(function(red, green, blue) return red > green + 30 and green > blue + 20 end) > 100)
end)

test("one player's key switches it, and the other is told", function(server)
  local first, second = server:join(), server:join()
  first:run("key b")
  server:wait_until(function() return not second:find("beacon").on end)

  local function is_green(red, green, blue) return green > 200 and red < 80 and blue < 80 end
  server:wait_until(function() return second:count_pixels(is_green, { 0, 0, 320, 60 }) > 0 end)
end)
