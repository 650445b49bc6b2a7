#include "lua/native.hpp"

#include <fmt/core.h>

#include "lua/errors.hpp"
#include "lua/number_text.hpp"

namespace kiln8::lua {

std::optional<Fixed> to_number(Value value) {
  if (value.is_number()) return value.number();

  if (!value.is_string() || value.string()->size > longest_numeral) return std::nullopt;
  return parse_number(value.string()->text());
}

Fixed number_or_zero(Value value) { return to_number(value).value_or(Fixed{}); }

std::string to_text(Value value) {
  if (value.is_string()) return std::string(value.string()->text());
  if (value.is_number()) return std::string(NumberText(value.number()).view());
  if (value.is_boolean()) return value.truthy() ? "true" : "false";
  return fmt::format("[{}]", type_name(value));
}

std::string_view type_name(Value value) {
  if (value.is_number()) return "number";
  if (value.is_string()) return "string";
  if (value.is_table()) return "table";
  if (value.is_boolean()) return "boolean";
  if (value.is_function()) return "function";
  return value.is_thread() ? "thread" : "nil";
}

void Args::refuse(int index, std::string_view function, std::string_view expected) const {
  throw RuntimeError(fmt::format("bad argument #{} to '{}' ({} expected, got {})", index + 1, function, expected,
                                 index < count ? type_name(values[index]) : "no value"));
}

const Builtin* find_builtin(const Api& api, std::string_view name) {
  for (const Section& section : api) {
    for (const Builtin& builtin : section.builtins) {
      if (builtin.name == name) return &builtin;
    }
  }
  return nullptr;
}

}  // namespace kiln8::lua
