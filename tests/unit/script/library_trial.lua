-- Calls the string, table and coroutine libraries with seeded random arguments, and returns a digest of the results.
math.randomseed(1)
local digest = 1

local function record(ok, ...)
  local results = ok and table.pack(...) or { "failed", n = 1 }
  for i = 1, results.n do
    for _, byte in ipairs { (tostring(results[i]) .. ";"):byte(1, -1) } do digest = digest * 31 + byte end
  end
end

local function random_text(pieces, most)
  local text = ""
  for _ = 1, math.random(0, most) do text = text .. pieces[math.random(#pieces)] end
  return text
end

local function all_matches(...)
  local found = ""
  for a, b in string.gmatch(...) do found = found .. a .. "," .. tostring(b) .. "|" end
  return found
end

local letters = { "a", "a", "b", "B", "1", " ", "(", ")", "]", "-", "\0", "\200" }
local syntax = {
  "a", "b", ".", "%a", "%d", "%S", "%w", "%p", "%U", "[ab]", "[^a]", "[%a1]", "[a-c]", "[]]", "[a-]", "*", "+", "-",
  "?", "(", ")", "()", "(.)", "(a*)", "%1", "%2", "^", "$", "%b()", "%f[%w]", "%", "[", "%(", "\0", "\200",
}
for _ = 1, 20000 do
  local text, pattern, start = random_text(letters, 8), random_text(syntax, 4), math.random(-10, 10)
  record(pcall(string.find, text, pattern, start, start == 2))
  record(pcall(string.match, text, pattern))
  record(pcall(all_matches, text, pattern, start // 3))
  record(pcall(string.gsub, text, pattern, random_text({ "x", "%0", "%1", "%2", "%%", "%" }, 2), math.abs(start)))
  record(pcall(string.gsub, text, pattern, start > 0 and string.upper or { a = "A", b = false }))
end

for _ = 1, 5000 do
  local list = { random_text(letters, 6):byte(1, -1) }
  local a, b, c = math.random(-1, 7), math.random(-1, 7), math.random(-1, 7)
  record(pcall(table.insert, list, a, b))
  record(pcall(table.remove, list, c))
  record(pcall(table.sort, list, a > b and function(x, y) return x > y end or nil))
  record(pcall(table.concat, list, "+", a, b))
  record(pcall(table.unpack, list))
  record(pcall(table.unpack, table.move(list, a, b, c), -1, 16))
end

local counter = coroutine.wrap(function(a, b) error(select(2, pcall(coroutine.yield, a, b)) + coroutine.yield()) end)
for i = 1, 4 do record(pcall(counter, i, i + 1)) end
local thread = coroutine.create(function(...) return coroutine.yield(...) end)
for i = 1, 3 do record(true, coroutine.status(thread), coroutine.resume(thread, i, nil)) end
record(xpcall(error, string.upper, "x"))
return digest
