#include <array>
#include <kiln8/orb.hpp>

#include "effects/numbers.hpp"

namespace kiln8 {
namespace {

using effects::floor_to_int;

constexpr std::array<int, 16> bayer{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
/// The highlight falls off as a cosine squared this many times.
constexpr int highlight_squarings = 6;
constexpr int widest_row = 1 << 24;

struct Direction {
  Direction(double right, double down, double out) {
    const double length = std::sqrt(right * right + down * down + out * out);
    if (!(length > 0)) return;
    x = right / length;
    y = down / length;
    z = out / length;
  }

  double facing(Direction other) const { return std::max(0.0, x * other.x + y * other.y + z * other.z); }

  double x = 0;
  double y = 0;
  double z = 1;
};

/// The middle of a pixel, from -1 at one side of the orb to 1 at the other.
double across_orb(int pixel, int diameter) { return (2.0 * pixel + 1) / diameter - 1; }

/// The part of a row whose pixels have their middles inside the orb.
Rect slice(Rect orb, int row) {
  const double down = across_orb(row, orb.height);
  const auto margin = static_cast<int>(floor_to_int((1 - std::sqrt(1 - down * down)) * orb.width / 2 + 0.5));
  return {margin, row, orb.width - 2 * margin, 1};
}

class Shader {
 public:
  explicit Shader(const Lighting& lighting)
      : lighting_(lighting),
        light_(lighting.x, lighting.y, lighting.z),
        halfway_(light_.x, light_.y, light_.z + 1),
        // Scaled so that the middle of the highlight takes the ramp's last colour.
        diffuse_((1 - lighting.ambient - lighting.shine) / std::max(0.5, halfway_.facing(light_))) {}

  double brightness(Direction normal) const {
    double highlight = normal.facing(halfway_);
    for (int squaring = 0; squaring < highlight_squarings; ++squaring) highlight *= highlight;
    return lighting_.ambient + diffuse_ * normal.facing(light_) + lighting_.shine * highlight;
  }

 private:
  Lighting lighting_;
  Direction light_;
  /// Between the light and the viewer.
  Direction halfway_;
  double diffuse_;
};

/// How far the surface faces down at a row: from -1 to 1.
double tilt(std::span<const double> radii, size_t row) {
  const size_t above = row > 0 ? row - 1 : row;
  const size_t below = std::min(row + 1, radii.size() - 1);
  if (above == below) return 0;
  const double narrowing = (radii[above] - radii[below]) / static_cast<double>(below - above);
  return narrowing / std::sqrt(1 + narrowing * narrowing);
}

}  // namespace

Surface lit_orb(int diameter, const std::vector<uint8_t>& ramp, const Lighting& lighting) {
  effects::checked("the orb's diameter", diameter, 1, max_side);
  if (ramp.empty() || std::ranges::count(ramp, 0) > 0) {
    throw Error("an orb's ramp needs at least one colour, and may not hold 0, which is transparent");
  }
  const auto lightest = static_cast<int64_t>(ramp.size()) - 1;
  const Shader shader(lighting);
  Surface orb(diameter, diameter);
  for (int y = 0; y < diameter; ++y) {
    const Rect row = slice(orb.bounds(), y);
    for (int x = row.x; x < row.x + row.width; ++x) {
      const double right = across_orb(x, diameter);
      const double down = across_orb(y, diameter);
      const Direction normal(right, down, std::sqrt(std::max(0.0, 1 - right * right - down * down)));
      const double threshold = lighting.dither ? (bayer[y % 4 * 4 + x % 4] + 0.5) / bayer.size() : 0.5;
      const int64_t shade = floor_to_int(shader.brightness(normal) * static_cast<double>(lightest) + threshold);
      orb.set(x, y, ramp[std::clamp<int64_t>(shade, 0, lightest)]);
    }
  }
  return orb;
}

void draw_orb(const Canvas& canvas, ConstView orb, Point centre, int diameter, const Style& style) {
  const int radius = diameter / 2;
  // Further up or to the left nothing shows, and the corner might not fit in an int.
  if (diameter <= 0 || std::min(centre.x, centre.y) < -radius) return;
  canvas.scale(orb, {centre.x - radius, centre.y - radius, diameter, diameter}, style);
}

void draw_lathe(const Canvas& canvas, ConstView orb, Point top, std::span<const double> radii, const Style& style) {
  if (orb.bounds().empty()) return;
  const Point axis = effects::tamed(top);
  const Rect clip = canvas.clip();
  const int64_t end = std::min(int64_t{clip.y} + clip.height, axis.y + static_cast<int64_t>(radii.size()));
  for (int y = std::max(clip.y, axis.y); y < end; ++y) {
    const auto row = static_cast<size_t>(y - axis.y);
    const auto radius = static_cast<int>(std::clamp<int64_t>(floor_to_int(radii[row] + 0.5), 0, widest_row));
    const int64_t orb_row = floor_to_int((tilt(radii, row) + 1) * orb.height / 2);
    const Rect part = slice(orb.bounds(), static_cast<int>(std::clamp<int64_t>(orb_row, 0, orb.height - 1)));
    canvas.scale(orb, part, {axis.x - radius, y, 2 * radius, 1}, style);
  }
}

}  // namespace kiln8
