#pragma once

#include <cstdint>
#include <kiln8/surface.hpp>
#include <string_view>

#include "base/bytes.hpp"

// Two ways to pack a grid of bytes, such as a sheet's colours or a map's tiles. kit/ has a Lua decoder for each.
namespace kiln8::bake {

/// PX9 as its versions 10 and 11 write it. Throws Error if the grid is empty.
Bytes encode_px9(ConstView cells);
/// Our own, which docs/kit.md describes. Throws Error if the grid is empty.
Bytes encode_k8z(ConstView cells);

// The decoders give 8 bits a cell and ignore bytes after the stream. They throw Error with the cause if it is damaged;
// the caller adds the file's name.

Surface decode_px9(ByteView stream);
Surface decode_k8z(ByteView stream);

/// Whether the Lua decoder's lists stay within about a quarter of a cart's memory. With 16 values they always do.
bool k8z_suits_lua(ConstView cells);

struct Codec {
  /// Also its file ending, its file in the kit and its Lua function.
  std::string_view name;
  Bytes (*encode)(ConstView cells);
  Surface (*decode)(ByteView stream);
  bool (*suits_lua)(ConstView cells) = [](ConstView) { return true; };
};

inline constexpr Codec codecs[] = {{"px9", encode_px9, decode_px9}, {"k8z", encode_k8z, decode_k8z, k8z_suits_lua}};

}  // namespace kiln8::bake
