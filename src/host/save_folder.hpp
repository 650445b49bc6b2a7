#pragma once

#include <atomic>
#include <condition_variable>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "base/bytes.hpp"

namespace kiln8::host {

/// Saved files, by names such as "cartdata/id.p8d.txt". A thread takes them to the disk, so that a slow card never
/// stalls a frame; until then, and for as long as the disk refuses them, reads see them in memory.
/// A name that leads out of the folder throws Error. Any thread may call any function.
class SaveFolder {
 public:
  /// With no path, files are only ever in memory. The folder is made at the first write.
  explicit SaveFolder(std::filesystem::path path = {}) : path_(std::move(path)) {}
  ~SaveFolder();

  const std::filesystem::path& path() const { return path_; }

  bool contains(const std::string& name) const;
  /// Nothing if there is no such file. Throws Error if it cannot be read.
  std::optional<Bytes> read(const std::string& name) const;
  /// The bytes in all the files below `folder`.
  uint64_t size(const std::string& folder) const;

  /// Replaces the file in one step, within a quarter of a second.
  void write(const std::string& name, ByteView contents);
  /// Writes what is waiting, at once. False if something could not be written.
  bool flush();
  /// Why files could not be written: one message for each, until it has been written again.
  std::vector<std::string> take_faults();

 private:
  struct Unwritten {
    std::shared_ptr<const Bytes> contents;
    bool reported = false;
  };

  std::filesystem::path locate(const std::string& name) const;
  bool store(const std::string& name, const std::shared_ptr<const Bytes>& contents);
  void keep_writing();

  std::filesystem::path path_;
  /// Held while writing, so that an older version of a file never lands after a newer one.
  std::mutex disk_mutex_;
  /// Guards all that follows.
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::map<std::string, Unwritten> unwritten_;
  std::vector<std::string> faults_;
  std::atomic<bool> has_faults_ = false;
  bool closing_ = false;
  std::thread writer_;
};

}  // namespace kiln8::host
