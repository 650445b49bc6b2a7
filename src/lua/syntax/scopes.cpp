#include "lua/syntax/scopes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "lua/errors.hpp"

namespace kiln8::lua {

FunctionTree& Scopes::open_function() {
  FunctionTree& function = tree_.functions.emplace_back();
  function.index = static_cast<int>(tree_.functions.size()) - 1;
  function.is_made_again = !functions_.empty() && !runs_once();
  functions_.push_back({&function});

  open_block();
  return function;
}

void Scopes::close_function() {
  if (!block().jumps.empty()) {
    const PendingJump& jump = block().jumps.front();
    throw SyntaxError(jump.statement->line, fmt::format("no visible label '{}' for goto", tree_.texts[jump.name]));
  }
  close_block();
  functions_.pop_back();
}

void Scopes::open_block() { functions_.back().blocks.push_back({declared_.size()}); }

void Scopes::close_block() {
  const OpenBlock closed = std::move(block());
  functions_.back().blocks.pop_back();
  for (; declared_.size() > closed.first_variable; declared_.pop_back()) {
    meaning_of(declared_.back().variable->name) = declared_.back().shadowed;
  }
  for (const PendingJump& jump : closed.jumps) resolve_or_keep({jump.name, jump.statement, declared_.size()});
}

int Scopes::open_loop() { return functions_.back().loop_exits.emplace_back(function().label_count++); }

int Scopes::innermost_loop_exit(int line) const {
  if (functions_.back().loop_exits.empty()) throw SyntaxError(line, "break is not inside a loop");
  return functions_.back().loop_exits.back();
}

Variable*& Scopes::meaning_of(int name) {
  if (static_cast<size_t>(name) >= by_name_.size()) by_name_.resize(tree_.texts.all().size());
  return by_name_[name];
}

bool Scopes::runs_once() const {
  return functions_.size() == 1 && functions_.back().loop_exits.empty() && !functions_.back().has_label;
}

Variable* Scopes::declare(int name, bool system) {
  Variable* variable = tree_.arena.add(Variable{
      .name = name,
      .owner = &function(),
      .single = runs_once(),
      .system = system,
      .index = tree_.variable_count++,
  });
  declared_.push_back({variable, std::exchange(meaning_of(name), variable)});
  return variable;
}

Variable* Scopes::use(int name) {
  Variable* variable = meaning_of(name);
  if (variable == nullptr || variable->owner == &function()) return variable;
  variable->captured = true;
  for (auto open = functions_.rbegin(); !variable->single && open->tree != variable->owner; ++open) {
    open->tree->captures_anew = true;
  }

  return variable;
}

int Scopes::define_label(int name, int line, bool ends_block) {
  // Each label is compared with all the others, and with each goto.
  constexpr size_t most_labels = 1000;
  if (block().labels.size() == most_labels) {
    throw SyntaxError(line, fmt::format("a block has more than {} labels", most_labels));
  }
  if (std::ranges::find(block().labels, name, &Label::name) != block().labels.end()) {
    throw SyntaxError(line, fmt::format("label '{}' is already defined", tree_.texts[name]));
  }
  const int number = function().label_count++;
  block().labels.push_back({name, number});
  functions_.back().has_label = true;
  std::erase_if(block().jumps, [&](const PendingJump& jump) {
    if (jump.name != name) return false;
    if (!ends_block && jump.visible_variables < declared_.size()) {
      throw SyntaxError(jump.statement->line,
                        fmt::format("goto {} jumps into the scope of local '{}'", tree_.texts[name],
                                    tree_.texts[declared_[jump.visible_variables].variable->name]));
    }
    jump.statement->label = number;
    return true;
  });
  return number;
}

void Scopes::jump_to(int name, Statement& jump) { resolve_or_keep({name, &jump, declared_.size()}); }

void Scopes::resolve_or_keep(const PendingJump& jump) {
  const auto label = std::ranges::find(block().labels, jump.name, &Label::name);
  if (label != block().labels.end()) {
    jump.statement->label = label->number;
  } else {
    block().jumps.push_back(jump);
  }
}

}  // namespace kiln8::lua
