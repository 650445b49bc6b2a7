#include "cart/p8_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace kiln8::cart {
namespace {

/// Hexadecimal, continued up to the 32 colours of a label.
constexpr std::string_view digit_names = "0123456789abcdefghijklmnopqrstuv";
constexpr size_t longest_row = 256;
constexpr size_t max_sections = 1000;

/// Any other character counts as 0.
constexpr std::array<uint8_t, 256> digit_values(size_t base) {
  std::array<uint8_t, 256> values{};
  for (size_t value = 0; value < base; ++value) {
    values[digit_names[value]] = value;
    if (value >= 10) values[digit_names[value] - 'a' + 'A'] = value;
  }
  return values;
}
constexpr auto hex_values = digit_values(16);
constexpr auto label_values = digit_values(digit_names.size());

void decode_bytes(const uint8_t* __restrict digits, uint8_t* __restrict bytes, size_t count) {
  for (size_t i = 0; i < count; ++i) bytes[i] = digits[2 * i] << 4 | digits[2 * i + 1];
}

void encode_byte(uint8_t byte, std::string& text) { text += {digit_names[byte >> 4], digit_names[byte & 15]}; }

constexpr size_t sheet_row = 64;

void decode_pixels(const uint8_t* __restrict digits, uint8_t* __restrict bytes) {
  for (size_t i = 0; i < sheet_row; ++i) bytes[i] = digits[2 * i] | digits[2 * i + 1] << 4;
}

void encode_pixels(const uint8_t* bytes, std::string& text) {
  for (const uint8_t pair : ByteView(bytes, sheet_row)) encode_byte(std::rotl(pair, 4), text);
}

constexpr size_t map_row = 128;

void decode_cells(const uint8_t* digits, uint8_t* bytes) { decode_bytes(digits, bytes, map_row); }

void encode_cells(const uint8_t* bytes, std::string& text) {
  for (const uint8_t cell : ByteView(bytes, map_row)) encode_byte(cell, text);
}

// A sound's four settings come first in the text and last in memory. Then each note is two digits of pitch and one each
// of instrument, volume and effect.
constexpr size_t sound_notes = 32;
constexpr size_t sound_settings = 4;
constexpr size_t note_digits = 5;
constexpr size_t sound_bytes = 2 * sound_notes + sound_settings;
constexpr size_t sound_digits = 2 * sound_settings + note_digits * sound_notes;

void decode_sound(const uint8_t* digits, uint8_t* bytes) {
  decode_bytes(digits, bytes + 2 * sound_notes, sound_settings);
  for (size_t i = 0; i < sound_notes; ++i) {
    const uint8_t* note = digits + 2 * sound_settings + note_digits * i;
    store<uint16_t>(bytes + 2 * i, (note[0] & 3) << 4 | note[1] | (note[2] & 7) << 6 | (note[3] & 7) << 9 |
                                       (note[4] & 7) << 12 | (note[2] & 8) << 12);
  }
}

void encode_sound(const uint8_t* bytes, std::string& text) {
  for (const uint8_t setting : ByteView(bytes + 2 * sound_notes, sound_settings)) encode_byte(setting, text);
  for (size_t i = 0; i < sound_notes; ++i) {
    const auto note = load<uint16_t>(bytes + 2 * i);
    encode_byte(note & 63, text);
    text += {digit_names[(note >> 6 & 7) | (note >> 12 & 8)], digit_names[note >> 9 & 7], digit_names[note >> 12 & 7]};
  }
}

// A pattern is a byte of flags, a space and four channels. In memory each flag is the top bit of a channel.
constexpr size_t pattern_channels = 4;

void decode_pattern(const uint8_t* digits, uint8_t* bytes) {
  decode_bytes(digits + 3, bytes, pattern_channels);
  for (size_t i = 0; i < pattern_channels; ++i) bytes[i] |= (digits[1] >> i & 1) << 7;
}

void encode_pattern(const uint8_t* bytes, std::string& text) {
  uint8_t flags = 0;
  for (size_t i = 0; i < pattern_channels; ++i) flags |= bytes[i] >> 7 << i;
  encode_byte(flags, text);
  text += ' ';
  for (const uint8_t channel : ByteView(bytes, pattern_channels)) encode_byte(channel & 0x7f, text);
}

void decode_label(const uint8_t* digits, uint8_t* bytes) { std::copy_n(digits, label_side, bytes); }

void encode_label(const uint8_t* bytes, std::string& text) {
  for (const uint8_t colour : ByteView(bytes, label_side)) text += digit_names[colour % digit_names.size()];
}

/// The name in a `__name__` line, or nothing.
std::string_view heading_name(std::string_view line) {
  if (!line.starts_with("__")) return {};
  line = trimmed(line);
  return line.size() > 4 && line.ends_with("__") ? line.substr(2, line.size() - 4) : std::string_view();
}

}  // namespace

