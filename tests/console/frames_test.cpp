#include "cart/palette.hpp"
#include "console/fixture.hpp"

namespace kiln8::console {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

class Frames : public ConsoleTest {
 protected:
  /// Lua that spends `share` of a frame.
  static std::string busy(const std::string& share) {
    return " local until_ = stat(1) + " + share + " while stat(1) < until_ do end ";
  }

  /// Gets past the first turn, which has the cycles of a 30 fps frame.
  void start_at_60(const std::string& code) {
    start("_set_fps(60) flip() " + code);
    step();
  }

  int shown_colour() {
    const uint32_t colour = console->picture().colour(0, 0);
    return std::ranges::find(cart::colours, colour) - cart::colours.begin();
  }

  std::vector<int> colours_of_next(int frames) {
    std::vector<int> colours;
    for (int i = 0; i < frames; ++i) {
      step();
      colours.push_back(shown_colour());
    }
    return colours;
  }
};

TEST_F(Frames, CallbacksRunInOrderAtThirtyFrames) {
  start("printh'top' function _init() printh'i' end function _update() printh'u' end function _draw() printh'd' end");
  step(4);
  EXPECT_EQ(output(), "top i u d u d");
}

TEST_F(Frames, Update60RunsEveryFrameAndHidesUpdate) {
  start("function _update() printh'no' end function _update60() printh(stat(8)) end");
  step(3);
  EXPECT_EQ(output(), "60 60 60");
}

TEST_F(Frames, CallbacksMayBeLocalOrSetLater) {
  start("local function _init() _update60 = function() printh'a' _update60 = function() printh'b' end end end");
  step(3);
  EXPECT_EQ(output(), "a b b");
}

TEST_F(Frames, RedefinedFlipDoesNotBreakTheLoop) {
  start("flip = nil holdframe = 1 function _draw() printh'd' end");
  step(4);
  EXPECT_EQ(output(), "d d");
}

TEST_F(Frames, TimeCountsUpdates) {
  start("function _init() printh(t()) end function _update() printh(time()) end");
  step(4);
  EXPECT_EQ(output(), "0.0333 0.0667 0.1");
}

TEST_F(Frames, TimeLandsExactlyOnWholeSeconds) {
  EXPECT_EQ(values("tostr(t(), 1)", "for i = 1, 29 do flip() end"), "0x0001.0000");
}

TEST_F(Frames, FlipLoopsShowEachFrame) {
  start("for c = 1, 9 do cls(c) flip() end");
  EXPECT_THAT(colours_of_next(5), ElementsAre(1, 1, 2, 2, 3));
  start("_set_fps(60) for c = 1, 9 do cls(c) flip() end");
  EXPECT_THAT(colours_of_next(3), ElementsAre(1, 2, 3));
  start("_set_fps(15) for c = 1, 9 do cls(c) flip() end");
  EXPECT_THAT(colours_of_next(5), ElementsAre(1, 1, 1, 1, 2));
}

TEST_F(Frames, FlipWorksInsideCoroutinesAndCallbacks) {
  start("coresume(cocreate(function() foreach({1, 2}, function(c) cls(c) flip() end) end))");
  EXPECT_THAT(colours_of_next(3), ElementsAre(1, 1, 2));
}

TEST_F(Frames, YieldOutsideACoroutineEndsTheFrame) {
  start("for c = 1, 9 do cls(c) yield() end");
  EXPECT_THAT(colours_of_next(3), ElementsAre(1, 1, 2));
}

TEST_F(Frames, LoopWithNoFlipIsShownAndSeesTimeAndButtons) {
  start("cls(3) while t() < 1 do end cls(4) while not btn(4) do end");
  step(50);
  EXPECT_EQ(shown_colour(), 3);
  step(20);
  EXPECT_EQ(shown_colour(), 4);
  EXPECT_EQ(console->status(), Status::running);
  step(2, {.pads = {button::o}});
  EXPECT_EQ(console->status(), Status::ended);
}

TEST_F(Frames, WaitingForAButtonInsideUpdateEnds) {
  start("function _update() while not btn(5) do end stop() end");
  step(40, {});
  step(2, {.pads = {button::x}});
  EXPECT_EQ(console->status(), Status::ended);
}

TEST_F(Frames, EndlessLoopsGiveTheCallerItsTurn) {
  for (const char* code : {"::a:: goto a", "function _draw() while true do end end", "run()",
                           "while true do memcpy(0, 0x8000, 0x7fff) end", "while true do stat(0) end",
                           "while true do load'none' reload(0, 0, 1, 'no' .. rnd()) end"}) {
    start(code);
    step(4);
    EXPECT_EQ(console->status(), Status::running) << code;
  }
}

/// Each body makes the host go through thousands of slots or characters, which PICO-8 does for nothing.
TEST_F(Frames, LateFrameUpdatesTwiceAndIsNeverShownHalfDrawn) {
  start_at_60("function _update60() printh'u' end function _draw() cls(8)" + busy("1.2") + "cls(7) printh'd' end");
  EXPECT_THAT(colours_of_next(6), ElementsAre(0, 7, 7, 7, 7, 7));
  EXPECT_EQ(output(), "u d u u d u u d");
  EXPECT_NEAR(console->cpu_load(), 1.23, 0.02);
}

TEST_F(Frames, OneLateFrameDoesNotSlowTheRest) {
  start_at_60("n = 0 function _update60() n += 1" + busy("(n == 1 and 1.5 or 0.7)") +
              "end function _draw() printh(n) end");
  step(7);
  EXPECT_EQ(output(), "1 3 4 5 6");
}

TEST_F(Frames, PicturesComeEvenlyWhateverTheLoad) {
  start("c = 0 function _draw() c += 1 cls(c)" + busy("c % 2 * 0.9") + "end");
  EXPECT_THAT(colours_of_next(6), ElementsAre(1, 1, 2, 2, 3, 3));
}

TEST_F(Frames, FrameRateHalvesWhenLate) {
  start("function _draw() printh(stat(7))" + busy("1.1") + "end");
  step(6);
  EXPECT_EQ(output(), "30 15");
}

TEST_F(Frames, LongInitIsNotALateFrame) {
  start("function _init()" + busy("5.5") + "end function _update() printh'u' end function _draw() printh'd' end");
  step(10);
  EXPECT_EQ(output(), "");
  step(4);
  EXPECT_EQ(output(), "u d u d");
}

TEST_F(Frames, MeterCountsCyclesOfTheCartsOwnRate) {
  const std::string measure = "flip() for i = 1, 34 do cls() end";
  EXPECT_EQ(values("flr(stat(1) * 100 + 0.5), flr(stat(2) * 100 + 0.5)", measure), "25 25");
  EXPECT_EQ(values("flr(stat(1) * 100 + 0.5)", "_set_fps(60)" + measure), "50");
  EXPECT_EQ(values("stat(1) > 0.1, stat(2) < 0.001", "flip() for i = 1, 20000 do end"), "true true");
}

TEST_F(Frames, PictureChangedIsFalseBetweenFramesAndWhenStill) {
  start("function _draw() cls(t() > 0.11 and 2 or 1) end");
  std::string changes;
  for (int i = 0; i < 6; ++i) {
    step();
    changes += console->picture_changed() ? 'x' : '.';
  }
  EXPECT_EQ(changes, "x...x.");
}

TEST_F(Frames, ASecondHas22050Samples) {
  start("");
  size_t count = 0;
  for (int i = 0; i < frames_per_second; ++i) {
    step();
    count += console->samples().size();
  }
  EXPECT_EQ(count, 22050);
}

TEST_F(Frames, EndedCartKeepsItsPicture) {
  run("cls(9)");
  step(5);
  EXPECT_EQ(console->status(), Status::ended);
  EXPECT_EQ(shown_colour(), 9);
}

TEST_F(Frames, StopPrintsAndEndsEvenInACoroutine) {
  EXPECT_EQ(run("coresume(cocreate(function() stop('█', 0, 0, 12) end)) printh'after'"), "");
  EXPECT_EQ(console->status(), Status::ended);
  EXPECT_EQ(shown_colour(), 12);
}

TEST_F(Frames, FailureNamesFileLineAndCalls) {
  host.sources["games/lib/tools.lua"] = "-- tools\nfunction boom()\n  local x = nil + 1\nend\n";
  host.sources["games/main.p8"] = p8("#include lib/tools.lua\nfunction _draw()\n  boom()\nend");
  console.emplace(host, "games/main.p8");
  step();
  ASSERT_EQ(console->status(), Status::failed);
  EXPECT_THAT(console->failure().message, StartsWith("games/lib/tools.lua:3: attempt to perform arithmetic"));
  EXPECT_THAT(console->failure().traceback,
              ElementsAre("games/lib/tools.lua:3: in function 'boom'", "games/main.p8:6: in function '_draw'"));
}

TEST_F(Frames, SyntaxErrorIsTheCartsFailure) {
  EXPECT_THAT(run("x = 1\nx = = 2"), StartsWith("game.p8:5: "));
  step(3);
  EXPECT_EQ(console->status(), Status::failed);
}

TEST_F(Frames, UnreadableCartIsRefusedByName) {
  host.sources["games/empty.p8"] = "";
  for (const std::string path : {"games/empty.p8", "games/missing.p8"}) {
    EXPECT_THAT([&] { Console(host, path); }, testing::ThrowsMessage<Error>(StartsWith(path + ": ")));
  }
}

}  // namespace
}  // namespace kiln8::console
