#include <gtest/gtest.h>

#include <climits>
#include <functional>
#include <kiln8/canvas.hpp>
#include <kiln8/convert.hpp>
#include <kiln8/error.hpp>
#include <random>
#include <string>
#include <vector>

#include "capped.hpp"
#include "raster/images.hpp"
#include "raster/plain_renderer.hpp"
#include "raster/simd.hpp"

namespace kiln8::test {
namespace {

/// Pixels in an allocation of exactly their size, so that a sanitizer sees any access past either end.
struct Buffer {
  View view() { return {bytes.data(), width, height, pitch, depth}; }

  int width;
  int height;
  int pitch;
  Depth depth;
  std::vector<uint8_t> bytes;
};

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  int between(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1)); }
  bool one_in(int n) { return between(1, n) == 1; }
  Depth depth() { return one_in(2) ? Depth::bits4 : Depth::bits8; }
  Fill fill() { return static_cast<Fill>(between(0, 2)); }
  Point point() { return {between(-20, 150), between(-10, 30)}; }

  Rect rect() {
    const Point corner = point();
    return {corner.x, corner.y, between(-1, one_in(2) ? 18 : 170), between(-1, one_in(8) ? 170 : 24)};
  }

  Ink ink() {
    Ink ink = between(0, 255);
    if (one_in(3)) ink = Ink::dither(between(0, 0xffff), between(0, 255), between(0, 255));
    ink.gaps = one_in(2);
    if (one_in(5)) ink.planes = between(0, 255);
    return ink;
  }

  Style style(const Remap& remap) {
    return {.key = between(-1, 3),
            .flip = static_cast<Flip>(between(0, 3)),
            .remap = one_in(4) ? &remap : nullptr,
            .gaps = static_cast<uint16_t>(one_in(5) ? between(0, 0xffff) : 0)};
  }

  Buffer buffer(int width, int height, Depth depth, int slack) {
    const int row = (width * static_cast<int>(depth) + 7) / 8;
    Buffer made = {width, height, row + slack, depth, std::vector<uint8_t>((row + slack) * height - slack)};
    for (uint8_t& byte : made.bytes) byte = between(0, one_in(2) ? 3 : 255);
    return made;
  }

 private:
  std::mt19937 engine_;
};

/// A target, things to draw on it, and the dice that made them.
struct Scene {
  explicit Scene(unsigned seed)
      : dice(seed),
        target(dice.buffer(dice.one_in(3) ? 128 : dice.between(1, 160), dice.between(1, 24), dice.depth(),
                           dice.one_in(2) ? 0 : 3)),
        image(dice.one_in(3) ? dice.buffer(128, 128, Depth::bits4, 0)
                             : dice.buffer(dice.between(8, dice.one_in(2) ? 12 : 200), dice.between(1, 20),
                                           dice.one_in(5) ? dice.depth() : target.depth, dice.between(0, 1))),
        cells(dice.buffer(24, 6, Depth::bits8, 1)) {
    for (uint8_t& colour : remap) colour = dice.between(0, 255);
  }

  Rect clip() { return dice.one_in(3) ? dice.rect() : target.view().bounds(); }
  Rect part() { return {dice.between(-3, 8), dice.between(-3, 4), dice.between(0, image.width), dice.between(0, 20)}; }
  TileMap map() { return {cells.view(), image.view(), dice.one_in(4) ? dice.between(1, 8) : 8, dice.one_in(2)}; }

  Dice dice;
  Buffer target;
  Buffer image;
  Buffer cells;
  Remap remap;
};

/// `make` returns a random command, which draws with either renderer.
void expect_plain_result(auto make) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    Scene scene(seed);
    for (int round = 0; round < 25; ++round) {
      const Rect clip = scene.clip();
      const auto command = make(scene, scene.dice);
      Buffer wanted = scene.target;
      command(PlainRenderer(wanted.view(), clip));
      simd::for_each_target([&](const char* name) {
        Buffer drawn = scene.target;
        command(Canvas(drawn.view()).clipped(clip));
        EXPECT_TRUE(drawn.bytes == wanted.bytes) << name << ", seed " << seed << ", round " << round;
      });
      if (testing::Test::HasFailure()) return;
    }
  }
}

