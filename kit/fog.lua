-- fog of war. an eye is a table
-- with x, y and a radius, sight,
-- of up to 112 pixels.
-- darker is a table for pal().
-- scratch is the address of free
-- rows of a sheet, as many as the
-- viewport is high
function new_fog(darker,scratch)
 -- visited has a bit for a tile,
 -- 16 tiles to a word. stood has
 -- the most sight from each tile
 return {darker=darker,scratch=scratch,visited={},stood={}}
end

-- the bits of the 17 tiles from
-- tile x,y to the right
local function fog_bits(fog,x,y)
 local word=y+x\16/256
 return ((fog.visited[word] or 0)|(fog.visited[word+1/256] or 0)<<16)>>>x%16&0x1.ffff
end

function fog_visited(fog,x,y)
 return fog_bits(fog,x\8,y\8)&0x.0001>0
end

-- the tiles whose middles lie in
-- a circle about x,y, by row. bit
-- 16 is the column that x is in
local fog_discs={}
local function fog_disc(x,y,radius)
 local key=radius\1+(x&6)/8+(y&6)/64
 local disc=fog_discs[key]
 if not disc then
  disc,x,y,radius={},(x&6)/8-.375,(y&6)/8-.375,radius\1/8
  for row=ceil(y-radius),y+radius do
   local half=sqrt(radius*radius-(row-y)*(row-y))
   disc[row]=(0x.0002<<flr(x+half+16))-(0x.0001<<ceil(x-half+16))
  end
  fog_discs[key]=disc
 end
 return disc
end

-- uncovers a little more than
-- the eye sees, for a dim rim
local function fog_visit(visited,x,y,sight)
 local word,shift=y\8+x\128/256,x\8%16
 for row,bits in pairs(fog_disc(4,4,sight+12)) do
  row+=word
  visited[row-1/256]=bits<<shift&0x.ffff|(visited[row-1/256] or 0)
  visited[row]=bits>>>16-shift&0x.ffff|(visited[row] or 0)
  visited[row+1/256]=bits>>>16>>>16-shift&0x.ffff|(visited[row+1/256] or 0)
 end
end

local fog_pixel={}
for i=0,17 do
 fog_pixel[0x.0001<<i]=i*8
end

-- calls f(x,y,width) for each
-- run of set bits
local function fog_runs(bits,x,y,f)
 while bits>0 do
  local first=bits&-bits
  bits+=first
  local after=bits&-bits
  bits-=after
  f(x+fog_pixel[first],y,fog_pixel[after]-fog_pixel[first])
 end
end

local function fog_cloud(x,y,width)
 rectfill(x+4,y-2,x+width-4,y+10,0)
 circfill(x+4,y+4,6)
 circfill(x+width-4,y+4,6)
end

-- visits what the eyes see. gives
-- those near the screen, and by
-- row the tiles wholly in sight
local function fog_look(fog,eyes,cam_x,cam_y,left)
 local near,lit,taken,rows={},{},{},0
 for _,eye in ipairs(eyes) do
  local x,y,sight=eye.x,eye.y,eye.sight
  local column,row=x\8,y\8
  local tile=row+column/256
  if sight>(fog.stood[tile] or -1) then
   fog.stood[tile]=sight
   fog_visit(fog.visited,x,y,sight)
  end
  if abs(x-cam_x-64)<sight+65 and abs(y-cam_y-64)<sight+65 then
   add(near,eye)
   rows+=row
   -- a second eye adds little
   if not taken[tile] then
    taken[tile],column=true,left+16-column
    for dy,bits in pairs(fog_disc(x,y,sight-6)) do
     lit[row+dy]=bits>>>column|(lit[row+dy] or 0)
    end
   end
  end
 end
 return near,lit,flr(rows/#near+.5)
end

-- the largest block of lit tiles
-- that is centred on a row
local function fog_core(lit,row,left,top)
 local bits,x0,y0,w0,h0=0x1.ffff,0,0,0,0
 for reach=0,5 do
  local h=reach*16+8
  bits&=(lit[row-reach] or 0)&(lit[row+reach] or 0)
  fog_runs(bits,left,(row-reach)*8-top,function(x,y,w)
   if(w*h>w0*h0) x0,y0,w0,h0=x,y,w,h
  end)
 end
 return x0,y0,x0+w0,y0+h0
end

-- covers the viewport, a part of
-- the screen. call it with the
-- camera that drew the map
function draw_fog(fog,eyes,x,y,w,h)
 local state,cam_x,cam_y={},%0x5f28,%0x5f2a
 for at=0x5f00,0x5f30,4 do
  state[at]=$at
 end
 local sheet,page,first_row=@0x5f54,fog.scratch>>8&0xe0,fog.scratch>>6&127
 local left,top,bottom=(cam_x+x)\8,(cam_y+y)\8,(cam_y+y+h-1)\8
 local shift,end_row=cam_y+y-first_row,first_row+h
 local near,lit,middle=fog_look(fog,eyes,cam_x,cam_y,left)

 -- copy the scene off screen,
 -- and cut the eyes out of it.
 -- lit tiles are not laid back,
 -- so a crowd's core is skipped
 poke(0x5f54,0)
 memcpy(fog.scratch,0x6000+y*64,h*64)
 poke(0x5f55,page)
 pal(0)
 fillp()
 camera(cam_x,shift)
 local function cut(x,y,right,down)
  y=mid(first_row,y,end_row)
  clip(x,y,max(right-x),mid(y,down,end_row)-y)
  for _,eye in ipairs(near) do
   circfill(eye.x,eye.y,eye.sight,0)
  end
 end
 local x0,y0,x1,y1=fog_core(lit,middle,left*8-cam_x,shift)
 cut(0,0,128,y0)
 cut(0,y0,x0,y1)
 cut(max(x1),y0,128,y1)
 cut(0,y1,128,128)

 -- lay the rest back, darker
 poke(0x5f54,page,0x60)
 camera(cam_x,cam_y)
 clip(x,y,w,h)
 pal(fog.darker)
 palt()
 local function darken(x,y,width)
  -- sspr must stay on the sheet
  local sx,sy=max(x-cam_x),max(y-shift)
  sspr(sx,sy,min(x+width-cam_x,128)-sx,min(y+8-shift,128)-sy,sx+cam_x,sy+shift)
 end
 for row=top,bottom do
  fog_runs(fog_bits(fog,left,row)&~(lit[row] or 0),left*8,row*8,darken)
 end
 pal(0,0)
 for row=top,bottom do
  fog_runs(fog_bits(fog,left,row)^^0x1.ffff,left*8,row*8,fog_cloud)
 end
 poke(0x5f54,sheet)
 for at,word in pairs(state) do
  poke4(at,word)
 end
end
