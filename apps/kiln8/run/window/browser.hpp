#pragma once

#include <filesystem>
#include <kiln8/canvas.hpp>
#include <optional>
#include <string>
#include <vector>

#include "console/input.hpp"

namespace kiln8::cli {

/// A grid of the carts in a folder and the folders below it. A label is read only when it first comes into view.
class Browser {
 public:
  /// Throws Error if the folder cannot be listed.
  explicit Browser(const std::filesystem::path& folder);

  /// One frame of input, with the mouse in the picture's pixels. Gives the cart that the player has chosen.
  /// Throws Error, and stays where it is, if a folder cannot be listed.
  std::optional<std::filesystem::path> update(const console::Input& input);
  /// Buttons that are down now do nothing until they have been released.
  void ignore_held_buttons() { held_ = 0xff; }

  /// Whether `draw` would now give another picture.
  bool changed() const { return changed_; }
  /// For a window of that many real pixels.
  Surface draw(Point window_size);

  std::string title() const;

 private:
  struct Entry {
    bool is_cart = false;
    /// P8SCII, in lower case.
    std::string name;
    std::filesystem::path path;
    std::optional<Surface> label = {};
  };

  void open(const std::filesystem::path& folder);
  std::optional<std::filesystem::path> choose();
  void leave_folder();
  void select(int index);
  void move_selection(const console::Input& input, uint8_t pressed);
  Rect tile_of(int index) const;
  void draw_entry(const Canvas& canvas, int index);
  int count() const { return static_cast<int>(entries_.size()); }

  std::filesystem::path top_;
  std::filesystem::path folder_;
  std::vector<Entry> entries_;
  int selected_ = 0;
  bool changed_ = true;

  /// The layout, as last drawn.
  int columns_ = 1;
  int rows_ = 1;
  int first_row_ = 0;
  Point corner_;

  uint8_t held_ = 0;
  int frames_held_ = 0;
  console::Input previous_;
};

}  // namespace kiln8::cli
