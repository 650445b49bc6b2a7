-- A closure that sees the same variables is the same closure.
local top = 1
local function plain() return function() return top + flr(1) end end
local function own(value) return function() return value end end
local function fixed() local k = 5 return function() return function() return k end end end
same(plain(), plain())
same(own(1) == own(1), false)
same(fixed() == fixed(), false)
same(fixed()() == fixed()(), false)
top = 2
same(plain()(), 3)
local made = {}
for i = 1, 2 do
  local function shared() return top end
  made[i], made[-i] = shared, function() return i end
end
same(made[1], made[2])
same(made[-1]() + made[-2](), 3)

local function many(...) return ... end
same(joined(many(1, nil, 3)), "1,[nil],3")
same(joined((many(1, 2))), "1")
same(joined(many(1, 2), many(3, 4)), "1,3,4")
same(joined(many()), "")
same(#{many(1, 2), many(nil, 4)}, 3)
local function fixed(a, b, ...) local rest = {...} return a, b, #rest, (...) end
same(joined(fixed(1)), "1,[nil],0,[nil]")
same(joined(fixed(1, 2, 3, 4)), "1,2,2,3")
same(joined(select(-1, 1, 2), select(2, 1, 2, 3)), "2,2,3")
same(pack(nil, nil).n, 2)
same(joined(unpack({1, 2, 3}, 2)), "2,3")
local big = {}
for i = 1, 300 do big[i] = i end
same(select("#", many(unpack(big))), 300)

-- Tail calls take no stack.
local function down(n, ...)
  if (n == 0) return ...
  return down(n - 1, ...)
end
local function plain_down(n) if (n > 0) return plain_down(n - 1) end
same(down(200, "end"), "end")
same(plain_down(200), nil)
local function depth(n) return n > 0 and 1 + depth(n - 1) or 0 end
same(depth(150), 150)

-- Each turn of a loop has variables of its own; closures of one turn share them.
local getters, setters = {}, {}
for i = 1, 2 do
  local twice = i * 2
  getters[i] = function() return function() return i, twice end end
  setters[i] = function(value) twice = value end
end
setters[1](9)
same(joined(getters[1]()()) .. joined(getters[2]()()), "1,92,4")
for _, item in ipairs{1, 2} do getters[item] = function() item += 10 return item end end
same(joined(getters[1](), getters[1](), getters[2]()), "11,21,12")
local made = {}
do
  ::again::
  local fresh = #made
  add(made, function() fresh += 1 return fresh end)
  if (#made < 2) goto again
end
same(joined(made[1](), made[2](), made[1]()), "1,2,2")
local function outer(count)
  local function again(n) return n > 0 and again(n - 1) or count end
  count += 1
  return again(2)
end
same(outer(1), 2)

local thing = {inner = {}}
function thing.inner:name(suffix) return self == thing.inner and "me" .. suffix end
same(thing.inner:name"!", "me!")

-- Built-ins can be replaced, and passed round.
local old_abs = abs
function abs(x) return "mine" end
function ceil() return "local" end
same(joined(abs(-1), old_abs(-1), ceil(1)), "mine,1,local")
same(joined(type(type), type(all{}), type(nil), select("#", type())), "function,function,nil,0")
same(joined(assert(1, 2)), "1,2")
same(joined(pcall, error, string, _G, _set_helpers), "[nil],[nil],[nil],[nil],[nil]")
