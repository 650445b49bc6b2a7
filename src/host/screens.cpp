#include "host/screens.hpp"

#include "cart/p8scii.hpp"
#include "console/graphics/font.hpp"

namespace kiln8::host {
namespace {

/// How much of `text` goes on the next line; at least one character.
size_t line_length(std::string_view text, int width) {
  size_t last_break = 0;
  for (size_t length = 0; length < text.size(); ++length) {
    const char character = text[length];
    if (character == '\n') return length + 1;
    width -= text_width(text.substr(length, 1));
    if (width < 0 && character != ' ') return last_break > 0 ? last_break : std::max<size_t>(length, 1);
    if (character == ' ' || character == '/') last_break = length + 1;
  }
  return text.size();
}

}  // namespace

int text_width(std::string_view line) {
  int width = 0;
  for (const uint8_t character : line)
    width += character < console::first_wide ? console::narrow_width : console::wide_width;
  return width;
}

std::vector<std::string> wrap_text(std::string_view text, int width) {
  const std::string characters = cart::to_legible_p8scii(text);
  std::vector<std::string> lines;
  for (std::string_view rest = characters; !rest.empty(); rest.remove_prefix(lines.back().size())) {
    lines.emplace_back(rest.substr(0, line_length(rest, width)));
  }
  return lines;
}

Surface message_screen(std::string_view heading, std::string_view text, int side) {
  constexpr int margin = 4;
  constexpr int line_spacing = console::font_height + 1;
  Surface screen(side, side);
  const Canvas canvas(screen);
  canvas.clear(colour::midnight);
  canvas.rect({0, 0, side, console::inked_rows + 2 * margin}, colour::navy);
  console::draw_line(canvas, {margin, margin}, heading, colour::pink);

  Point at{margin, console::inked_rows + 3 * margin};
  uint8_t ink = colour::white;
  for (const std::string& line : wrap_text(text, side - 2 * margin)) {
    if (at.y >= side) break;
    console::draw_line(canvas, at, line, ink);
    at.y += line_spacing;
    if (line.ends_with('\n')) ink = colour::lavender;
  }
  return screen;
}

}  // namespace kiln8::host
