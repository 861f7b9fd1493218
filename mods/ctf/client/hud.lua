local hud = wk.hooks()

local NEWS_SECONDS = 4

function hud:start()
  wk.bind("ctf_drop", "g", "Drop the flag")
  self.news_left = 0
end

function hud.action(_, action, down)
  if action == "ctf_drop" and down then wk.send_to_server("ctf_drop") end
end

wk.on("ctf_news", function(_, news)
  hud.news, hud.news_left = news, NEWS_SECONDS
end)

function hud:update(dt)
  self.news_left = self.news_left - dt
end

local function centred_text(x, y, text, size, color)
  local style = { size = size, color = color, align = wk.ALIGN_CENTER, font = wk.FONT_BOLD, shadow = true }
  wk.hud_text({ x, y }, text, style)
end

local function draw_score(x, team, score)
  wk.hud_rect({ x - 36, 16, 72, 48 }, 8, wk.team_color(team))
  centred_text(x, 20, score, 32)
end

--- A marker that shows through walls.
local function mark_flag(flag)
  if flag.carrier and flag.carrier == wk.local_player() then
    local size = wk.hud_size()
    return centred_text(size.x / 2, size.y * 0.75, "You have the flag. " .. wk.key_label("ctf_drop") .. " drops it", 24)
  end
  local spot = wk.project(flag.origin + wk.vec(0, 0, 128))
  if spot.in_front then wk.hud_rect({ spot.at.x - 7, spot.at.y - 7, 14, 14 }, 7, flag.teamcolor) end
end

function hud:draw()
  local rules, middle = wk.find_by_class("ctf_rules")[1], wk.hud_size().x / 2
  if not rules then return end
  draw_score(middle - 42, 1, rules.blue)
  draw_score(middle + 42, 2, rules.red)
  for _, flag in ipairs(wk.find_by_class("ctf_flag")) do mark_flag(flag) end
  if self.news_left > 0 then centred_text(middle, 84, self.news.text, 26, wk.team_color(self.news.team)) end
end
