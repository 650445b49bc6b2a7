#include <gmock/gmock.h>

#include <cmath>
#include <kiln8/dust.hpp>
#include <kiln8/error.hpp>
#include <kiln8/gradient.hpp>
#include <kiln8/plasma.hpp>

#include "effects/pictures.hpp"
#include "raster/simd.hpp"

namespace kiln8 {
namespace {

using testing::ElementsAre;

constexpr int own_function = 6;

int plain_combine(int how, int a, int b, int levels) {
  const std::array<int, 7> results{a + b, a - b,    std::min(a + b, levels - 1), std::max(a - b, 0), a * b / levels,
                                   a ^ b, 3 * a - b};
  return results[how] & (levels - 1);
}

/// A random plasma, and its picture worked out a pixel at a time.
struct RandomPlasma {
  RandomPlasma(Dice& dice, Depth depth) : expected(dice.roll(1, 300), dice.roll(1, 5), depth) {
    const int levels = 1 << static_cast<int>(depth);
    for (int index = 0, count = dice.roll(1, 4); index < count; ++index) {
      const Surface table = dice.noise(dice.roll(1, 400), dice.roll(1, 7), depth);
      const Point offset = dice.point(0, 1000);
      const int how = dice.roll(0, own_function);
      if (index == 0) {
        plasma.emplace(table);
      } else if (how == own_function) {
        plasma->add(table, [](int a, int b) { return 3 * a - b; });
      } else {
        plasma->add(table, static_cast<Combine>(how));
      }
      plasma->move(index, {offset.x - 9 * table.width(), offset.y - 900 * table.height()});
      fill_pixels(expected, [&](int x, int y) {
        const int value = table.get((x + offset.x) % table.width(), (y + offset.y) % table.height());
        return index == 0 ? value : plain_combine(how, expected.get(x, y), value, levels);
      });
    }
  }

