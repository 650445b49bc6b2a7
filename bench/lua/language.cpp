#include "snippets.hpp"

namespace kiln8::bench {
namespace {

constexpr auto small = Snippet::small;
constexpr auto large = Snippet::large;

// clang-format off
constexpr Snippet snippets[] = {
  {"", small, "an empty loop"},
  {"r=(x*i+3)*x-i"}, {"r=i/(x+1)"}, {"r=i%(x+1)"}, {R"(r=i\3)"}, {"r=x^3"}, {"r=x^.5"}, {"r=(i<<3|x)>>1^^i"}, {"r=@i+%i+$i"},
  {"if x<9 or i==3 then r=1 else r=2 end"}, {"r=x>9 and i or 0"}, {"r=word<text"},
  {"g=i r=g"}, {"shared+=1"}, {"point.x=point.y+1"}, {"r=point.absent"}, {"r=named[word]"},
  {"few[2]=few[3]"}, {"many[x+1]=many[x+2]"}, {"few[0]=few[-1]"}, {"r=#many"}, {"r=word[2]"},
  {"do local _ENV=point x=y+1 end"},
  {"nothing()"}, {"r,s=same(x,i)"}, {"r=through(x,i)"}, {"r=point:get()"}, {"r=point+point"}, {"r=point(x)"},
  {"r=function() return x end"}, {"local n=0 r=function() n+=1 end r()"},
  {"r={}"}, {"r={x,i,x}"}, {"r={x=x,y=i}"}, {"r={} r.a=1 r.b=2 r.c=3 r.d=4 r.e=5"},
  {"r={} for n=1,200 do r[n]=n end", large}, {"r={} for n=0,199 do r[n]=n end", large}, {"r={} for n=1,200 do r[n*99]=n end", large},
  {"r={} for k,v in pairs(named) do r[k]=v end", large},
  {"r=word..x"}, {"r=x..','..i..word"}, {"r=text..i"}, {"r='' for n=1,200 do r..='a' end", large},
  {"r=0 while r<200 do r+=1 end", large}, {"r=0 ::again:: r+=1 if (r<200) goto again", large},
};
// clang-format on

}  // namespace

void lua_language(Table& table) { race_snippets(table, snippets); }

}  // namespace kiln8::bench
