#include "console/api/api.hpp"

#include "console/api/sections.hpp"

namespace kiln8::console {
namespace {

lua::Api assemble() {
  lua::Api all = graphics_api();
  all.insert(all.end(), {input_section(), sound_section(), memory_section(), storage_section(), frame_section(),
                         system_section()});
  const lua::Api language = lua::language_api();
  all.insert(all.end(), language.begin(), language.end());
  all.insert(all.end(), {random_section(), shell_section()});
  return all;
}

}  // namespace

const lua::Api& api() {
  static const lua::Api all = assemble();
  return all;
}

const lua::Builtin& find_builtin(std::string_view name) {
  const lua::Builtin* builtin = lua::find_builtin(api(), name);
  if (builtin == nullptr) throw Error("there is no function " + std::string(name));
  return *builtin;
}

}  // namespace kiln8::console
