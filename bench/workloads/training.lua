-- For training: a sieve, objects in a heap, permutations, a pendulum, and text.
local composite, primes = {}, 0
for n = 2, 150000 do
  if not composite[n] then
    primes = primes + 1
    for multiple = n * n, 150000, n do composite[multiple] = true end
  end
end
print(primes)

local Queue = {}
Queue.__index = Queue
function Queue:push(event)
  local at = #self + 1
  while at > 1 and self[at // 2].time > event.time do self[at], at = self[at // 2], at // 2 end
  self[at] = event
end
local events = setmetatable({}, Queue)
for i = 1, 40000 do events:push({ time = (i * 7919 ~ i >> 3) % 10007, tags = { i, i + 1 } }) end
table.sort(events, function(a, b) return a.tags[1] % 977 < b.tags[1] % 977 end)
print(#events)

local function arrangements(left, taken)
  if left == 0 then return 1 end
  local found = 0
  for place = 0, 7 do
    if taken & 1 << place == 0 then found = found + arrangements(left - 1, taken | 1 << place) end
  end
  return found
end
print(arrangements(8, 0))

local angle, speed = 1.0, 0.0
for _ = 1, 300000 do
  speed = speed - (angle - angle * angle * angle / 6) * 0.001
  angle = angle + speed * 0.001
  if angle < -2 then break end
end
print(string.format("%.3f", angle))

local lines, totals = {}, {}
for i = 1, 20000 do lines[#lines + 1] = "host" .. i % 211 .. " sent " .. i * 13 % 4096 .. " bytes" end
local log = table.concat(lines, "\n")
for host, size in log:gmatch("(%w+) sent (%d+)") do totals[host] = (totals[host] or 0) + tonumber(size) end
print(totals.host7, #log:gsub("%d+", function(digits) return digits:reverse() end))
