#include "media/toml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <kiln8/error.hpp>

#include "media/files.hpp"

namespace kiln8::media {
namespace {

constexpr size_t max_file_bytes = size_t{4} << 20;

[[noreturn]] void refuse_at(const toml::source_region& place, std::string_view cause) {
  throw Error(fmt::format("{}:{}: {}", place.path ? *place.path : "", place.begin.line, cause));
}

/// toml++ limits the nesting of values but not of dotted keys, which can overflow its stack.
void check_key_depth(std::string_view text, const std::string& file_name) {
  constexpr int most_dots = 100;
  int line = 1;
  int dots = 0;
  for (const char letter : text) {
    if (letter == '.') ++dots;
    if (letter == '\n') {
      ++line;
      dots = 0;
    }
    if (dots > most_dots && (letter == '=' || letter == ']')) {
      throw Error(fmt::format("{}:{}: the line has over {} dots", file_name, line, most_dots));
    }
  }
}

}  // namespace

toml::table load_toml(const std::filesystem::path& path) {
  return parse_toml(text_of(read_file(path, max_file_bytes)), path.string());
}

toml::table parse_toml(std::string_view text, const std::string& file_name) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    throw Error(file_name + ": the text is UTF-16; save it as UTF-8");
  }
  check_key_depth(text, file_name);
  try {
    return toml::parse(text, std::string_view(file_name));
  } catch (const toml::parse_error& error) {
    throw Error(fmt::format("{}:{}: {}", file_name, error.source().begin.line, error.description()));
  }
}

void refuse(const toml::node& node, std::string_view cause) { refuse_at(node.source(), cause); }

void refuse(const toml::key& key, std::string_view cause) { refuse_at(key.source(), cause); }

void allow_keys(const toml::table& table, std::initializer_list<std::string_view> keys) {
  for (const auto& [key, value] : table) {
    if (std::ranges::find(keys, key.str()) != keys.end()) continue;
    refuse(key, fmt::format("unknown key \"{}\"; the keys here are {}", key.str(), fmt::join(keys, ", ")));
  }
}

void check_version(const toml::table& file, int current) {
  const toml::node* version = file.get("version");
  if (version == nullptr || version->value<int>() == current) return;
  if (!version->is_number()) refuse(*version, "version must be a number, with no quotes");
  refuse(*version, fmt::format("this kiln8 reads only version {} of this file", current));
}

const toml::node& required(const toml::table& table, std::string_view key) {
  if (!table.contains(key)) refuse(table, fmt::format("\"{}\" is missing", key));
  return *table.get(key);
}

const toml::array& array_of(const toml::node& node, std::string_view what) {
  if (!node.is_array()) refuse(node, fmt::format("{} must be an array", what));
  return *node.as_array();
}

const std::string& string_of(const toml::node& node, std::string_view what) {
  if (!node.is_string()) refuse(node, fmt::format("{} must be text in quotes", what));
  return node.as_string()->get();
}

bool bool_of(const toml::node& node, std::string_view what) {
  if (!node.is_boolean()) refuse(node, fmt::format("{} must be true or false", what));
  return node.as_boolean()->get();
}

int int_of(const toml::node& node, std::string_view what, int lowest, int highest) {
  const auto* number = node.as_integer();
  if (!number || number->get() < lowest || number->get() > highest) {
    refuse(node, fmt::format("{} must be a whole number from {} to {}", what, lowest, highest));
  }
  return static_cast<int>(number->get());
}

std::vector<int> ints_of(const toml::node& node, std::string_view what, size_t count, int lowest, int highest) {
  if (!node.is_array() || node.as_array()->size() != count) {
    refuse(node, fmt::format("{} must be an array of {} numbers", what, count));
  }
  std::vector<int> numbers;
  for (const toml::node& item : *node.as_array()) {
    numbers.push_back(int_of(item, fmt::format("each part of {}", what), lowest, highest));
  }
  return numbers;
}

}  // namespace kiln8::media
