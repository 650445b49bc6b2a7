#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "bake/recipe.hpp"

namespace kiln8::bake {

constexpr std::string_view default_recipe = "bake.toml";

/// A file that differs from what the recipe makes.
struct Change {
  std::filesystem::path path;
  /// Nothing where there is no file.
  std::optional<Bytes> before;
  std::optional<Bytes> after;
};

struct Baked {
  std::vector<Change> changes;
  /// The budget, as lines of text.
  std::string report;
  /// A PNG of the base sheet and the four banks.
  Bytes picture;
};

/// Works everything out, and writes nothing. Throws Error, naming the file and the cause.
Baked bake(const Recipe& recipe);

/// Makes the changes. Throws Error, and makes none, if a file cannot be written or is no longer as it was `before`.
/// If the process is killed, each file is whole, and the next bake makes the changes that are left.
void apply(const std::vector<Change>& changes);

}  // namespace kiln8::bake
