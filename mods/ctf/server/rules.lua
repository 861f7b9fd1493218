local rules = wk.class("ctf_rules", {
  help = "Keeps the score. Every map gets one",
  flags = wk.CLASS_AUTO,
  scope = wk.SCOPE_GLOBAL,
  wk.int { "ctf_captures", setting = true, net = true, init = 3, min = 1, max = 99, help = "Needed to win" },
  wk.int { "blue", net = true, help = "Team 1's captures" },
  wk.int { "red", net = true, help = "Team 2's captures" },
  wk.int { "winner", net = true, help = "The team that has just won, or 0" },
  wk.message("ctf_news", { help = "About a flag, or the round", wk.string { "text" }, wk.int { "team" } }),
  wk.message("ctf_drop", { help = "The sender lets go of the flag", flags = wk.TO_SERVER, rate = 2 }),
  wk.command("ctf_restart", "Start the round again", function(self) self:restart() end),
})

local SCORES = { "blue", "red" }
local PAUSE_SECONDS = 5

local function send_to_base(player)
  local starts = {}
  for _, start in ipairs(wk.find_by_class("info_player_start")) do
    if start.team == player.team then table.insert(starts, start) end
  end
  if #starts > 0 then player:place_player(starts[wk.random_int(1, #starts)]) end
end

local function drop_flag_of(player)
  for _, flag in ipairs(wk.find_by_class("ctf_flag")) do
    if flag.carrier == player then flag:drop() end
  end
end

function rules:restart()
  self.blue, self.red, self.winner = 0, 0, 0
  self:think_in(-1)
  for _, flag in ipairs(wk.find_by_class("ctf_flag")) do flag:go_home() end
  for _, player in ipairs(wk.players()) do send_to_base(player) end
end

rules.think = rules.restart

function rules:count_capture(team)
  local score = SCORES[team]
  if self.winner ~= 0 or not score then return end
  self[score] = self[score] + 1
  if self[score] < self.ctf_captures then return end
  self.winner = team
  self:think_in(PAUSE_SECONDS)
  wk.send("ctf_news", nil, nil, { text = score .. " wins the round", team = team })
end

--- A newcomer joins the smaller team.
function rules.player_join(_, player)
  local lead = 0
  for _, other in ipairs(wk.players()) do
    if other ~= player then lead = lead + (other.team == 1 and 1 or -1) end
  end
  player.team = lead > 0 and 2 or 1
  player.teamcolor = wk.team_color(player.team)
  send_to_base(player)
end

function rules.player_leave(_, player)
  drop_flag_of(player)
end

--- Attacking tags an enemy in reach, who drops the flag and starts again.
function rules.player_input(_, player, input)
  if input.pressed & wk.BUTTON_ATTACK == 0 then return end
  local from = player:eyes()
  local to = from + wk.axes_of(input.view).forward * 1024
  local victim = wk.cast { from = from, to = to, ignore = player, hitboxes = true, seen_by = player }.entity
  if victim and victim:is("player") and victim.team ~= player.team then
    drop_flag_of(victim)
    send_to_base(victim)
  end
end

wk.on("ctf_drop", function(_, _, player) drop_flag_of(player) end)
