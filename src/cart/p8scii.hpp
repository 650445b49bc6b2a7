#pragma once

#include <string>
#include <string_view>

namespace kiln8::cart {

/// P8SCII, PICO-8's character set of one byte a character, as the UTF-8 that .p8 files and printh use.
std::string to_utf8(std::string_view p8scii);

/// The reverse. Bytes that spell no P8SCII character pass through one by one, as in files older than UTF-8 carts.
std::string to_p8scii(std::string_view utf8);

/// For drawing a name or a title in the console's font: accents are dropped, and "?" stands for what else it lacks.
std::string to_legible_p8scii(std::string_view utf8);

}  // namespace kiln8::cart