TEST(Canvas, ClearsAndPlotsAsThePlainRenderer) {
  expect_plain_result([](Scene&, Dice& dice) {
    return [back = dice.ink(), at = dice.point(), ink = dice.ink()](const auto& canvas) {
      canvas.clear(back);
      canvas.pixel(at, ink);
    };
  });
}

TEST(Canvas, DrawsLinesAsThePlainRenderer) {
  expect_plain_result([](Scene&, Dice& dice) {
    return [from = dice.point(), to = dice.point(), ink = dice.ink()](const auto& canvas) {
      canvas.line(from, to, ink);
      canvas.line({from.x, to.y}, to, ink);
      canvas.line(from, {from.x + to.y % 4, to.y}, ink);
    };
  });
}

TEST(Canvas, DrawsShapesAsThePlainRenderer) {
  expect_plain_result([](Scene&, Dice& dice) {
    return [kind = dice.between(0, 3), area = dice.rect(), radius = dice.between(-1, dice.one_in(4) ? 90 : 12),
            ink = dice.ink(), fill = dice.fill()](const auto& canvas) {
      if (kind == 0) canvas.rect(area, ink, fill);
      if (kind == 1) canvas.oval(area, ink, fill);
      if (kind == 2) canvas.circle({area.x, area.y}, radius, ink, fill);
      if (kind == 3) canvas.rounded_rect(area, radius, ink, fill);
    };
  });
}

TEST(Canvas, BlitsAsThePlainRenderer) {
  expect_plain_result([](Scene& scene, Dice& dice) {
    return [&scene, part = scene.part(), at = dice.point(), style = dice.style(scene.remap)](const auto& canvas) {
      canvas.blit(scene.image.view(), part, at, style);
    };
  });
}

TEST(Canvas, ScalesAsThePlainRenderer) {
  expect_plain_result([](Scene& scene, Dice& dice) {
    const Rect part = scene.part();
    Rect area = dice.rect();
    if (dice.one_in(3)) area.width = part.width + dice.between(-3, 6);
    return [&scene, part, area, style = dice.style(scene.remap)](const auto& canvas) {
      canvas.scale(scene.image.view(), part, area, style);
    };
  });
}

TEST(Canvas, DrawsTilesAsThePlainRenderer) {
  expect_plain_result([](Scene& scene, Dice& dice) {
    return [map = scene.map(), part = scene.part(), at = dice.point(),
            style = dice.style(scene.remap)](const auto& canvas) { canvas.tiles(map, part, at, style); };
  });
}

TEST(Canvas, DrawsTexturedLinesAsThePlainRenderer) {
  expect_plain_result([](Scene& scene, Dice& dice) {
    const TextureWalk walk = {dice.between(0, 200 << 16), dice.between(0, 50 << 16), dice.between(-99999, 99999),
                              dice.between(-30000, 30000)};
    return [map = scene.map(), from = dice.point(), to = dice.point(), walk,
            style = dice.style(scene.remap)](const auto& canvas) {
      canvas.textured_line(from, to, map, walk, style);
      canvas.textured_line(from, {to.x, from.y}, map, walk, style);
      canvas.textured_line(from, {from.x, to.y}, map, walk, style);
    };
  });
}

TEST(Canvas, DrawsImagesWiderThanOnePlanOfColumns) {
  Dice dice(1);
  for (const Depth depth : {Depth::bits4, Depth::bits8}) {
    Buffer image = dice.buffer(2500, 2, depth, 0);
    for (const int width : {1700, 2500, 2900}) {
      Surface wanted(3001, 2, depth);
      PlainRenderer(wanted, wanted.bounds()).scale(image.view(), {0, 0, 2500, 2}, {3, 0, width, 2}, {});
      simd::for_each_target([&](const char* name) {
        Surface drawn(3001, 2, depth);
        Canvas(drawn).scale(image.view(), {3, 0, width, 2});
        EXPECT_TRUE(drawn == wanted) << name << ' ' << width;
      });
    }
  }
}

