#include <cstdlib>
#include <set>

#include "console/api/api.hpp"
#include "console/fixture.hpp"
#include "media/files.hpp"

namespace kiln8::console {
namespace {

using System = ConsoleTest;

TEST_F(System, PeekAndPokeTakeSeveralValuesOfEachWidth) {
  EXPECT_EQ(values("peek(0x4300, 3)", "poke(0x4300, 1, 258, -0.5)"), "1 2 255");
  EXPECT_EQ(values("peek2(0x4301, 2)", "poke2(0x4301, -2, 300.5)"), "-2 300");
  EXPECT_EQ(values("@0x4302, peek4(0x4300, 2)", "poke4(0x4300, 1.5, -7.25)"), "1 1.5 -7.25");
  EXPECT_EQ(values("select('#', peek(0, 0)), select('#', peek(0, -1)), select('#', peek(0, 32767))"), "0 0 32767");
  EXPECT_EQ(values("select('#', peek(0, nil))"), "0");
  EXPECT_EQ(values("@9", "poke(9, 5) poke(9)"), "0");
}

TEST_F(System, AddressesWrap) {
  EXPECT_EQ(values("@0xffff, @0, peek2(-1)", "poke2(0xffff, 0x0201)"), "1 2 513");
  EXPECT_EQ(values("@0xfffe, @1, @2", "memset(0xfffe, 7, 4)"), "7 7 0");
}

TEST_F(System, MemcpyHandlesOverlapAcrossPages) {
  EXPECT_EQ(values("peek(0x1ffe, 5)", "poke(0x1ffe, 1, 2, 3, 4) memcpy(0x1fff, 0x1ffe, 4)"), "1 1 2 3 4");
  EXPECT_EQ(values("peek(0x1ffe, 4)", "poke(0x1ffe, 1, 2, 3, 4) memcpy(0x1ffe, 0x1fff, 3)"), "2 3 4 4");
  EXPECT_EQ(values("@0", "poke(1, 5) memcpy(0, 1, -1) memset(0, 9, -1)"), "0");
}

TEST_F(System, EveryKindOfWriteRemapsMemory) {
  for (const std::string write : {"poke(0x5f54, 0x80)", "poke2(0x5f53, 0x8000)", "poke4(0x5f51, 0x8000)",
                                  "memset(0x5f54, 0x80, 1)", "poke(9, 0x80) memcpy(0x5f54, 9, 1)"}) {
    EXPECT_EQ(values("@0, peek(0)", "poke(0x8000, 42)" + write), "42 42") << write;
  }
}

TEST_F(System, OnlySomePagesHoldTheScreen) {
  const auto screen_at = [&](const std::string& registers) {
    run("poke(0x5f55, " + registers + ")");
    return memory().physical(address::screen);
  };
  EXPECT_EQ(screen_at("0"), 0);
  EXPECT_EQ(screen_at("0xa0"), 0xa000);
  for (const char* refused : {"0x20", "0x40", "0x61", "0xb0", "0xa0, 0x80"}) EXPECT_EQ(screen_at(refused), 0x6000);
  EXPECT_EQ(screen_at("0x80, 0xa0"), 0x8000);
}

TEST_F(System, MapLayoutFollowsItsRegisters) {
  run("");
  EXPECT_EQ(memory().map().height, 64);
  EXPECT_EQ(memory().map().cell(1, 32), 0x1001);
  run("poke(0x5f56, 0x80, 0)");
  EXPECT_EQ(memory().map().height, 128);
  EXPECT_EQ(memory().map().cell(255, 127), 0xffff);
  run("poke(0x5f56, 0x10, 64)");
  EXPECT_EQ(memory().map().cell(0, 1), 0x1040);
}

TEST_F(System, ResetKeepsTheCursorAndGpio) {
  EXPECT_EQ(values("@0x5f26, @0x5f25, @0x5f2d, @0x5f55, @0x5f57, @0x5f80", "memset(0x5f00, 0xa5, 0x81) reset()"),
            "165 6 0 96 128 165");
}

TEST_F(System, RandomNumbersArePico8s) {
  EXPECT_EQ(values("tostr(rnd(), 1), rnd(0), tostr(rnd(1), 1)", "srand(0)"), "0x0000.8474 0 0x0000.5724");
  EXPECT_EQ(values("rnd{}, rnd{'only'}, rnd'1' < 1, rnd(nil)"), "[nil] only true 0");
  EXPECT_EQ(values("a == rnd()", "memcpy(0, 0x5f44, 8) a = rnd() memcpy(0x5f44, 0, 8)"), "true");
}

TEST_F(System, SeedDecidesTheRandomNumbers) {
  const std::string first = run("printh(rnd(9999))", {.seed = 1});
  EXPECT_EQ(run("printh(rnd(9999))", {.seed = 1}), first);
  EXPECT_NE(run("printh(rnd(9999))", {.seed = 2}), first);
}

TEST_F(System, GlyphsAreConstants) { EXPECT_EQ(values("⬅️, ❎, █, ▒, ★"), "0 5 0.5 23130.5 -20128.5"); }

TEST_F(System, StatHasTheRightTypes) {
  EXPECT_EQ(values("stat(5), stat(11), stat(30), stat(57), stat(100), stat(101), stat(110), stat(120), stat(999)"),
            "43 1 false false [nil] [nil] false false 0");
  EXPECT_EQ(run("printh(stat(6))", {.parameter = "ab♥"}), "ab♥");
}

TEST_F(System, StatMeasuresLiveMemory) {
  EXPECT_EQ(values("b - a > 15, stat(0) - a < 1, stat(99) >= stat(0)",
                   "a = stat(0) big = {} for i = 1, 2048 do big[i] = i end b = stat(0) big = nil"),
            "true true true");
}

TEST_F(System, StatTellsTheHostsTime) {
  host.now = {.seconds = 1709251198, .zone_seconds = 3600};
  EXPECT_EQ(run("for n = 80, 85 do printh(stat(n)) end"), "2024 2 29 23 59 58");
  EXPECT_EQ(run("for n = 90, 95 do printh(stat(n)) end"), "2024 3 1 0 59 58");
}

TEST_F(System, SoundFunctionsReachTheMixer) {
  EXPECT_EQ(values("sfx(3, 2, 5), stat(48), stat(52)"), "2 3 5");
  EXPECT_EQ(values("stat(57), stat(54)", "poke(0x3104, 1) poke2(0x3244, 0x0e18) music(1)"), "true 1");
  EXPECT_EQ(values("serial(0x808, 0xfffe, 8), stat(108), serial(0x805, 0, 8)"), "8 8 0");
}

TEST_F(System, PrinthShowsAnyValue) {
  EXPECT_EQ(run("printh() printh(nil) printh'❎' printh(setmetatable({}, {__tostring = function() return 'x' end}))"),
            "[nil] ❎ x");
  EXPECT_EQ(values("stat(4)", "printh('♥', '@clip')"), "♥");
}

TEST_F(System, ExtcmdAsksTheHost) {
  run("extcmd('screen', 2) extcmd('set_filename', '../a_%d') extcmd'unknown' extcmd'shutdown' extcmd'video'");
  ASSERT_EQ(host.requests.size(), 2);
  EXPECT_EQ(host.requests[0].kind, Request::Kind::screenshot);
  EXPECT_EQ(host.requests[0].scale, 2);
  EXPECT_EQ(host.requests[1].text, "%2e.%2fa_%d");
  EXPECT_EQ(console->status(), Status::shut_down);
}

TEST_F(System, OnlySomeFunctionsSurviveANewEnvironment) {
  EXPECT_EQ(run("local out = printh do local _ENV = {} out(peek ~= nil) out(time ~= nil) out(rnd) out(t) end"),
            "true true [nil] [nil]");
  EXPECT_EQ(values("__catch_up, __begin_loop, type(help)"), "[nil] [nil] function");
}

TEST_F(System, EveryFunctionTakesAnyArgumentsWithACollectionAfterEveryAllocation) {
  const std::string arguments[] = {"",
                                   "nil, nil, nil, nil",
                                   "{}, {}, {}, {}",
                                   "'x', 'y', 'z', 'w'",
                                   "print, true",
                                   "0x8000, 0x8000, 0x8000, 0x8000",
                                   "0x7fff.ffff, 0x7fff, 0x7fff, 0x7fff",
                                   "-1, -1, -1"};
  for (const lua::Section& section : api()) {
    for (const lua::Builtin& builtin : section.builtins) {
      if (builtin.is(lua::Builtin::hidden)) continue;
      std::string code;
      for (const std::string& list : arguments) {
        code += "coresume(cocreate(function() " + std::string(builtin.name) + "(" + list + ") end))\n";
      }
      start(code);
      console->machine().vm->heap().collect_eagerly();
      step(20);
      EXPECT_NE(console->status(), Status::failed) << builtin.name << ": " << output();
    }
  }
}

TEST(Api, DeclaresEachNameOnceWithASummary) {
  std::set<std::string_view> names;
  for (const lua::Section& section : api()) {
    for (const lua::Builtin& builtin : section.builtins) {
      EXPECT_TRUE(names.insert(builtin.name).second) << builtin.name;
      EXPECT_TRUE(builtin.is(lua::Builtin::hidden) || !builtin.summary.empty()) << builtin.name;
    }
  }
}

TEST(Api, PageIsCurrent) {
  const std::string path = KILN8_SOURCE_DIR "/docs/api.md";
  const std::string page = api_page();
  if (std::getenv("KILN8_UPDATE") != nullptr) media::replace_file(path, bytes_of(page));
  EXPECT_TRUE(text_of(media::read_file(path, 1 << 20)) == page) << "Run again with KILN8_UPDATE=1 to rewrite " << path;
}

}  // namespace
}  // namespace kiln8::console
