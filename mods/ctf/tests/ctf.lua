local BLUE_BASE, RED_BASE = { -640, 0 }, { 640, 0 }

local function flag_of(program, team)
  return program:find { classname = "ctf_flag", team = team }
end

local function rules_of(program)
  return program:entities("ctf_rules")[1]
end

--- Returns a client of the blue team who is carrying the red flag.
local function steal_red_flag(server)
  local thief = server:join()
  thief:walk_to(RED_BASE)
  server:wait_until(function() return flag_of(server, 2).away end)
  return thief
end

test("newcomers join the smaller team", function(server)
  local first, second, third = server:join(), server:join(), server:join()
  assert_equal(first:player().team .. second:player().team .. third:player().team, "121")
  second:leave()
  server:wait_until(function() return #server:entities("player") == 2 end)
  assert_equal(server:join():player().team, 2)
end)

test("a capture scores, and a late joiner on a bad link sees it", function(server)
  steal_red_flag(server):walk_to(BLUE_BASE)
  server:wait_until(function() return rules_of(server).blue == 1 end)
  assert_equal(flag_of(server, 2).away, false)
  assert_equal(rules_of(server:join { loss = 0.1 }).blue, 1)
end)

test("enough captures win the round, and another starts", { set = { ctf_captures = 1 } }, function(server)
  local thief = steal_red_flag(server)
  thief:walk_to(BLUE_BASE)
  server:wait_until(function() return rules_of(thief).winner == 1 end)
  server:wait_until(function() return rules_of(thief).winner == 0 and rules_of(thief).blue == 0 end)
end)

test("a dropped flag lies there, then goes home", function(server)
  local thief = steal_red_flag(server)
  thief:walk_to { 300, 0 }
  thief:run("key g")
  thief:walk_to { 0, 0 }
  assert(flag_of(server, 2).away and flag_of(server, 2).origin[1] > 200)
  server:wait_until(function() return not flag_of(server, 2).away end, 30)
  assert_equal(flag_of(server, 2).origin[1], RED_BASE[1])
end)

test("a tagged carrier loses the flag, and a defender returns it", function(server)
  local thief = steal_red_flag(server)
  thief:walk_to { 300, 0 }
  local defender = server:join()
  server:step(server.tickrate)
  local from, to = defender:player().origin, thief:player().origin
  defender:run(("look 2 %f"):format(math.deg(math.atan(to[2] - from[2], to[1] - from[1]))))
  defender:run("+attack")
  server:wait_until(function() return thief:player().origin[1] < -600 end)
  defender:walk_to(flag_of(server, 2).origin)
  server:wait_until(function() return not flag_of(server, 2).away end, 2)
end)

test("the flag of a player who leaves is dropped", function(server)
  local thief = steal_red_flag(server)
  thief:walk_to { 300, 0 }
  thief:leave()
  server:wait_until(function() return flag_of(server, 2).origin[3] < 1 end)
  assert(flag_of(server, 2).away)
end)

test("the score is drawn in the teams' colours", function(server)
  local client, top = server:join { width = 640, height = 360 }, { 220, 0, 200, 60 }
  assert(client:count_pixels(function(red, _, blue) return red > blue + 100 end, top) > 200)
end)

test("the console restarts the round", function(server)
  steal_red_flag(server)
  server:run("ctf_restart")
  assert_equal(flag_of(server, 2).away, false)
end)
