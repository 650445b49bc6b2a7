#include "terminal.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <locale>
#include <optional>
#include <utility>

namespace kiln8::cli {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds progress_delay{500};
constexpr std::chrono::milliseconds progress_interval{100};

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0 && variable("TERM") != "dumb"; }

/// Removes one character from the front of `utf8`, or one byte if that starts none.
std::optional<char32_t> take_character(std::string_view& utf8) {
  const auto& decoder = std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
  const auto* first = reinterpret_cast<const char8_t*>(utf8.data());
  const char8_t* next = first;
  char32_t character = 0;
  char32_t* filled = &character;
  std::mbstate_t state{};
  decoder.in(state, first, first + utf8.size(), next, &character, &character + 1, filled);
  utf8.remove_prefix(next > first ? next - first : 1);
  const bool is_surrogate = character >= 0xd800 && character <= 0xdfff;
  const bool is_valid = filled != &character && !is_surrogate && character != 0xfffe && character != 0xffff;
  return is_valid ? std::optional(character) : std::nullopt;
}

bool is_control(char32_t character) {
  return (character < ' ' && character != '\n' && character != '\t') || (character >= 0x7f && character <= 0x9f);
}

void print_line(std::string_view prefix, std::string_view message) {
  std::fflush(stdout);
  std::fputs(fmt::format("{}{}\n", prefix, printable(message)).c_str(), stderr);
}

}  // namespace

std::string styled(std::string_view text, Style style, std::FILE* stream) {
  if (!is_terminal(stream) || !variable("NO_COLOR").empty()) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(style), text);
}

std::string printable(std::string_view text) {
  std::string kept;
  while (!text.empty()) {
    const char* start = text.data();
    const std::optional<char32_t> character = take_character(text);
    if (!character) {
      kept += "\uFFFD";
    } else if (!is_control(*character)) {
      kept.append(start, text.data());
    }
  }
  return kept;
}

std::string counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

void print_heading(std::string_view heading) { fmt::print("{}\n", styled(heading, Style::bold, stdout)); }

void report(std::string_view message) { print_line("", message); }

void report_after(std::string_view word, std::string_view message) { print_line(std::string(word) + " ", message); }

void report_error(std::string_view message) { report_after(styled("kiln8:", Style::red, stderr), message); }

Progress::Progress(std::string title, int64_t total)
    : title_(std::move(title)),
      total_(total),
      enabled_(total > 0 && is_terminal(stderr)),
      next_(Clock::now() + progress_delay) {}

void Progress::update(int64_t done) {
  if (!enabled_ || Clock::now() < next_) return;
  next_ = Clock::now() + progress_interval;
  shown_ = true;
  fmt::print(stderr, "\r{} {}%", title_, done * 100 / total_);
}

void Progress::hide() {
  if (std::exchange(shown_, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace kiln8::cli
