#pragma once

#include <toml++/toml.h>

#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

// Strict reading of TOML. Each function throws Error as "file:line: cause"; `what` names the value in that message.
namespace kiln8::media {

toml::table load_toml(const std::filesystem::path& path);
toml::table parse_toml(std::string_view text, const std::string& file_name);

[[noreturn]] void refuse(const toml::node& node, std::string_view cause);
[[noreturn]] void refuse(const toml::key& key, std::string_view cause);

/// Refuses any other key, since a misspelt one would silently do nothing.
void allow_keys(const toml::table& table, std::initializer_list<std::string_view> keys);

/// A file that gives no `version` has the current one.
void check_version(const toml::table& file, int current);

const toml::node& required(const toml::table& table, std::string_view key);

const toml::array& array_of(const toml::node& node, std::string_view what);
const std::string& string_of(const toml::node& node, std::string_view what);
bool bool_of(const toml::node& node, std::string_view what);
int int_of(const toml::node& node, std::string_view what, int lowest, int highest);
/// An array of exactly `count` whole numbers.
std::vector<int> ints_of(const toml::node& node, std::string_view what, size_t count, int lowest, int highest);

}  // namespace kiln8::media
