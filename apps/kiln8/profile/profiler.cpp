#include "profile/profiler.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "cart/p8scii.hpp"
#include "cart/text.hpp"
#include "console/machine.hpp"
#include "console/session.hpp"

namespace kiln8::cli {
namespace {

/// Functions that call each other without end would otherwise give a tree as large as the run.
constexpr size_t deepest_call = 48;
constexpr size_t most_calls = 20000;
constexpr size_t deepest_call_when_full = 4;
/// Of a deeper stack, only these outer calls and the innermost are looked at.
constexpr size_t deepest_stack = 256;

}  // namespace

void Profile::Tally::add(const Tally& other) {
  for (const auto& [line, spent] : other.lines) lines[line] += spent;
  for (const auto& [call, spent] : other.calls) calls[call] += spent;
  cycles += other.cycles;
}

void Profiler::cart_started(console::Machine& machine, const cart::Cart* source, std::unique_ptr<lua::Vm> replaced) {
  if (replaced) (has_flipped_ ? profile_.in_frames : profile_.start_up).add(take_tally(*replaced));
  meter_ = machine.vm->cycles_spent();
  has_flipped_ = false;
  outer_stack_.clear();
  if (source == nullptr) return;
  const auto [cart, is_new] = carts_.try_emplace(machine.cartridge.path + '\0' + source->code);
  if (is_new) cart->second = add_cart(machine, *source);
  offsets_ = cart->second;
}

Profiler::Offsets Profiler::add_cart(const console::Machine& machine, const cart::Cart& source) {
  const Offsets offsets{static_cast<int>(profile_.lines.size()) - 1, static_cast<int>(profile_.functions.size())};
  std::string_view rest = source.code;
  const auto line_count = std::ranges::count(rest, '\n') + 1;
  for (int line = 1; line <= line_count; ++line) {
    cart::Location place = source.source_map.locate(line);
    place.file = std::filesystem::path(machine.session.shelf.display(place.file)).lexically_normal().generic_string();
    profile_.lines.push_back({std::move(place), cart::to_utf8(cart::take_line(rest))});
  }
  for (const lua::FunctionInfo& function : machine.vm->functions()) {
    profile_.functions.push_back({function.name.empty() ? "(anonymous)" : cart::to_utf8(function.name),
                                  function.line == 0 ? 0 : offsets.line + function.line});
  }
  return offsets;
}

void Profiler::spent(int line, std::span<const int> stack, int cycles) {
  const std::span<const int> outer = stack.first(std::min(stack.size(), deepest_stack));
  const bool same_call = std::ranges::equal(outer, outer_stack_) && (stack.empty() || stack.back() == innermost_);
  if (line != line_ || !same_call) settle();
  if (!same_call) {
    outer_stack_.assign(outer.begin(), outer.end());
    innermost_ = stack.empty() ? 0 : stack.back();
    call_ = stack.empty() ? 0 : find_call(outer, innermost_);
  }
  line_ = line;
  waiting_ += cycles;
  if (starting_vm_ != nullptr) profile_.start_up.add(take_tally(*std::exchange(starting_vm_, nullptr)));
}

/// Where the tree would grow past its bounds, callers are left out.
int Profiler::find_call(std::span<const int> outer, int innermost) {
  const bool is_full = profile_.calls.size() >= most_calls;
  const size_t deepest = is_full ? deepest_call_when_full : deepest_call;
  int call = 0;
  size_t depth = 1;
  for (const int function : outer) {
    if (depth == deepest) break;
    const int callee = call_from(call, function);
    if (callee != call) ++depth;
    call = callee;
  }
  return call_from(call, innermost);
}

/// A function that calls itself stays one call.
int Profiler::call_from(int caller, int function_in_cart) {
  const int function = offsets_.function + function_in_cart;
  if (function == profile_.calls[caller].function) return caller;
  const auto [known, is_new] = calls_by_caller_and_function_.try_emplace({caller, function}, profile_.calls.size());
  if (is_new) profile_.calls.push_back({caller, function});
  return known->second;
}

void Profiler::settle() {
  if (waiting_ == 0) return;
  tally_.lines[line_ == 0 ? 0 : offsets_.line + line_] += waiting_;
  tally_.calls[call_] += std::exchange(waiting_, 0);
}

Profile::Tally Profiler::take_tally(lua::Vm& vm) {
  settle();
  tally_.cycles = vm.cycles_spent() - std::exchange(meter_, vm.cycles_spent());
  return std::exchange(tally_, {});
}

bool Profiler::loop_begins(console::Machine& machine) {
  starting_vm_ = machine.vm.get();
  profile_.peak_memory = std::max(profile_.peak_memory, machine.vm->live_bytes());
  has_flipped_ = true;
  return false;
}

void Profiler::frame_ended(console::Machine& machine) {
  Profile::Tally tally = take_tally(*machine.vm);
  const uint32_t memory = machine.vm->live_bytes();
  profile_.peak_memory = std::max(profile_.peak_memory, memory);
  if (!std::exchange(has_flipped_, true)) return profile_.start_up.add(tally);

  const Profile::Frame frame{tick_, tally.cycles, machine.pacer.period() * console::Pacer::cycles_per_tick, memory};
  profile_.in_frames.add(tally);
  if (profile_.frames.empty() || frame.load() > profile_.frames[profile_.worst_frame].load()) {
    profile_.worst_frame = profile_.frames.size();
    profile_.in_worst_frame = std::move(tally);
  }
  profile_.frames.push_back(frame);
}

Profile Profiler::finish(console::Machine& machine) {
  // What is left is part of a frame, or of the start.
  if (machine.vm) {
    (has_flipped_ ? profile_.in_frames : profile_.start_up).add(take_tally(*machine.vm));
    profile_.peak_memory = std::max(profile_.peak_memory, machine.vm->live_bytes());
  }
  return std::move(profile_);
}

}  // namespace kiln8::cli
