-- The map's entity starts off, and is tinted so that it has no blue at all.
test("the library switches it on the server, and draws it on the client", function(server)
  local client = server:join { loss = 0.1 }
  local function blue() return select(3, client:pixel(client.width / 2, 20)) end
  assert(blue() > 0)
  server:fire("sky")
  server:wait_until(function() return client:find("sky").on end)
  assert_equal(blue(), 0)
end)
