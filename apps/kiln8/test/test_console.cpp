#include "test/test_console.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "cart/p8scii.hpp"
#include "console/api/api.hpp"
#include "console/session.hpp"
#include "lua/table.hpp"
#include "terminal.hpp"
#include "test/test_api.hpp"

namespace kiln8::cli {
namespace {

using console::Machine;
using console::Status;
using lua::Value;

constexpr std::string_view test_prefix = "test_";
constexpr std::string_view resume_name = "__resume_test";

/// Returns nothing unless the test has failed.
constexpr std::string_view resume_code = R"lua(
function __resume_test(test, ...)
  local ok, message = coresume(test, ...)
  if not ok then return trace(test, message) end
end
)lua";

Value call_builtin(lua::Vm& vm, std::string_view name, Value argument) {
  return console::find_builtin(name).function(vm, {&argument, 1});
}

}  // namespace

TestConsole::TestConsole(TestCart& cart) : cart_(cart) {
  settings_.headless = true;
  settings_.probe = this;
  game_.emplace(settings_, cart.path, saves_, cart.sources, report);
  do {
    tick();
  } while (!has_started_ && console().status() == Status::running);
  has_started_ = true;
  peak_load_.reset();
}

TestConsole& TestConsole::of(lua::Vm& vm) {
  return *static_cast<TestConsole*>(vm.host<Machine>().session.options.probe);
}

std::string_view TestConsole::prologue() const { return vm_ == nullptr ? resume_code : ""; }

void TestConsole::cart_started(Machine& machine, const cart::Cart* /*source*/, std::unique_ptr<lua::Vm> replaced) {
  if (cart_.coverage != nullptr) running_lines_ = cart_.coverage->add_program(machine);
  if (vm_ == nullptr) {
    vm_ = machine.vm.get();
    source_map_ = machine.cartridge.source_map;
    test_lines_ = running_lines_;
  } else if (!kept_vm_) {
    kept_vm_ = std::move(replaced);
  }
  frame_is_over_ = true;
}

bool TestConsole::loop_begins(Machine& /*machine*/) { return !std::exchange(has_started_, true); }

void TestConsole::frame_ended(Machine& machine) {
  frame_is_over_ = true;
  peak_load_ = std::max(peak_load_.value_or(Fixed{}), machine.pacer.load(*machine.vm));
}

std::vector<std::string> TestConsole::test_names() {
  std::map<std::string, int> lines;
  uint32_t cursor = 0;
  for (auto global = vm_->globals().next(cursor); !global.key.is_nil(); global = vm_->globals().next(cursor)) {
    const std::string name = lua::to_text(global.key);
    if (name.starts_with(test_prefix) && global.value.is_function()) lines[name] = 0;
  }
  for (const lua::FunctionInfo& function : vm_->functions()) {
    const auto test = lines.find(function.name);
    if (test == lines.end() || std::exchange(test->second, function.line) == 0) continue;
    fail(function.name + " is defined twice, so only one would run", {{function.line, ""}});
  }
  std::vector<std::string> names;
  names.reserve(lines.size());
  for (const auto& [name, line] : lines) names.push_back(name);
  std::ranges::stable_sort(names, {}, [&](const std::string& name) { return lines[name]; });
  return names;
}

void TestConsole::run(const std::string& name) {
  Value api;
  try {
    coroutine_ = call_builtin(*vm_, "cocreate", vm_->globals().get(vm_->string(name)));
    vm_->registry().set(vm_->heap(), vm_->string(resume_name), coroutine_);
    api = make_test_api(*vm_);
  } catch (const lua::RuntimeError& error) {
    fail(error.what(), {});
  }
  for (bool goes_on = resume(std::array{coroutine_, api}); goes_on; goes_on = resume(std::array{coroutine_})) {
    input().pads[steps_.pad] |= steps_.tapped;
    for (int frame = 0; frame < steps_.frames; ++frame) run_frame();
    if (steps_.tapped != 0) release(steps_.pad, steps_.tapped);
    steps_ = {};
  }
}

/// Runs the test until it yields, and returns true, or until it ends.
bool TestConsole::resume(std::span<const Value> arguments) {
  Machine& machine = console().machine();
  vm_->begin_call(vm_->globals().get(vm_->string(resume_name)), arguments);
  while (true) {
    follow(test_lines_);
    // Whatever has become of the cart, this shows whether the test's own code stops it.
    const Status cart_status = std::exchange(machine.status, Status::running);
    const lua::Stop stop = vm_->run(console::Pacer::cycles_per_tick);
    if (std::exchange(machine.status, cart_status) != Status::running) {
      fail("the test was stopped before its end", vm_->traceback());
    }
    switch (stop) {
      case lua::Stop::out_of_cycles: break;
      case lua::Stop::paused: serve_pause(); break;
      case lua::Stop::failed: fail(vm_->failure().message, vm_->failure().traceback);
      case lua::Stop::finished:
        if (vm_->result().is_string()) fail_with_trace(vm_->result().string()->text());
        return coroutine_.thread()->status != lua::Thread::Status::dead;
    }
    spend_tick();
  }
}

