local meta = {}
for name in all(split"add,sub,mul,div,idiv,mod,pow,and,or,xor,shl,shr,lshr,rotl,rotr,unm,not,len,peek,peek2,peek4") do
  meta["__" .. name] = function() wait() return name end
end
local x = setmetatable({}, meta)
same(joined(x + 1, 1 - x, x * x, x / 1, x \ 1, x % 2, x ^ 2, x & 1, x | 1, x ^^ 1), "add,sub,mul,div,idiv,mod,pow,and,or,xor")
same(joined(x << 1, x >> 1, x >>> 1, x <<> 1, x >>< 1, -x, ~x, #x, @x, %x, $x), "shl,shr,lshr,rotl,rotr,unm,not,len,peek,peek2,peek4")
function meta.__concat(a, b) return "(" .. tostr(a) .. tostr(b) .. ")" end
function meta.__tostring() return "x" end
same(1 .. x .. 2 .. 3, "1(x23)")
function meta:__call(a, b) return self, b, a end
same(joined(x(1, 2)), "x,2,1")

local function both(a, b, absent) return tostr(a) .. tostr(b) .. (absent or "") end
meta.__add, meta.__sub, meta.__mul, meta.__mod, meta.__pow, meta.__and = both, both, both, both, both, both
local held = {x = x, n = 3}
same(joined(x + 1, 1 + x, 1 - x, x - 1, x * held.n, held.n * x, held.n * held.x, x + "4"), "x1,1x,1x,x1,x3,3x,3x,x4")
same(joined(x % 4, x % 3, x ^ 2, x & 3, band(x, 3), min(x, 1)), "x4,x3,x2,x3,0,0")
meta.__add, meta.__sub, meta.__mul = function(...) return select("#", ...) end, rawequal, function() end
same(joined(x + 1, x - x, x * x), "2,true,[nil]")
function meta.__add(a, depth) return depth > 0 and 1 + (a + (depth - 1)) or 0 end
function meta:__call(depth, last) if depth > 0 then return self(unpack{depth - 1, last}) end return last, depth end
same(joined(x + 300, x(300, "z")), "300,z,0")

local ordered = {__eq = function(a, b) return a.n == b.n and 1 end, __lt = function(a, b) return a.n < b.n end}
local function number(n) return setmetatable({n = n}, ordered) end
same(joined(number(1) == number(1), number(1) ~= number(2), number(1) == {n = 1}), "true,true,false")
same(joined(number(1) < number(2), number(1) > number(2), number(1) <= number(1), number(1) >= number(2)), "true,false,true,false")
local list = {number(1), number(2), number(2)}
same(joined(count(list, number(2)), del(list, number(1)).n, #list, rawequal(list[1], list[2])), "2,1,2,false")

local animal = {legs = 4, speak = function(self) return self.name .. self.legs end}
local bird = setmetatable({legs = 2}, {__index = animal})
local things = {setmetatable({name = "a"}, {__index = bird}), setmetatable({name = "b", legs = 0}, {__index = animal})}
local heard = ""
for thing in all(things) do heard ..= thing:speak() .. tostr(thing.absent) end
same(heard, "a2[nil]b0[nil]")

local store = {}
local proxy = setmetatable({own = 1}, {
  __index = function(_, key) return key == "get" and function(self) return self.own end or store[key] end,
  __newindex = function(_, key, value) store[key] = value * 2 end,
  __len = function() return #store end,
  __pairs = function() return next, store end,
})
proxy[1], proxy[2], proxy.own = 1, 2, 3
heard = proxy:get()
for item in all(proxy) do heard ..= item end
for key in pairs(proxy) do heard ..= key end
same(joined(heard, rawget(proxy, 1), rawlen(proxy)), "32412,[nil],0")
setmetatable({}, {__newindex = store}).y = 5
same(store.y, 5)
same(setmetatable({}, {__index = rawlen})[1], 0)

local endless = {}
setmetatable(endless, {__index = endless})
fails(function() return endless.x end, "loop in gettable")
local sealed = setmetatable({}, {__metatable = "mine"})
same(getmetatable(sealed), "mine")
fails(function() setmetatable(sealed, {}) end, "cannot change a protected metatable")
