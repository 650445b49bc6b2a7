#include <algorithm>

#include "base/bits.hpp"
#include "cart/compression.hpp"
#include "cart/pxa.hpp"

namespace kiln8::cart {
namespace {

constexpr std::string_view old_signature{":c:\0", 4};

size_t read_size(ByteReader& reader) {
  const ByteView bytes = reader.take(2);
  return bytes[0] << 8 | bytes[1];
}

void copy_earlier(std::string& code, size_t offset, size_t length) {
  if (offset == 0 || offset > code.size()) throw Error("it copies from before its start");
  for (size_t i = 0; i < length; ++i) code.push_back(code[code.size() - offset]);
}

uint8_t read_rank(BitReader& bits) {
  uint32_t first = 0;
  int width = pxa::shortest_rank_bits;
  while (first <= 0xff && bits.read(1) == 1) first += 1 << width++;
  const uint32_t rank = first + bits.read(width);
  if (rank > 0xff) throw Error("it names a character that does not exist");
  return rank;
}

size_t read_length(BitReader& bits) {
  for (size_t length = pxa::shortest_copy;;) {
    const uint32_t part = bits.read(pxa::length_bits);
    length += part;
    if (part != pxa::length_continues) return length;
  }
}

std::string decompress_pxa(ByteReader reader) {
  const size_t size = read_size(reader);
  read_size(reader);
  BitReader bits(reader.rest());
  pxa::Ranking ranking;
  std::string code;
  code.reserve(size);
  while (code.size() < size) {
    if (bits.read(1) == 1) {
      code.push_back(ranking.use(read_rank(bits)));
      continue;
    }
    const pxa::Window window = bits.read(1) == 0   ? pxa::far_window
                               : bits.read(1) == 0 ? pxa::middle_window
                                                   : pxa::near_window;
    const size_t offset = bits.read(window.offset_bits) + 1;
    if (offset == 1 && window.offset_bits == pxa::middle_window.offset_bits) {
      for (char raw = 0; code.size() < size && (raw = bits.read(8)) != 0;) code.push_back(raw);
    } else {
      copy_earlier(code, offset, read_length(bits));
    }
  }
  code.resize(size);
  return code;
}

/// Before 0.2.0, PICO-8 added a line to each 60 fps cart for the sake of still older releases, and removed it on
/// loading.
void remove_60_fps_fallback(std::string& code) {
  for (const std::string_view line : {"if(_update60)_update=function()_update60()_update60()end",
                                      "if(_update60)_update=function()_update60()_update_buttons()_update60()end"}) {
    if (code.ends_with(line)) code.resize(code.size() - line.size());
  }
}

/// Each byte is 0 before a rare character, a common character's number, or the first of a copy's two.
std::string decompress_old(ByteReader reader) {
  constexpr std::string_view common = "\n 0123456789abcdefghijklmnopqrstuvwxyz!#%(){}[]<>+=/*:;.,~_";
  const size_t size = read_size(reader);
  read_size(reader);
  std::string code;
  while (code.size() < size) {
    const size_t first = reader.read<uint8_t>();
    if (first > common.size()) {
      const size_t second = reader.read<uint8_t>();
      copy_earlier(code, (first - common.size() - 1) * 16 + second % 16, second / 16 + 2);
    } else {
      const char character = first == 0 ? reader.read<char>() : common[first - 1];
      if (character == 0) break;
      code.push_back(character);
    }
  }
  remove_60_fps_fallback(code);
  return code;
}

}  // namespace

bool is_compressed(ByteView area) {
  return text_of(area).starts_with(pxa::signature) || text_of(area).starts_with(old_signature);
}

std::string decompress_code(ByteView area) {
  const std::string_view text = text_of(area);
  try {
    if (text.starts_with(pxa::signature)) return decompress_pxa(ByteReader(area.subspan(pxa::signature.size())));
    if (text.starts_with(old_signature)) return decompress_old(ByteReader(area.subspan(old_signature.size())));
  } catch (const Error& cause) {
    throw Error(std::string("the compressed code is damaged: ") + cause.what());
  }
  return std::string(text.substr(0, text.find('\0')));
}

}  // namespace kiln8::cart
