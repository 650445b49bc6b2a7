#pragma once

#include <array>
#include <optional>

#include "base/archive.hpp"
#include "console/graphics/display.hpp"
#include "console/graphics/print_state.hpp"
#include "console/graphics/screen_banks.hpp"

#include "console/memory.hpp"
#include "console/picture.hpp"
#include "lua/native.hpp"

namespace kiln8::console {

/// What drawing keeps outside the console's memory, and the picture on the display.
class Graphics {
 public:
  static constexpr int usual_tline_bits = 13;

  /// Gives the draw state, in `memory` and here, the values that a cart starts with and that `reset()` restores.
  /// The caller has just set 0x5f54-0x5f57 and cleared the rest of 0x5f00-0x5f7f, but for what it keeps.
  void reset(Memory& memory);

  /// Puts the screen on the display, where it stays until the next call. Returns false if that changed nothing.
  bool present(const Memory& memory) { return display_.present(memory, screens.shown(memory)); }
  Picture picture() const { return display_.picture(); }

  /// The displayed picture is part of the state. Loading throws Error if it is damaged.
  void transfer(Archive& archive);

  /// How many bits of `tline`'s map coordinates lie below a pixel: 0 to 31.
  int tline_bits = usual_tline_bits;
  /// A `print` that is waiting for frames to pass.
  std::optional<PrintState> paused_print;
  ScreenBanks screens;

 private:
  Display display_;
};

/// The drawing, sheet, map and text functions. `flip` and `reset` are not among them.
lua::Api graphics_api();

}  // namespace kiln8::console
