#pragma once

#include <libretro.h>

#include <filesystem>
#include <string_view>

namespace kiln8::libretro {

/// The program that has loaded the core.
struct FrontEnd {
  retro_environment_t environment = nullptr;
  retro_video_refresh_t show = nullptr;
  retro_audio_sample_batch_t play = nullptr;
  retro_input_poll_t poll = nullptr;
  retro_input_state_t input = nullptr;

  /// The answer to an environment call, or `fallback` if the front end does not know the call.
  template <class Answer>
  Answer ask(unsigned command, Answer fallback) const {
    Answer answer = fallback;
    return environment(command, &answer) ? answer : fallback;
  }

  /// For the calls that only read their data.
  bool tell(unsigned command, const void* data) const { return environment(command, const_cast<void*>(data)); }

  void log(retro_log_level level, std::string_view line) const;
  /// Shows the player a message for a few seconds, and logs it as a warning.
  void warn(std::string_view message) const;

  /// kiln8's own folder among the front end's saves, or else in the user's home. Empty if there is neither.
  std::filesystem::path save_folder() const;
};

}  // namespace kiln8::libretro
