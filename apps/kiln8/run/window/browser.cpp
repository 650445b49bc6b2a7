#include "run/window/browser.hpp"

#include <SDL_scancode.h>
#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "cart/cart.hpp"
#include "cart/p8scii.hpp"
#include "cart/text.hpp"
#include "console/graphics/font.hpp"
#include "host/screens.hpp"
#include "media/files.hpp"
#include "run/game.hpp"

namespace kiln8::cli {
namespace {

namespace fs = std::filesystem;
namespace button = console::button;
namespace colour = host::colour;

constexpr int label_side = cart::label_side;
constexpr int text_scale = 2;
constexpr int letter_width = console::narrow_width * text_scale;
constexpr Point cell{label_side + 16, label_side + 28};
constexpr int heading_height = 32;
/// A window this much larger shows everything one size larger.
constexpr int pixels_a_size = 500;
constexpr int frames_before_repeat = 18;
constexpr int frames_between_repeats = 4;
constexpr uint8_t directions = button::left | button::right | button::up | button::down;

bool has_cart_ending(std::string_view name) {
  return cart::has_ending(name, ".p8") || cart::has_ending(name, ".png") || cart::has_ending(name, ".rom");
}

/// For the font, whose capitals are its small letters.
std::string shown_name(std::string_view name) { return cart::lower_case(cart::to_legible_p8scii(name)); }

/// Shortened to fit.
std::string fitted(const std::string& line, int width) {
  const auto room = static_cast<size_t>(std::max(width / letter_width, 2));
  return line.size() > room ? line.substr(0, room - 2) + ".." : line;
}

/// `text` is P8SCII.
void draw_centred(const Canvas& canvas, Rect area, const std::string& text, uint8_t ink) {
  const std::string line = fitted(text, area.width);
  const int width = static_cast<int>(line.size()) * letter_width - text_scale;
  const Point at{area.x + (area.width - width) / 2, area.y + (area.height - console::font_height * text_scale) / 2};
  console::draw_line(canvas, at, line, ink, text_scale);
}

Surface folder_label() {
  Surface label(label_side, label_side);
  const Canvas canvas(label);
  canvas.clear(colour::navy);
  canvas.rounded_rect({24, 32, 36, 20}, 4, colour::orange);
  canvas.rounded_rect({24, 42, 80, 54}, 4, colour::orange);
  canvas.rect({24, 50, 80, 2}, colour::navy);
  return label;
}

/// A cart with no label shows its sprites.
Surface cart_label(const fs::path& path) {
  Surface label(label_side, label_side);
  try {
    const cart::Cart cart = cart::read_cart(path.string(), media::read_file(path, cart::max_file_size));
    if (cart.label) return *cart.label;
    Canvas(label).blit({cart.rom.data(), label_side, label_side, label_side / 2, Depth::bits4}, Point{});
  } catch (const Error&) {
    draw_centred(Canvas(label), label.bounds(), "not a cart", colour::lavender);
  }
  return label;
}

}  // namespace

Browser::Browser(const fs::path& folder) : top_(fs::weakly_canonical(fs::absolute(folder))) { open(top_); }

std::string Browser::title() const { return folder_.filename(); }

void Browser::open(const fs::path& folder) {
  std::vector<Entry> entries;
  std::error_code fault;
  for (fs::directory_iterator entry(folder, fault), end; !fault && entry != end; entry.increment(fault)) {
    const fs::path& path = entry->path();
    const std::string name = path.filename();
    std::error_code unknown;
    if (name.starts_with('.')) continue;
    if (entry->is_directory(unknown)) {
      entries.push_back({false, shown_name(name), path});
    } else if (has_cart_ending(name)) {
      entries.push_back({true, shown_name(cart_name(path)), path});
    }
  }
  if (fault) throw Error(fmt::format("{}: cannot be read: {}", folder.string(), fault.message()));

  std::ranges::sort(entries, {},
                    [](const Entry& entry) { return std::tie(entry.is_cart, entry.name, entry.path.native()); });
  entries_ = std::move(entries);
  folder_ = folder;
  first_row_ = 0;
  select(0);
}

void Browser::leave_folder() {
  if (folder_ == top_) return;
  const fs::path left = folder_;
  open(left.parent_path());
  select(static_cast<int>(std::ranges::find(entries_, left, &Entry::path) - entries_.begin()));
}

std::optional<fs::path> Browser::choose() {
  if (entries_.empty()) return std::nullopt;
  const fs::path path = entries_[selected_].path;
  if (entries_[selected_].is_cart) return path;
  open(path);
  return std::nullopt;
}

void Browser::select(int index) {
  selected_ = std::clamp(index, 0, std::max(count() - 1, 0));
  changed_ = true;
}

std::optional<fs::path> Browser::update(const console::Input& input) {
  uint8_t held = 0;
  for (const uint8_t pad : input.pads) held |= pad;
  uint8_t pressed = held & ~held_;
  frames_held_ = held == held_ && (held & directions) != 0 ? frames_held_ + 1 : 0;
  if (frames_held_ >= frames_before_repeat && frames_held_ % frames_between_repeats == 0) pressed |= held & directions;
  held_ = held;
  move_selection(input, pressed);

  const uint8_t clicked = input.mouse.buttons & ~previous_.mouse.buttons;
  previous_ = input;
  if ((pressed & (button::o | button::pause)) != 0) return choose();
  if ((pressed & button::x) != 0 || (clicked & console::Mouse::right) != 0) leave_folder();
  if ((clicked & console::Mouse::left) == 0) return std::nullopt;
  for (int index = first_row_ * columns_; index < std::min(count(), (first_row_ + rows_) * columns_); ++index) {
    if (intersect(tile_of(index), {input.mouse.x, input.mouse.y, 1, 1}).empty()) continue;
    select(index);
    return choose();
  }
  return std::nullopt;
}

void Browser::move_selection(const console::Input& input, uint8_t pressed) {
  const auto button_down = [&](uint8_t bit) { return (pressed & bit) != 0 ? 1 : 0; };
  const auto key_down = [&](SDL_Scancode key) { return input.keys[key] && !previous_.keys[key] ? 1 : 0; };
  const int lists = key_down(SDL_SCANCODE_END) - key_down(SDL_SCANCODE_HOME);
  const int pages = key_down(SDL_SCANCODE_PAGEDOWN) - key_down(SDL_SCANCODE_PAGEUP);
  const int rows = pages * rows_ + button_down(button::down) - button_down(button::up) - input.mouse.wheel;
  const int steps = lists * count() + rows * columns_ + button_down(button::right) - button_down(button::left);
  if (steps != 0) select(selected_ + steps);
}

Rect Browser::tile_of(int index) const {
  return {corner_.x + index % columns_ * cell.x, corner_.y + (index / columns_ - first_row_) * cell.y, label_side,
          label_side};
}

Surface Browser::draw(Point window_size) {
  const int scale = std::max(1, std::min(window_size.x, window_size.y) / pixels_a_size);
  Surface picture(std::max(window_size.x / scale, 1), std::max(window_size.y / scale, 1));
  columns_ = std::max(1, picture.width() / cell.x);
  rows_ = std::max(1, (picture.height() - heading_height) / cell.y);
  first_row_ = std::clamp(first_row_, selected_ / columns_ - rows_ + 1, selected_ / columns_);
  const int gap = cell.x - label_side;
  corner_ = {(picture.width() - columns_ * cell.x + gap) / 2, heading_height + gap / 2};

  const Canvas canvas(picture);
  canvas.clear(colour::midnight);
  // One row more than fits, as a sign that the list goes on.
  for (int index = first_row_ * columns_; index < std::min(count(), (first_row_ + rows_ + 1) * columns_); ++index) {
    draw_entry(canvas, index);
  }
  const Rect heading{0, 0, picture.width(), heading_height};
  canvas.rect(heading, colour::navy);
  const std::string place = entries_.empty()
                                ? fmt::format("no carts in {}", shown_name(title()))
                                : fmt::format("{}/{}  {}", selected_ + 1, count(), entries_[selected_].name);
  draw_centred(canvas, heading, place, colour::white);
  changed_ = false;
  return picture;
}

void Browser::draw_entry(const Canvas& canvas, int index) {
  constexpr int rim = 4;
  Entry& entry = entries_[index];
  if (!entry.label) entry.label = entry.is_cart ? cart_label(entry.path) : folder_label();
  const Rect tile = tile_of(index);
  const bool is_selected = index == selected_;
  if (is_selected) {
    canvas.rounded_rect({tile.x - rim, tile.y - rim, tile.width + 2 * rim, tile.height + 2 * rim}, rim, colour::orange);
  }
  canvas.blit(*entry.label, Point{tile.x, tile.y}, {.key = no_key});
  const Rect caption{tile.x - rim, tile.y + label_side + 2, label_side + 2 * rim, cell.y - label_side - rim};
  draw_centred(canvas, caption, entry.name, is_selected ? colour::white : colour::lavender);
}

}  // namespace kiln8::cli
