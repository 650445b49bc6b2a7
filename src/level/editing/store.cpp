#include "level/editing/store.hpp"

#include "media/files.hpp"

namespace kiln8::level {
namespace {

namespace fs = std::filesystem;

/// The same for every missing file.
fs::file_time_type time_of(const fs::path& path) {
  std::error_code ignored;
  return fs::last_write_time(path, ignored);
}

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

void write_together(const std::vector<File>& files) {
  std::vector<media::FileContents> contents;
  contents.reserve(files.size());
  for (const File& file : files) contents.push_back({file.path, bytes_of(file.text)});
  media::replace_files(contents);
}

}  // namespace

Store::Store(const Level& level) : path_(level.path) {
  for (const File& file : files_of(level)) {
    note(file);
    drafts_.push_back(draft_of(file.path));
  }
}

void Store::note(const File& file) { known_[file.path] = {file.text, time_of(file.path)}; }

bool Store::has_changed(const File& file) const {
  const auto known = known_.find(file.path);
  return known == known_.end() || known->second.text != file.text || !is_there(file.path);
}

std::vector<File> Store::changed_files(const Level& level) const {
  std::vector<File> files = files_of(level);
  std::erase_if(files, [&](const File& file) { return !has_changed(file); });
  return files;
}

std::optional<fs::path> Store::conflict(const Level& level) const {
  for (const File& file : changed_files(level)) {
    const auto known = known_.find(file.path);
    if (known != known_.end() && is_there(file.path) && known->second.time != time_of(file.path)) return file.path;
  }
  return {};
}

void Store::save(Document& document) {
  wait();
  const std::vector<File> files = changed_files(document.level());
  write_together(files);
  for (const File& file : files) note(file);
  document.mark_saved();
  discard_draft();
}

fs::path Store::draft_of(const fs::path& file) const {
  // Levels share tile sets, so a tile set's draft has the level's name too.
  const std::string level = file == path_ ? "" : "." + path_.filename().string();
  return file.parent_path() / ("." + file.filename().string() + level + ".unsaved");
}

void Store::write_draft(const Level& level) {
  std::vector<File> drafts;
  for (File& file : files_of(level)) {
    const fs::path draft = draft_of(file.path);
    if (std::ranges::find(drafts_, draft) == drafts_.end()) drafts_.push_back(draft);
    if (file.path == path_ || has_changed(file)) {
      drafts.push_back({draft, std::move(file.text)});
    } else {
      std::error_code ignored;
      fs::remove(draft, ignored);
    }
  }
  write_together(drafts);
}

bool Store::follow(const Document& document) {
  if (drafting_.valid()) {
    if (drafting_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return true;
    drafting_.get();
  }
  if (drafted_revision_ == document.revision()) return false;
  drafted_revision_ = document.revision();
  if (document.is_saved()) {
    discard_draft();
    return false;
  }
  drafting_ = std::async(std::launch::async, [this, level = document.level()] { write_draft(level); });
  return true;
}

void Store::wait() const {
  if (drafting_.valid()) drafting_.wait();
}

bool Store::has_draft() const { return is_there(draft_of(path_)); }

Level Store::read_draft() {
  return read_level(path_, [&](const fs::path& file) {
    drafts_.push_back(draft_of(file));
    return read_from_disk(is_there(drafts_.back()) ? drafts_.back() : file);
  });
}

void Store::discard_draft() {
  wait();
  std::error_code ignored;
  for (const fs::path& draft : drafts_) fs::remove(draft, ignored);
}

void write_new_files(const Level& level) {
  std::vector<File> files = files_of(level);
  std::erase_if(files, [](const File& file) { return is_there(file.path); });
  write_together(files);
}

}  // namespace kiln8::level
