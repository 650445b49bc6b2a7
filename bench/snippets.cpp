#include "snippets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "core.hpp"
#include "media/files.hpp"
#include "scratch.hpp"

namespace kiln8::bench {
namespace {

namespace fs = std::filesystem;

constexpr Play one_task{.frames = 10, .times_task = true};

constexpr std::string_view cart_text = R"lua(pico-8 cartridge // http://www.pico-8.com
version 42
__lua__
for address = 0, 0x2fff, 4 do poke4(address, address * 0x12.3457) end
cartdata("kiln8_bench")
local function nothing() end
function same(a, b) return a, b end
function through(...) return same(...) end
local class = {{ get = function(self) return self.x end, __add = same, __call = same }}
class.__index = class
local point, few, many, named = setmetatable({{ x = 1, y = 2 }}, class), {{ 1, 2, 3, 4 }}, {{}}, {{}}
local word, text, csv = "kiln", "", ""
for n = 1, 200 do many[n], named["k" .. n], text, csv = n, n, text .. chr(97 + n % 26), csv .. n .. "," end
local worker = cocreate(function() while true do yield() end end)
local shared, done = 0
function _draw()
  if (done or not btn(5)) return
  local r, s
  for round = 1, {} do
    for i = 1, 250 do
      local x = i & 63
      {}
    end
  end
  done = true
  memset(0x5f10, 143, 16)
end
)lua";

constexpr int turns_per_round = 250;

/// 0 if the core cannot run it.
double seconds_a_turn(const fs::path& core, const Snippet& snippet) {
  const Scratch folder;
  const fs::path cart = folder.path() / "snippet.p8";
  const int rounds = snippet.size == Snippet::small ? 400 : snippet.size == Snippet::large ? 8 : 40;
  media::replace_file(cart, bytes_of(fmt::format(cart_text, rounds, snippet.code)));
  const std::optional<CoreTimes> times = time_core(core, cart, one_task);
  return times ? times->task / (rounds * turns_per_round) : 0;
}

}  // namespace

void race_snippets(Table& table, std::span<const Snippet> snippets, std::optional<double> goal) {
  const fs::path& peer = table.options().peer;
  std::vector<Result> results;
  for (const Snippet& snippet : snippets) {
    const std::string name(snippet.name.empty() ? snippet.code : snippet.name);
    if (!table.wants(name)) continue;
    const double seconds = seconds_a_turn(KILN8_CORE, snippet);
    if (seconds == 0) throw Error(fmt::format("this snippet fails: {}", snippet.code));
    results.push_back({name, "turn", seconds, seconds_a_turn(peer, snippet), peer.stem(),
                       snippet.size == Snippet::bulk_copy ? 1 : goal});
  }
  std::ranges::stable_sort(results, {}, [](const Result& result) { return result.peer / result.ours; });
  for (const Result& result : results) table.report(result);
}

}  // namespace kiln8::bench
