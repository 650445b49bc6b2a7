#pragma once

#include <filesystem>
#include <initializer_list>
#include <memory>
#include <string>

#include "bake/recipe.hpp"
#include "base/fixed.hpp"
#include "console/console.hpp"
#include "lua/vm.hpp"

namespace kiln8::bake {

/// A console with no clock, for calling Lua functions while baking. It can write no file.
class Sandbox {
 public:
  /// Runs the recipe's scripts, and then `code`. Throws Error if they fail.
  explicit Sandbox(const Recipe& recipe, const std::string& code = "");
  ~Sandbox();

  /// Calls a global function, and gives its result if that is a number.
  /// Throws Error if there is no such function, it fails, or it runs past the recipe's `script_seconds`.
  std::optional<Fixed> call(const std::string& function, std::initializer_list<int> arguments);

  /// What all the code so far would take on PICO-8.
  int64_t cycles();
  console::Machine& machine() { return console_.machine(); }

 private:
  class ReadingHost;

  void finish();
  [[noreturn]] void fail(const std::vector<lua::CallSite>& calls, const std::string& cause);

  std::filesystem::path folder_;
  int most_seconds_;
  std::unique_ptr<ReadingHost> host_;
  console::Console console_;
};

}  // namespace kiln8::bake