TEST(Images, AreReadARowAtATimeWhenDrawnOntoThemselves) {
  const Buffer start = Dice(2).buffer(128, 4, Depth::bits4, 0);
  for (const Rect area : {Rect{5, 0, 128, 4}, Rect{0, 0, 128, 4}, Rect{-4, 0, 150, 4}}) {
    Buffer image = start;
    Buffer wanted = start;
    PlainRenderer(wanted.view(), {0, 0, 128, 4}).scale(image.view(), {0, 0, 128, 4}, area, {});
    simd::for_each_target([&](const char* name) {
      Buffer drawn = start;
      raster::scale(Canvas(drawn.view()), drawn.view(), {0, 0, 128, 4}, area, Flip::none, raster::shading_of({}));
      EXPECT_TRUE(drawn.bytes == wanted.bytes) << name;
    });
  }
}

TEST(Canvas, DrawsAnImageThatSharesItsMemoryAsIfItWereACopy) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    Scene scene(seed);
    Dice& dice = scene.dice;
    const Point skipped{dice.between(0, scene.target.width - 1) / 2, dice.between(0, scene.target.height - 1)};
    const auto inner_view = [&](Buffer& buffer) {
      return ConstView{buffer.view().row(skipped.y) + skipped.x, buffer.width - 2 * skipped.x,
                       buffer.height - skipped.y, buffer.pitch, buffer.depth};
    };
    const Rect part = inner_view(scene.target).bounds();
    const int growth = dice.between(0, 1) * dice.between(-9, 9);
    const Rect area{dice.between(-4, 40), dice.between(-4, 12), part.width + growth, part.height + growth};
    const Style style = dice.style(scene.remap);
    Buffer wanted = scene.target;
    PlainRenderer(wanted.view(), wanted.view().bounds()).scale(inner_view(scene.target), part, area, style);

    Buffer drawn = scene.target;
    if (growth == 0) Canvas(drawn.view()).blit(inner_view(drawn), {area.x, area.y}, style);
    if (growth != 0) Canvas(drawn.view()).scale(inner_view(drawn), area, style);
    ASSERT_TRUE(drawn.bytes == wanted.bytes) << "seed " << seed;
  }
}

TEST(Canvas, KeepsToItsClipWhateverTheCoordinates) {
  const Capped capped;
  Scene scene(3);
  const std::array extremes = {INT_MIN, INT_MIN + 1, -70000, -1, 0, 5, 40, 70000, INT_MAX - 1, INT_MAX};
  const auto any = [&] { return extremes[scene.dice.between(0, extremes.size() - 1)]; };
  Buffer sheet = scene.dice.buffer(128, 128, Depth::bits4, 0);
  const Rect clip = {3, 2, 90, 4};
  for (const Depth depth : {Depth::bits4, Depth::bits8}) {
    Surface surface(100, 8, depth);
    const Canvas canvas = Canvas(surface).clipped(clip);
    for (int round = 0; round < 4000; ++round) {
      const Rect a = {any(), any(), any(), any()};
      const Rect b = {any(), any(), any(), any()};
      const Style style = scene.dice.style(scene.remap);
      const TileMap map = {scene.cells.view(), sheet.view(), scene.dice.between(7, 8)};
      canvas.pixel({a.x, a.y}, 1);
      canvas.line({a.x, a.y}, {b.x, b.y}, 1);
      canvas.rect(a, 1, scene.dice.fill());
      canvas.circle({a.x, a.y}, b.x, 1, scene.dice.fill());
      canvas.oval(a, 1, scene.dice.fill());
      canvas.rounded_rect(a, b.x, 1, scene.dice.fill());
      canvas.blit(sheet.view(), a, {b.x, b.y}, style);
      canvas.scale(sheet.view(), a, b, style);
      canvas.tiles(map, a, {b.x, b.y}, style);
      canvas.textured_line({a.x, a.y}, {b.x, b.y}, map, {any(), any(), any(), any()}, style);
    }
    canvas.clear(0);
    EXPECT_TRUE(surface == Surface(100, 8, depth));
  }
}

