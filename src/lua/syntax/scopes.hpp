#pragma once

#include <vector>

#include "lua/syntax/tree.hpp"

namespace kiln8::lua {

/// Tracks which variable and which label each name means at the parser's place.
class Scopes {
 public:
  explicit Scopes(Tree& tree) : tree_(tree) {}

  FunctionTree& open_function();
  /// Throws SyntaxError if a jump has found no label.
  void close_function();
  FunctionTree& function() { return *functions_.back().tree; }

  void open_block();
  void close_block();
  /// Returns the label that `break` goes to.
  int open_loop();
  void close_loop() { functions_.back().loop_exits.pop_back(); }

  Variable* declare(int name, bool system);
  /// Null for a global. Notes that the variable is captured, if it is.
  Variable* use(int name);

  /// `ends_block`: nothing but labels follows, so the block's locals count as gone.
  int define_label(int name, int line, bool ends_block);
  /// Sets the statement's label, now or when it is defined.
  void jump_to(int name, Statement& jump);
  int innermost_loop_exit(int line) const;

 private:
  struct Label {
    int name;
    int number;
  };
  struct PendingJump {
    int name;
    Statement* statement;
    size_t visible_variables;
  };
  struct OpenBlock {
    size_t first_variable;
    std::vector<Label> labels = {};
    std::vector<PendingJump> jumps = {};
  };
  struct OpenFunction {
    FunctionTree* tree;
    std::vector<OpenBlock> blocks = {};
    std::vector<int> loop_exits = {};
    bool has_label = false;
  };
  struct Declared {
    Variable* variable;
    Variable* shadowed;
  };

  OpenBlock& block() { return functions_.back().blocks.back(); }
  /// Whether the code at this place runs at most once in the life of the program.
  bool runs_once() const;
  Variable*& meaning_of(int name);
  void resolve_or_keep(const PendingJump& jump);

  Tree& tree_;
  std::vector<OpenFunction> functions_;
  std::vector<Declared> declared_;
  std::vector<Variable*> by_name_;
};

}  // namespace kiln8::lua
