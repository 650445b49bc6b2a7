#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "console/host.hpp"
#include "console/storage/quota.hpp"

namespace kiln8::console {

/// The name of one file for any text that a cart gives. Different texts give different names, and none leaves its
/// folder. Throws Error if it would be too long.
std::string safe_file_name(std::string_view text);

/// The save folder as a cart sees it. Changes gather here until a flush, and stay for as long as they cannot be
/// written.
class SaveFiles {
 public:
  static constexpr size_t max_text_files = 256;

  /// `printh` files go to a folder named after `cart_name`.
  SaveFiles(Host& host, std::string_view cart_name);

  /// Throws Error if the file cannot be read.
  std::optional<Bytes> read(const std::string& name);
  void write(const std::string& name, Bytes contents);
  /// Adds a line to one of the cart's `printh` files. Throws Error past a limit.
  void print(std::string_view file_name, std::string_view line, bool overwrite);

  /// What the `printh` files share with whatever else the host keeps for the cart.
  Quota& quota() { return quota_; }

  void flush();
  /// As `flush`, but `printh` files wait one call longer for each MiB of them, since each is written whole.
  void flush_in_play();

 private:
  struct File {
    Bytes contents;
    bool is_text = false;
    bool changed = false;
    bool failing = false;
    size_t flushes_missed = 0;
  };

  File& text_file(const std::string& name);
  void write_out(const std::string& name, File& file);

  Host& host_;
  std::string text_folder_;
  std::map<std::string, File> files_;
  size_t text_file_count_ = 0;
  Quota quota_;
};

}  // namespace kiln8::console
