pico-8 cartridge // http://www.pico-8.com
version 42
__lua__
-- depth rows, fog and the minimap
#include ../../kit/depth.lua
#include ../../kit/fog.lua
#include ../../kit/minimap.lua

darker=split"0,1,1,2,1,5,6,2,4,9,3,1,1,2,5,0"
-- the base sheet from row 22
scratch=22*64

function names(rows,top,bottom)
 local text=""
 depth_each(rows,top,bottom,function(thing) text..=thing.name end)
 return text
end

function draw_state()
 return {%0x5f54,peek(0x5f00,0x34)}
end

function cpu_of(f,...)
 local before=stat(1)
 f(...)
 return stat(1)-before
end

-- count eyes in a square of that
-- side, about the viewport's middle
function crowd(count,side)
 local eyes={}
 for i=1,count do
  add(eyes,{x=264+rnd(side)-side/2,y=253+rnd(side)-side/2,sight=28,blip=12})
 end
 return eyes
end

function test_rows_go_back_to_front(t)
 local rows=depth_rows(8)
 local a,b,c,d={name="a",y=30},{name="b",y=-3},{name="c",y=12},{name="d",y=12}
 for thing in all{a,b,c,d} do depth_place(rows,thing) end
 t.equal(names(rows,-8,99),"bdca")
 t.equal(names(rows,8,23),"dc")
 c.y=15
 depth_place(rows,c)
 t.equal(names(rows,-8,99),"bdca","a move inside a row")
 d.y=40
 depth_place(rows,d)
 depth_remove(b)
 depth_remove(b)
 t.equal(names(rows,-8,99),"cad")
 depth_each(rows,0,99,depth_remove)
 t.equal(names(rows,-8,99),"")
end

function test_a_move_costs_the_same_in_a_full_row(t)
 local function cost(count)
  local rows,first=depth_rows(8),{y=0}
  depth_place(rows,{y=8})
  depth_place(rows,{y=0})
  depth_place(rows,first)
  for i=1,count do depth_place(rows,{y=0}) end
  first.y=8
  t.step()
  return cpu_of(depth_place,rows,first)
 end
 t.near(cost(1000),cost(1),0x.0002)
end

function test_fog_has_three_kinds_of_ground(t)
 local fog,eye=new_fog(darker,scratch),{x=30,y=50,sight=12}
 for x in all{30,90} do
  eye.x=x
  cls(7)
  draw_fog(fog,{eye},0,0,128,106)
 end
 t.equal({pget(90,50),pget(30,50),pget(60,10),pget(60,106)},{7,6,0,7})
 t.equal({fog_visited(fog,30,50),fog_visited(fog,60,10)},{true,false})
end

function test_fog_darkens_exactly_what_is_out_of_sight(t)
 for view in all{{0,0,128,106,200,200,scratch},{9,21,101,90,-13,187,0xa000},{0,8,128,120,443,5,0xc200},{5,40,99,30,77,33,0xa400}} do
  local x,y,w,h,cam_x,cam_y,address=unpack(view)
  local fog,eyes=new_fog(darker,address),{}
  draw_fog(fog,{{x=cam_x+64,y=cam_y+64,sight=112}},x,y,w,h)
  for i=1,6 do
   add(eyes,{x=cam_x+rnd(168)-20,y=cam_y+rnd(168)-20,sight=4+rnd(40)})
  end
  -- and a crowd
  local crowd_x,crowd_y=cam_x+rnd(100),cam_y+rnd(100)
  for i=1,20 do
   add(eyes,{x=crowd_x+rnd(30),y=crowd_y+rnd(30),sight=16+rnd(12)})
  end

  cls()
  camera(cam_x,cam_y)
  for eye in all(eyes) do circfill(eye.x,eye.y,eye.sight,1) end
  camera()
  local expected={}
  for i=0,0x3fff do
   local px,py,colour=i%128,i\128,flr(rnd(16))
   local is_dark=pget(px,py)==0 and px>=x and px<x+w and py>=y and py<y+h
   expected[i]=is_dark and darker[colour] or colour
   pset(px,py,colour)
  end

  camera(cam_x,cam_y)
  draw_fog(fog,eyes,x,y,w,h)
  camera()
  for i=0,0x3fff do
   t.equal(pget(i%128,i\128),expected[i],i%128 ..","..i\128)
  end
 end
end

function test_fog_keeps_to_its_scratch_rows(t)
 for y in all{-20,10,40,90} do
  memset(0xa000,0x77,0x2000)
  draw_fog(new_fog(darker,0xa800),{{x=64,y=y,sight=60}},0,20,128,40)
  for at=0xa000,0xbfff do
   if(at<0xa800 or at>=0xb200) t.equal(@at,0x77)
  end
 end
end

function test_minimap_merges_its_layers(t)
 poke(0x5f57,64)
 memset(0x2000,1,0x1000)
 sset(12,4,11)
 mset(41,21,2)
 local mini,eye=new_minimap(64,48,32,darker,{[2]=7}),{y=160,sight=48}
 for x in all{80,320} do
  eye.x=x
  cls(14)
  for i=1,4 do draw_minimap(mini,10,20,{eye},{{x=496,y=368,blip=8},{x=0,y=0}}) end
 end
 local function at(x,y) return pget(10+x,20+y) end
 t.equal({at(20,10),at(21,10),at(5,10),at(0,0),at(31,23)},{7,11,3,0,8})
 t.equal({at(32,0),at(0,24)},{14,14},"its size")
end

function test_the_draw_state_is_kept(t)
 local fog,mini=new_fog(darker,scratch),new_minimap(64,64,32,darker)
 pal(3,4) palt(5,true) pal(2,130,1) clip(1,2,30,40) camera(5,6) color(9) fillp(0x5a5a)
 poke(0x5f54,0xa0)
 local before=draw_state()
 draw_fog(fog,crowd(2,9),0,0,128,106)
 t.equal(draw_state(),before)
 draw_minimap(mini,0,0,crowd(2,9),crowd(2,9))
 t.equal(draw_state(),before)
end

function test_armies_stay_in_budget(t)
 for army in all{{40,512},{40,128},{40,64},{40,40},{20,32}} do
  local fog,mini,eyes=new_fog(darker,scratch),new_minimap(64,64,32,darker),crowd(unpack(army))
  -- all of the ground is visited
  draw_fog(fog,{{x=264,y=253,sight=112},unpack(eyes)},0,0,128,106)
  local fog_cpu,mini_cpu=0,0
  for frame=1,32 do
   for eye in all(eyes) do eye.x+=.5 end
   t.step()
   camera(203,205)
   fog_cpu=max(fog_cpu,cpu_of(draw_fog,fog,eyes,0,0,128,106))
   camera()
   mini_cpu=max(mini_cpu,cpu_of(draw_minimap,mini,0,0,eyes,eyes))
  end
  t.at_most(fog_cpu,.15,"fog")
  t.at_most(mini_cpu,.03,"minimap")
 end
end

function _update() end
function _draw() end
