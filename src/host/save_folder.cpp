#include "host/save_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "console/storage/quota.hpp"
#include "media/files.hpp"

namespace kiln8::host {
namespace {

namespace fs = std::filesystem;

/// Between writes: it spares flash memory when a cart runs at full speed.
constexpr std::chrono::milliseconds write_interval{250};

void make_and_replace(const fs::path& path, ByteView contents) {
  std::error_code fault;
  fs::create_directories(path.parent_path(), fault);
  if (fault) throw Error(fmt::format("{}: cannot be written: {}", path.string(), fault.message()));
  media::replace_file(path, contents);
}

}  // namespace

SaveFolder::~SaveFolder() {
  if (!writer_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  changed_.notify_one();
  writer_.join();
  flush();
}

fs::path SaveFolder::locate(const std::string& name) const {
  const fs::path relative(name);
  if (relative.has_root_path() || std::find(relative.begin(), relative.end(), "..") != relative.end() ||
      name.find('\0') != std::string::npos) {
    throw Error(fmt::format("{}: lies outside the save folder", name));
  }
  return path_ / relative;
}

bool SaveFolder::contains(const std::string& name) const {
  const fs::path file = locate(name);
  const std::lock_guard lock(mutex_);
  // A file that cannot be looked at counts as there: reading it then fails, and nobody starts afresh over it.
  std::error_code unknown;
  return unwritten_.contains(name) || (!path_.empty() && fs::status(file, unknown).type() != fs::file_type::not_found);
}

std::optional<Bytes> SaveFolder::read(const std::string& name) const {
  if (!contains(name)) return std::nullopt;
  const std::lock_guard lock(mutex_);
  const auto found = unwritten_.find(name);
  return found != unwritten_.end() ? *found->second.contents : media::read_file(locate(name), console::Quota::limit);
}

uint64_t SaveFolder::size(const std::string& folder) const {
  const fs::path top = locate(folder) / "";
  const std::lock_guard lock(mutex_);
  uint64_t total = 0;
  for (const auto& [name, file] : unwritten_) {
    if ((path_ / name).native().starts_with(top.native())) total += file.contents->size();
  }
  if (path_.empty()) return total;

  std::error_code fault;
  for (fs::recursive_directory_iterator entry(top, fault), end; !fault && entry != end; entry.increment(fault)) {
    std::error_code no_file;
    const uint64_t bytes = entry->file_size(no_file);
    if (!no_file && !unwritten_.contains(entry->path().lexically_relative(path_).generic_string())) total += bytes;
  }
  return total;
}

void SaveFolder::write(const std::string& name, ByteView contents) {
  locate(name);
  const std::lock_guard lock(mutex_);
  unwritten_[name].contents = std::make_shared<const Bytes>(contents.begin(), contents.end());
  if (!path_.empty() && !writer_.joinable()) writer_ = std::thread(&SaveFolder::keep_writing, this);
  changed_.notify_one();
}

bool SaveFolder::flush() {
  if (path_.empty()) return true;
  const std::lock_guard disk(disk_mutex_);
  std::unique_lock lock(mutex_);
  const auto batch = unwritten_;
  lock.unlock();

  bool all_stored = true;
  for (const auto& [name, file] : batch) all_stored &= store(name, file.contents);
  return all_stored;
}

bool SaveFolder::store(const std::string& name, const std::shared_ptr<const Bytes>& contents) {
  try {
    make_and_replace(locate(name), *contents);
  } catch (const std::exception& fault) {
    const std::lock_guard lock(mutex_);
    if (!std::exchange(unwritten_[name].reported, true)) {
      faults_.emplace_back(fault.what());
      has_faults_ = true;
    }
    return false;
  }
  const std::lock_guard lock(mutex_);
  if (unwritten_[name].contents == contents) unwritten_.erase(name);
  return true;
}

void SaveFolder::keep_writing() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return closing_ || !unwritten_.empty(); });
    if (closing_) return;
    lock.unlock();
    flush();
    lock.lock();
    changed_.wait_for(lock, write_interval, [&] { return closing_; });
  }
}

std::vector<std::string> SaveFolder::take_faults() {
  if (!has_faults_) return {};
  const std::lock_guard lock(mutex_);
  has_faults_ = false;
  return std::exchange(faults_, {});
}

}  // namespace kiln8::host