std::string picture(int width, int height, const std::function<void(const Canvas&)>& draw) {
  Surface surface(width, height);
  draw(Canvas(surface));
  std::string text;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) text += surface.get(x, y) ? '#' : '.';
    text += '\n';
  }
  return text;
}

TEST(Canvas, ShapesHaveTheirKnownPixels) {
  EXPECT_EQ(picture(9, 5,
                    [](const Canvas& canvas) {
                      canvas.circle({4, 4}, 4, 1, Fill::outline);
                    }),
            "...###...\n"
            ".##...##.\n"
            ".#.....#.\n"
            "#.......#\n"
            "#.......#\n");
  EXPECT_EQ(picture(16, 3,
                    [](const Canvas& canvas) {
                      canvas.oval({0, 0, 16, 5}, 1);
                    }),
            "...##########...\n"
            ".##############.\n"
            "################\n");
  EXPECT_EQ(picture(8, 3,
                    [](const Canvas& canvas) {
                      canvas.rounded_rect({0, 0, 8, 8}, 2, 1);
                    }),
            "..####..\n"
            ".######.\n"
            "########\n");
  EXPECT_EQ(picture(7, 4,
                    [](const Canvas& canvas) {
                      canvas.line({12, 6}, {0, 0}, 1);
                    }),
            "#......\n"
            ".##....\n"
            "...##..\n"
            ".....##\n");
}

TEST(Canvas, AStippleLeavesThePatternsSetBitsAlone) {
  std::array<uint8_t, 4> pixels = {1, 1, 1, 1};
  Canvas(View{pixels.data(), 4, 1, 4}).clear(Ink::stipple(0b1010 << 12, 7));
  EXPECT_EQ(pixels, (std::array<uint8_t, 4>{1, 7, 1, 7}));
}

