#include "console/storage/save_files.hpp"

#include <fmt/core.h>

namespace kiln8::console {
namespace {

/// Leaves room for an ending, and for the temporary name of a file being replaced.
constexpr size_t max_name_size = 200;

std::string escaped(std::string_view text) {
  constexpr std::string_view marks = "_-. +,()=";
  std::string name;
  for (const char character : text) {
    const int lower = character | 0x20;
    const bool is_word = (lower >= 'a' && lower <= 'z') || (character >= '0' && character <= '9');
    const bool is_mark = marks.find(character) != std::string_view::npos && !(character == '.' && name.empty());
    name += is_word || is_mark ? std::string{character} : fmt::format("%{:02x}", static_cast<uint8_t>(character));
  }
  return name;
}

}  // namespace

std::string safe_file_name(std::string_view text) {
  std::string name = escaped(text);
  if (name.size() > max_name_size) throw Error("the file name is too long");
  return name;
}

SaveFiles::SaveFiles(Host& host, std::string_view cart_name)
    : host_(host), text_folder_("printh/" + escaped(cart_name).substr(0, max_name_size)) {
  quota_.cover([this] { return host_.save_size(text_folder_); });
}

std::optional<Bytes> SaveFiles::read(const std::string& name) {
  const auto found = files_.find(name);
  return found != files_.end() && found->second.changed ? found->second.contents : host_.read_save(name);
}

void SaveFiles::write(const std::string& name, Bytes contents) {
  File& file = files_[name];
  file.contents = std::move(contents);
  file.changed = true;
}

void SaveFiles::print(std::string_view file_name, std::string_view line, bool overwrite) {
  const bool has_ending = file_name.find('.') != std::string_view::npos;
  File& file = text_file(text_folder_ + "/" + safe_file_name(file_name) + (has_ending ? "" : ".p8l"));

  quota_.claim(line.size() + 1, overwrite ? file.contents.size() : 0);
  if (overwrite) file.contents.clear();
  append(file.contents, bytes_of(line));
  file.contents.push_back('\n');
  file.changed = true;
}

SaveFiles::File& SaveFiles::text_file(const std::string& name) {
  if (const auto found = files_.find(name); found != files_.end()) return found->second;
  if (text_file_count_ == max_text_files) throw Error(fmt::format("printh to over {} files", max_text_files));
  File file{.contents = host_.read_save(name).value_or(Bytes{}), .is_text = true};
  ++text_file_count_;
  return files_[name] = std::move(file);
}

void SaveFiles::flush() {
  for (auto& [name, file] : files_) {
    if (file.changed) write_out(name, file);
  }
}

void SaveFiles::flush_in_play() {
  size_t changed_text = 0;
  for (const auto& [name, file] : files_) changed_text += file.changed && file.is_text ? file.contents.size() : 0;
  for (auto& [name, file] : files_) {
    if (file.changed && (!file.is_text || file.flushes_missed++ >= changed_text >> 20)) write_out(name, file);
  }
}

void SaveFiles::write_out(const std::string& name, File& file) {
  file.flushes_missed = 0;
  try {
    host_.write_save(name, file.contents);
    file.changed = false;
    file.failing = false;
  } catch (const Error& error) {
    if (!file.failing) host_.warn(error.what());
    file.failing = true;
  }
}

}  // namespace kiln8::console
