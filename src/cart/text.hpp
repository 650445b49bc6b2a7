#pragma once

// Lines and letters, in UTF-8 or P8SCII. Only A to Z have a case.

#include <algorithm>
#include <string>
#include <string_view>

namespace kiln8::cart {

constexpr std::string_view blanks = " \t\r\n";

/// Removes the first line from `text` and returns it without its line end.
inline std::string_view take_line(std::string_view& text) {
  std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  while (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

inline std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

inline std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\uFEFF";
  return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

/// In UTF-8.
constexpr bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

constexpr char lower_letter(char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; }

inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), lower_letter);
  return lower;
}

/// Whatever the case of either.
inline bool same_letters(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, lower_letter, lower_letter);
}

inline bool has_start(std::string_view text, std::string_view start) {
  return same_letters(text.substr(0, start.size()), start);
}

inline bool has_ending(std::string_view text, std::string_view ending) {
  return text.size() >= ending.size() && same_letters(text.substr(text.size() - ending.size()), ending);
}

}  // namespace kiln8::cart