constinit const std::array<DataFormat, 5> data_formats = {{
    {"gfx", sheet_region, sheet_row, 2 * sheet_row, decode_pixels, encode_pixels},
    {"gff", flags_region, map_row, 2 * map_row, decode_cells, encode_cells},
    {"map", map_region, map_row, 2 * map_row, decode_cells, encode_cells},
    {"sfx", sfx_region, sound_bytes, sound_digits, decode_sound, encode_sound},
    {"music", music_region, pattern_channels, 3 + 2 * pattern_channels, decode_pattern, encode_pattern},
}};

constinit const DataFormat label_format = {
    "label", {0, size_t{label_side} * label_side}, label_side, label_side, decode_label, encode_label};

std::string_view plain_text(const std::string& name, std::string_view text) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    throw Error(name + ": the text is UTF-16; save it as UTF-8");
  }
  if (text.find('\n') == std::string_view::npos && trimmed(text).find('\r') != std::string_view::npos) {
    throw Error(name + ": the lines end in CR alone; save it with LF or CRLF line ends");
  }
  return without_byte_order_mark(text);
}

bool is_known_heading(std::string_view line) {
  const Section section{heading_name(line), {}, {}};
  if (section.name.empty()) return false;
  return section.is("lua") || section.is(label_format.name) || section.name.starts_with(meta_prefix) ||
         std::ranges::any_of(data_formats, [&](const DataFormat& format) { return section.is(format.name); });
}

P8Layout split_p8(const std::string& name, std::string_view text) {
  text = plain_text(name, text);
  if (trimmed(text).empty()) throw Error(name + ": the file is empty");

  constexpr std::string_view version_prefix = "version ";
  P8Layout layout;
  std::vector<Section>& sections = layout.sections;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    const std::string_view heading = heading_name(line);
    if (!heading.empty() && (sections.empty() || !sections.back().is("lua") || is_known_heading(line))) {
      if (sections.size() == max_sections) throw Error(fmt::format("{}: it has over {} sections", name, max_sections));
      sections.push_back({heading, {line.data(), text.data()}, text.substr(0, 0), number + 1});
    } else if (!sections.empty()) {
      sections.back().body = {sections.back().body.data(), text.data()};
    } else if (has_start(line, version_prefix)) {
      std::from_chars(line.data() + version_prefix.size(), line.data() + line.size(), layout.version);
    }
  }
  if (std::ranges::none_of(sections, is_known_heading, &Section::heading)) {
    throw Error(name + ": not a cart, or cut off: it has no __lua__ or other section");
  }
  return layout;
}

void read_rows(const std::string& name, const Section& section, const DataFormat& format, uint8_t* memory) {
  const auto& values = &format == &label_format ? label_values : hex_values;
  std::string_view rest = section.body;
  bool after_full_row = false;
  for (size_t at = format.region.start; at < format.region.end() && !rest.empty();) {
    const std::string_view row = trimmed(take_line(rest)).substr(0, format.row_characters);
    if (row.empty()) continue;
    // People type short rows, but not one unfinished row after full ones.
    const bool full = row.size() == format.row_characters;
    const bool ends_file = row.data() + row.size() == section.body.data() + section.body.size();
    if (after_full_row && !full && ends_file && digit_names.find(row.front()) != std::string_view::npos) {
      throw Error(fmt::format("{}: the cart is cut off in its __{}__ section", name, format.name));
    }
    after_full_row = full;

    std::array<uint8_t, longest_row> digits{};
    std::ranges::transform(row, digits.begin(), [&](uint8_t character) { return values[character]; });
    format.decode(digits.data(), memory + at);
    at += format.row_bytes;
  }
}

std::string write_rows(const DataFormat& format, const uint8_t* memory, size_t row_count, std::string_view line_end) {
  std::string text;
  for (size_t row = 0; row < row_count; ++row) {
    format.encode(memory + format.region.start + row * format.row_bytes, text);
    text += line_end;
  }
  return text;
}

}  // namespace kiln8::cart
