#include "command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <kiln8/error.hpp>

namespace kiln8::cli {
namespace {

namespace fs = std::filesystem;

bool same_file(const fs::path& a, const fs::path& b) {
  // A cart can ask for a file whose name no disk allows.
  std::error_code unknown;
  if (a.empty() || b.empty() || fs::is_other(a, unknown)) return false;
  if (fs::exists(a, unknown)) return fs::equivalent(a, b, unknown);
  return fs::weakly_canonical(fs::absolute(a)) == fs::weakly_canonical(fs::absolute(b), unknown);
}

}  // namespace

void check_outputs(const std::vector<fs::path>& outputs, const std::vector<fs::path>& inputs) {
  for (auto output = outputs.begin(); output != outputs.end(); ++output) {
    if (output->empty()) continue;
    const auto refuse_if = [&](bool wrong, std::string_view cause) {
      if (wrong) throw Error(fmt::format("{}: cannot be written: {}", output->string(), cause));
    };
    const auto is_output = [&](const fs::path& other) { return same_file(*output, other); };
    std::error_code fault;
    const fs::file_status status = fs::status(*output, fault);
    refuse_if(!fs::status_known(status), fault.message());
    refuse_if(fs::is_directory(status), "it is a folder");
    refuse_if(!fs::is_directory(fs::absolute(*output).parent_path()), "its folder does not exist");
    refuse_if(std::ranges::any_of(inputs, is_output), "it is also an input of this command");
    refuse_if(std::any_of(outputs.begin(), output, is_output), "it is named for two outputs");
  }
}

}  // namespace kiln8::cli
