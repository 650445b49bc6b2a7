#include "report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <nlohmann/json.hpp>
#include <random>

#include "raster/sprite/compiled.hpp"
#include "raster/sprite/coverage.hpp"
#include "terminal.hpp"

namespace kiln8::cli {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::array<const char*, sprite::write_kind_count> kind_names{"blend", "block28", "block12", "word", "pixel"};

struct Figures {
  /// In all frames.
  int64_t opaque = 0;
  /// Of the opaque pixels, over the four shifts.
  std::array<double, sprite::write_kind_count> shares{};
  double nanoseconds = 0;
};

/// Times draws of whole frames at scattered points of a screen.
class Stopwatch {
 public:
  double nanoseconds_to_draw(const Sprite& sprite) {
    const View screen = screen_for(sprite);
    const int64_t area = std::max(sprite.width() * sprite.height(), 1);
    std::vector<Point> points(std::clamp<int64_t>(pixels_per_round / area, sprite::shift_count, most_draws));
    const Point hot_spot = sprite.options().hot_spot.value_or(Point{});
    for (Point& point : points) {
      point = {hot_spot.x + up_to(screen.width - sprite.width()), hot_spot.y + up_to(screen.height - sprite.height())};
    }
    std::chrono::duration<double, std::nano> best = std::chrono::hours(1);
    for (int round = 0; round < rounds; ++round) {
      const auto start = std::chrono::steady_clock::now();
      int frame = 0;
      for (const Point point : points) {
        sprite.draw(screen, point, {.frame = frame});
        if (++frame == sprite.frame_count()) frame = 0;
      }
      best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
    }
    return best.count() / static_cast<double>(points.size());
  }

 private:
  static constexpr int rounds = 5;
  static constexpr int most_draws = 512;
  static constexpr int pixels_per_round = 1 << 19;
  static constexpr Point least_screen{640, 480};

  int up_to(int highest) { return static_cast<int>(random_() % (highest + 1)); }

  View screen_for(const Sprite& sprite) {
    const Rect size{0, 0, std::max(least_screen.x, sprite.width()), std::max(least_screen.y, sprite.height())};
    const Depth depth = sprite.options().depth;
    if (screen_.bounds() != size || screen_.depth() != depth) screen_ = Surface(size.width, size.height, depth);
    return screen_;
  }

  std::minstd_rand random_;
  Surface screen_;
};

Figures figures_of(const Sprite& sprite, Stopwatch& stopwatch) {
  Figures figures{.nanoseconds = stopwatch.nanoseconds_to_draw(sprite)};
  const sprite::Shape shape = sprite::shape_of(sprite::frames_of(sprite));
  for (const sprite::Outline& frame : shape.frames) {
    for (const sprite::Run& run : frame.runs) figures.opaque += run.length;
    for (int shift = 0; shift < sprite::shift_count; ++shift) {
      sprite::for_each_write(sprite, frame, shift, [&](sprite::Run run, sprite::WriteKind kind) {
        figures.shares[static_cast<int>(kind)] += run.length;
      });
    }
  }
  const double written = static_cast<double>(std::max<int64_t>(figures.opaque, 1)) * sprite::shift_count;
  for (double& share : figures.shares) share /= written;
  return figures;
}

std::vector<int> shifts_of(const SpritePlan& plan) {
  std::vector<int> shifts;
  for (int shift = 0; shift < sprite::shift_count; ++shift) {
    if (plan.shifts[shift] && plan != sprite::single_pixels) shifts.push_back(shift);
  }
  return shifts;
}

/// A name that can neither work the terminal nor start a row of its own.
std::string on_one_line(std::string_view name) {
  std::string text = printable(name);
  for (const char gap : {'\n', '\t'}) std::ranges::replace(text, gap, ' ');
  return text;
}

Json json_of(const NamedSprite& entry, const Figures& figures) {
  const Sprite& sprite = entry.sprite;
  const SpritePlan plan = sprite.plan();
  const std::optional<Point> hot_spot = sprite.options().hot_spot;
  Json shares;
  for (size_t kind = 0; kind < kind_names.size(); ++kind) shares[kind_names[kind]] = figures.shares[kind];
  return {
      {"name", entry.name},
      {"width", sprite.width()},
      {"height", sprite.height()},
      {"frames", sprite.frame_count()},
      {"hot_spot", hot_spot ? Json{hot_spot->x, hot_spot->y} : Json()},
      {"depth", static_cast<int>(sprite.options().depth)},
      {"opaque", figures.opaque},
      {"bytes", sprite.bytes()},
      {"plan", {{"shifts", shifts_of(plan)}, {"blocks", plan.blocks}, {"words", plan.words}, {"blend", plan.blend}}},
      {"shares", shares},
      {"nanoseconds", std::round(figures.nanoseconds * 10) / 10}};
}

}  // namespace

std::string report_as_table(const SpriteBank& bank) {
  constexpr auto columns = "{:<16} {:>9} {:>6} {:>8} {:>8} {:>6} {:>7} {:>9}\n";
  std::string text =
      fmt::format(columns, "sprite", "size", "frames", "opaque", "bytes", "shifts", fmt::join(kind_names, " "), "ns");
  Stopwatch stopwatch;
  int64_t opaque = 0;
  for (const auto& [name, sprite] : bank.sprites()) {
    const Figures figures = figures_of(sprite, stopwatch);
    opaque += figures.opaque;
    std::vector<std::string> shares;
    for (const double share : figures.shares) shares.push_back(share == 0 ? "-" : fmt::format("{:.0f}%", share * 100));
    const std::vector<int> shifts = shifts_of(sprite.plan());
    text += fmt::format(columns, on_one_line(name), fmt::format("{}x{}", sprite.width(), sprite.height()),
                        sprite.frame_count(), figures.opaque, sprite.bytes(),
                        shifts.empty() ? "-" : fmt::to_string(fmt::join(shifts, "")), fmt::join(shares, " "),
                        fmt::format("{:.1f}", figures.nanoseconds));
  }
  return text + fmt::format("{}, {}, {} bytes\n", counted(bank.sprites().size(), "sprite"),
                            counted(opaque, "opaque pixel"), bank.bytes());
}

std::string report_as_json(const SpriteBank& bank) {
  Stopwatch stopwatch;
  Json sprites = Json::array();
  for (const NamedSprite& entry : bank.sprites()) {
    sprites.push_back(json_of(entry, figures_of(entry.sprite, stopwatch)));
  }
  const Json report{{"sprites", std::move(sprites)}, {"bytes", bank.bytes()}};
  return report.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace kiln8::cli
