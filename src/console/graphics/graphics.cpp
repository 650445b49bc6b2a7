#include "console/graphics/graphics.hpp"

#include "console/graphics/bindings.hpp"

namespace kiln8::console {

void Graphics::reset(Memory& memory) {
  const DrawState state(memory);
  state.reset_palettes();
  state.reset_clip();
  state[address::pen] = DrawState::usual_pen;
  state[address::bit_planes] = DrawState::all_planes;
  tline_bits = usual_tline_bits;
  paused_print.reset();
  screens.map(memory, 0);
}

void Graphics::transfer(Archive& archive) {
  archive.field(tline_bits, 0, 31);
  bool printing = paused_print.has_value();
  archive.field(printing);
  if (archive.loading()) paused_print = printing ? std::optional(PrintState{}) : std::nullopt;
  if (paused_print) paused_print->transfer(archive);
  display_.transfer(archive);
  screens.transfer(archive);
}

lua::Api graphics_api() { return {draw_state_api(), shape_api(), sprite_api(), map_api(), text_api()}; }

}  // namespace kiln8::console
