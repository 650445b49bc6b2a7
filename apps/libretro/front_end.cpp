#include "front_end.hpp"

#include <cstdio>
#include <string>

#include "console/console.hpp"
#include "host/system.hpp"

namespace kiln8::libretro {

void FrontEnd::log(retro_log_level level, std::string_view line) const {
  const auto length = static_cast<int>(line.size());
  if (const auto logger = ask(RETRO_ENVIRONMENT_GET_LOG_INTERFACE, retro_log_callback{}); logger.log != nullptr) {
    logger.log(level, "%.*s\n", length, line.data());
  } else {
    std::fprintf(stderr, "%.*s\n", length, line.data());
  }
}

void FrontEnd::warn(std::string_view message) const {
  constexpr unsigned frames_shown = 5 * console::frames_per_second;
  log(RETRO_LOG_WARN, message);
  const std::string text(message);
  const retro_message notice{text.c_str(), frames_shown};
  tell(RETRO_ENVIRONMENT_SET_MESSAGE, &notice);
}

std::filesystem::path FrontEnd::save_folder() const {
  const char* folder = ask<const char*>(RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY, nullptr);
  if (folder == nullptr || *folder == '\0') return host::data_folder();
  // RetroArch can sort saves into a folder for each core.
  const std::filesystem::path given = (std::filesystem::path(folder) / "").parent_path();
  return given.filename() == "kiln8" ? given : given / "kiln8";
}

}  // namespace kiln8::libretro