  Surface expected;
  std::optional<Plasma> plasma;
};

TEST(Plasma, EveryTargetGivesThePlainResultAndLeavesTheRestOfTheBuffer) {
  Dice dice(1);
  for (int round = 0; round < 120; ++round) {
    const RandomPlasma random(dice, round % 2 == 0 ? Depth::bits4 : Depth::bits8);
    const Surface& picture = random.expected;
    const Surface before = dice.noise(picture.width() + 5, picture.height() + 1, picture.depth());
    Surface expected = before;
    fill_pixels(expected, [&](int x, int y) { return (picture.view().contains(x, y) ? picture : before).get(x, y); });
    simd::for_each_target([&](const char* name) {
      Surface buffer = before;
      View part = buffer;
      part.width = picture.width();
      part.height = picture.height();
      random.plasma->draw(part);
      EXPECT_TRUE(buffer == expected) << name << ", round " << round;
    });
  }
}

TEST(Plasma, DrawsThroughAPalette) {
  Dice dice(2);
  const Palette palette = gradient({0xff000000, 0xffff8040});
  for (const Depth depth : {Depth::bits4, Depth::bits8}) {
    for (const Point size : {Point{301, 70}, {9001, 2}}) {
      Plasma plasma(dice.noise(333, 41, depth));
      plasma.move(plasma.add(dice.noise(700, 50, depth)), {tiny, huge});
      Surface indexed(size.x, size.y, depth);
      plasma.draw(indexed);

      const int stride = size.x + 3;
      std::vector<uint32_t> pixels(stride * size.y, 1);
      plasma.draw(View32{pixels.data(), size.x, size.y, stride * 4}, palette);
      for (int at = 0; at < stride * size.y; ++at) {
        ASSERT_EQ(pixels[at], at % stride < size.x ? palette[indexed.get(at % stride, at / stride)] : 1);
      }
    }
  }
}

TEST(Plasma, RefusesTablesAndTargetsThatDoNotFit) {
  Plasma plasma(Surface(4, 4));
  Surface packed(4, 4, Depth::bits4);
  EXPECT_THROW(plasma.add(packed), Error);
  EXPECT_THROW(plasma.add(Surface()), Error);
  EXPECT_THROW(plasma.draw(packed), Error);
  EXPECT_THROW(plasma.move(1, {}), Error);
  move_away(plasma);
  EXPECT_THROW(plasma.draw(packed), Error);
}

TEST(PlasmaTable, IsTwiceTheScreenAndWrapsClampsOrFits) {
  const auto table = [](Overflow overflow) {
    return as_text(plasma_table(4, 1, [](int x, int) { return x - 0.5; }, {.overflow = overflow, .low = 1, .high = 4}));
  };
  EXPECT_THAT(table(Overflow::wrap), ElementsAre("34123412", "34123412"));
  EXPECT_EQ(table(Overflow::clamp).front(), "11123444");
  EXPECT_EQ(table(Overflow::fit).front(), "11223344");
}

TEST(PlasmaTable, TakesAnyValue) {
  const std::array<double, 4> values{not_a_number, 1e300, -1e300, HUGE_VAL};
  const auto table = [&](Overflow overflow) {
    return plasma_table(2, 1, [&](int x, int) { return values[x]; }, {.depth = Depth::bits4, .overflow = overflow});
  };
  EXPECT_EQ(as_text(table(Overflow::clamp)).front(), ".?..");
  EXPECT_EQ(as_text(table(Overflow::fit)).front(), "8?.8");
  EXPECT_THROW(plasma_table(2, 1, plasma_rings, {.low = 5, .high = 4}), Error);
  EXPECT_THROW(plasma_table(huge, 1, plasma_rings), Error);
}

TEST(PlasmaTable, TheClassicFunctionsFollowTheirFormulas) {
  for (double y = 0; y < 400; y += 37) {
    for (double x = 0; x < 640; x += 41) {
      ASSERT_NEAR(plasma_rings(x, y), 64 + 63 * std::sin(std::hypot(200 - y, 320 - x) / 16), 0.01);
      ASSERT_NEAR(plasma_weave(x, y),
                  64 + 63 * std::sin(x / (37 + 15 * std::cos(y / 74))) * std::cos(y / (31 + 11 * std::sin(x / 57))),
                  0.05);
    }
  }
}

TEST(Gradient, EndsOnTheLastColourOrLoops) {
  std::array<uint32_t, 4> entries{};
  fill_gradient(entries, {0xff000030, 0xff300000});
  EXPECT_THAT(entries, ElementsAre(0xff000030, 0xff100020, 0xff200010, 0xff300000));
  fill_gradient(entries, {0xff000030, 0xff300000}, Ends::looped);
  EXPECT_THAT(entries, ElementsAre(0xff000030, 0xff180018, 0xff300000, 0xff180018));
  EXPECT_EQ(gradient({7})[200], 7U);
  EXPECT_THROW(gradient({}), Error);
}

Surface dusty(const Dust& dust, double seconds) {
  Surface screen(127, 127);
  draw_dust(Canvas(screen), dust, seconds);
  return screen;
}

TEST(Dust, DependsOnSeedAndTimeAlone) {
  const Surface first = dusty({}, 2.5);
  EXPECT_FALSE(dusty({}, 2.6) == first);
  EXPECT_FALSE(dusty({.seed = 2}, 2.5) == first);
  EXPECT_TRUE(dusty({}, 2.5) == first);
}

TEST(Dust, DriftsAndWrapsAround) {
  const Surface start = dusty({}, 0);
  const Surface later = dusty({}, 1);
  for (int y = 0; y < 127; ++y) {
    for (int x = 0; x < 90; ++x) ASSERT_EQ(later.get(x + 30, y), start.get(x, y));
  }
  EXPECT_TRUE(dusty({}, 64) == start);
  EXPECT_TRUE(dusty({}, -64'000'000) == start);
}

TEST(Dust, WobblesAndHasTwoSizes) {
  EXPECT_FALSE(dusty({.drift_x = 0}, 0.25) == dusty({.drift_x = 0}, 0));
  EXPECT_TRUE(dusty({.drift_x = 0, .wobble = 0}, 0.25) == dusty({.drift_x = 0, .wobble = 0}, 0));
  EXPECT_NEAR(count_of(dusty({.large_share = 0}, 1), 7), 64, 3);
  EXPECT_NEAR(count_of(dusty({.large_share = 1}, 1), 7), 256, 12);
}

TEST(Dust, StaysInTheClipWithAnyNumbers) {
  Surface screen(8, 8, Depth::bits4);
  const Canvas window = Canvas(screen).clipped({3, 2, 2, 3});
  for (const double number : {0.0, 0.3, 0.6, not_a_number, 1e300, -1e300}) {
    draw_dust(window, {.spacing = 1, .drift_y = number, .wobble = number, .large_share = 1}, number);
  }
  EXPECT_EQ(count_of(screen, 7), 6);
  EXPECT_THROW(draw_dust(window, {.spacing = 0}, 0), Error);
}

}  // namespace
}  // namespace kiln8