/// The test's own code has called `load`, `flip` or the like.
void TestConsole::serve_pause() {
  Machine& machine = console().machine();
  if (machine.has_cart_to_boot()) {
    machine.boot();
    if (machine.status == Status::failed) throw TestFailure(machine.failure.text());
  } else if (!kept_vm_) {
    machine.pacer.begin_turn(*vm_);
    machine.pacer.end_frame(*vm_);
  }
}

Value TestConsole::step(int frames, int pad, uint8_t tapped) {
  if (call_builtin(*vm_, "costatus", coroutine_) != vm_->string("running")) {
    throw lua::RuntimeError("only the test itself can step frames, not a coroutine or the game", true);
  }
  steps_ = {frames, pad, tapped, vm_->traceback()};
  return call_builtin(*vm_, "yield", lua::nil);
}

void TestConsole::release(int pad, uint8_t buttons) {
  input().pads[pad] &= ~buttons;
  Machine& machine = console().machine();
  machine.controls.gather({.pads = input().pads, .mouse = input().mouse}, machine.memory);
}

void TestConsole::run_frame() {
  Machine& machine = console().machine();
  frame_is_over_ = false;
  for (int ticks = 1; !frame_is_over_; ++ticks) {
    tick();
    if (machine.status != Status::running || console().paused()) return;
    // A cart that never flips has a frame for each turn.
    if (!frame_is_over_ && machine.pacer.adrift() && ticks >= machine.pacer.period()) frame_ended(machine);
  }
}

void TestConsole::tick() {
  follow(running_lines_);
  game_->step(move_);
  move_ = move_.continued();
  if (console().status() == Status::failed) fail_with(console().failure(), steps_.asked_at);
  spend_tick();
}

void TestConsole::spend_tick() {
  if (++ticks_ <= int64_t{cart_.time_limit_seconds} * console::frames_per_second) return;
  fail(fmt::format("{} after {} of the console's time; --timeout allows more",
                   has_started_ ? "the test has not ended" : "the cart's code and _init have not ended",
                   counted(cart_.time_limit_seconds, "second")),
       steps_.asked_at.empty() ? vm_->traceback() : steps_.asked_at);
}

void TestConsole::follow(const Coverage::Counters& lines) const {
  if (cart_.coverage != nullptr) cart_.coverage->follow(lines);
}

std::string TestConsole::locate(int line) {
  return console().machine().session.shelf.display(source_map_.locate(line).text());
}

/// As UTF-8. An accent in a path passes through Lua as two bytes, which are not to be read as two glyphs.
std::string TestConsole::message_text(std::string_view p8scii) const {
  std::string text = cart::to_utf8(p8scii);
  const auto restore = [&](const std::string& path) {
    const std::string misread = cart::to_utf8(cart::to_p8scii(path));
    if (misread == path) return;
    for (size_t at = text.find(misread); at != std::string::npos; at = text.find(misread, at + path.size())) {
      text.replace(at, misread.size(), path);
    }
  };
  restore(cart_.screens.folder().string());
  for (const cart::SourceMap::Run& run : source_map_.runs) restore(run.origin.file);
  return text;
}

void TestConsole::fail(const std::string& message, const std::vector<lua::CallSite>& traceback) {
  const std::string place = traceback.empty() ? cart_.path.string() : locate(traceback.front().line);
  fail_with({place + ": " + message_text(message), {}},
            traceback.size() > 1 ? traceback : std::vector<lua::CallSite>());
}

void TestConsole::fail_with(console::Failure failure, const std::vector<lua::CallSite>& more_calls) {
  for (const lua::CallSite& call : more_calls) {
    failure.traceback.push_back(locate(call.line) + ": in " + cart::to_utf8(call.function));
  }
  throw TestFailure(failure.text());
}

/// `trace` gives a message, a heading and a line for each call, with paths from the cart's folder.
void TestConsole::fail_with_trace(std::string_view trace) {
  constexpr std::string_view heading = "\nstack traceback:";
  constexpr std::string_view indent = "\n\t";
  const auto shown = [&](std::string_view text) {
    return console().machine().session.shelf.display(message_text(text));
  };
  const size_t end_of_message = trace.rfind(heading);
  console::Failure failure{shown(trace.substr(0, end_of_message)), {}};
  for (size_t at = trace.find(indent, end_of_message); at != std::string_view::npos;) {
    const size_t start = at + indent.size();
    at = trace.find(indent, start);
    failure.traceback.push_back(shown(trace.substr(start, at - start)));
  }
  if (failure.traceback.size() == 1) failure.traceback.clear();
  throw TestFailure(failure.text());
}

}  // namespace kiln8::cli