TEST(Canvas, ALineFromFarAwayKeepsItsCourse) {
  for (const int far : {70'000, 1'000'000, INT_MAX / 3}) {
    const auto shallow = [far](const Canvas& canvas) { canvas.line({-3 * far, -far}, {6, 2}, 1); };
    EXPECT_EQ(picture(8, 3, shallow), "##......\n..###...\n.....##.\n") << far;
    const auto steep = [far](const Canvas& canvas) { canvas.line({1 + far, -3 * far}, {1 - far, 3 * far}, 1); };
    EXPECT_EQ(picture(3, 3, steep), ".#.\n.#.\n#..\n") << far;
  }
}

TEST(Canvas, AHugeStretchShowsTheRightPartOfItsImage) {
  Surface image(5, 1);
  image.set(3, 0, 1);
  const auto shown = [&](int left, Flip flip) {
    return picture(2, 1, [&](const Canvas& canvas) { canvas.scale(image, {left, 0, 1'000'000, 1}, {.flip = flip}); });
  };
  EXPECT_EQ(shown(-700'000, Flip::none), "##\n");
  EXPECT_EQ(shown(-700'000, Flip::x), "..\n");
  EXPECT_EQ(shown(-300'000, Flip::x), "##\n");
}

TEST(Canvas, EmptyViewsDrawNothing) {
  const Capped capped;
  Surface surface(40, 4);
  for (const View empty : {View{}, View{nullptr, 0, INT_MAX}, View{nullptr, INT_MIN, INT_MIN}, View{nullptr, 8, -1}}) {
    for (const Canvas canvas : {Canvas(empty), Canvas(surface)}) {
      canvas.blit(empty, {0, 0}, {.key = no_key});
      canvas.scale(empty, {0, 0, 8, 8}, {0, 0, 40, 4}, {.key = no_key});
      canvas.tiles({empty, surface, 4, true}, {0, 0, INT_MAX, INT_MAX}, {});
      canvas.textured_line({0, 0}, {30, 3}, {empty, surface, 4, true}, {});
    }
    Canvas(empty).circle({0, 0}, 5, 1, Fill::outside);
    Canvas(empty).line({0, 0}, {5, 3}, 1);
    convert(empty, {}, View32{nullptr, INT_MAX, INT_MAX});
  }
  EXPECT_TRUE(surface == Surface(40, 4));
}

TEST(Surface, IsRefusedPastItsLimitsBeforeItIsAllocated) {
  const Capped capped;
  for (const int side : {max_side + 1, INT_MAX, -1, INT_MIN}) {
    EXPECT_THROW(Surface(side, max_side), Error);
    EXPECT_THROW(Surface(max_side, side), Error);
  }
  for (const int bits : {0, 1, 32}) EXPECT_THROW(Surface(max_side, max_side, static_cast<Depth>(bits)), Error);
  EXPECT_EQ(Surface(max_side, 1).width(), max_side);
}

TEST(Surface, IsEmptyOnceMovedFrom) {
  std::vector<Surface> surfaces(3, Surface(40, 4));
  const Surface taken = std::move(surfaces[0]);
  surfaces[2] = std::move(surfaces[1]);
  EXPECT_TRUE(surfaces[0] == Surface() && surfaces[1] == Surface() && surfaces[2] == taken);
  Canvas(surfaces[0]).clear(1);
}

TEST(Canvas, RefusesATileMapThatMakesNoSense) {
  Surface bytes(8, 8);
  const Surface nibbles(8, 8, Depth::bits4);
  EXPECT_THROW(Canvas(bytes).tiles({nibbles, bytes}, {0, 0, 1, 1}, {}), Error);
  EXPECT_THROW(Canvas(bytes).tiles({bytes, bytes, 0}, {0, 0, 1, 1}, {}), Error);
  EXPECT_THROW(Canvas(bytes).tiles({bytes, bytes, 9}, {0, 0, 1, 1}, {}), Error);
}

TEST(Convert, LooksUpEachPixelThatLiesInBothViews) {
  Dice dice(4);
  Palette palette;
  for (uint32_t& colour : palette) colour = dice.between(0, 0xffff) * 0x10001U ^ dice.between(0, 0xffff);
  for (int round = 0; round < 60; ++round) {
    Buffer image = dice.buffer(dice.between(1, 140), dice.between(1, 4), dice.depth(), dice.between(0, 2));
    const int width = dice.between(1, 140);
    std::vector<uint32_t> wanted(width * 3);
    std::vector<uint16_t> wanted565(width * 3);
    for (int i = 0; i < width * 3; ++i) {
      if (image.view().contains(i % width, i / width)) wanted[i] = palette[image.view().get(i % width, i / width)];
      wanted565[i] = to_rgb565(wanted[i]);
    }
    simd::for_each_target([&](const char* name) {
      std::vector<uint32_t> got(width * 3);
      std::vector<uint16_t> got565(width * 3);
      convert(image.view(), palette, View32{got.data(), width, 3, width * 4});
      convert(image.view(), palette, View16{got565.data(), width, 3, width * 2});
      EXPECT_EQ(got, wanted) << name;
      EXPECT_EQ(got565, wanted565) << name;
    });
  }
  EXPECT_EQ(to_rgb565(0xffff8008), 0xfc01);
}

TEST(Convert, RefusesToOverwriteItsImage) {
  std::array<uint32_t, 5> memory{};
  const ConstView image{reinterpret_cast<uint8_t*>(&memory[4]), 4, 1, 4};
  EXPECT_THROW(convert(image, {}, View32{&memory[1], 4, 1, 16}), Error);
  convert(image, {7}, View32{memory.data(), 4, 1, 16});
  EXPECT_EQ(memory[3], 7);
}

}  // namespace
}  // namespace kiln8::test
