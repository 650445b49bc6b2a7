#pragma once

// Steps that call and return.

#include "lua/interpreter/operands.hpp"
#include "lua/toil.hpp"

namespace kiln8::lua::steps {

using Takes = Instruction::Takes;

/// Goes on after the built-in that `vm->ip` called.
template <Takes takes, class Next>
[[gnu::always_inline]] inline void finish_builtin(Interpreter* vm, Value result) {
  if (result.is_signal(Value::Signal::several)) [[unlikely]] {
    return act_on_signal(vm, result);
  }
  Instruction* ip = vm->ip;
  Value* base = vm->base;
  Value* first = &register_at(base, ip->a);
  *first = result == no_value ? Value() : result;
  if constexpr (takes == Takes::all) vm->top = result == no_value ? first : first + 1;
  if constexpr (takes == Takes::c_values) copy_padded({}, first + 1, ip->c - 1);
  const int32_t budget = vm->cycles_left() + ip[1].cycles_before;
  if ((budget | vm->heap().allowance()) < 0) [[unlikely]] {
    return interrupt(ip + 1, base, vm, budget);
  }
  KILN8_NEXT;
}

template <class Count, Takes takes = Takes::first>
struct CallBuiltin {
  KILN8_STEP {
    save_during(ip, base, vm, budget);
    Value* first = &register_at(base, ip->a);
    return finish_builtin<takes, Next>(vm, ip->native(*vm, {first, Count::count(ip, first, vm)}));
  }
};

[[gnu::always_inline]] inline bool has_room(const Routine& callee, const Value* base, const Frame* frame) {
  return reinterpret_cast<const char*>(frame) - reinterpret_cast<const char*>(base) >= callee.room;
}

[[gnu::always_inline]] inline void enter(const Routine& callee, int count, KILN8_HANDLER_PARAMETERS) {
  for (; count < callee.parameters; ++count) base[count] = nil;
  return dispatch_checked(callee.entry, base, vm, budget - ip[1].cycles_before);
}

/// Calls the closure at `slot`, also if it is variadic or the stack must grow.
[[gnu::always_inline]] inline void enter_any(Value* slot, int count, KILN8_HANDLER_PARAMETERS) {
  const Routine& callee = *slot->closure()->routine;
  if (has_room(callee, slot + 1, vm->frame - 1)) {
    *--vm->frame = {ip, base};
    return enter(callee, count, ip, slot + 1, vm, budget);
  }
  save_during(ip, base, vm, budget);
  vm->enter(slot, count);
  return dispatch_saved(vm);
}

/// Arithmetic on something that is no number, which is mostly a vector with a metamethod.
template <class Left, class Right>
[[gnu::noinline]] void call_overload(KILN8_HANDLER_PARAMETERS) {
  const Instruction::Overload overload = ip->overload;
  KILN8_DETOUR_IF(overload.slot == 0, run_generally);
  Value left = Left::read(ip, base, vm);
  Value right = Right::read(ip, base, vm);
  if (overload.swapped) std::swap(left, right);
  const Value function = vm->either_metamethod(left, right, overload.event);
  Value* slot = &register_at(base, overload.slot);
  KILN8_DETOUR_IF(!function.is_closure() || !vm->has_room(slot, 3), run_generally);
  slot[0] = function;
  slot[1] = left;
  slot[2] = right;
  return enter_any(slot, 2, ip, base, vm, budget);
}

/// Carts make objects by calling their class.
template <class Count>
[[gnu::noinline]] void call_table(KILN8_HANDLER_PARAMETERS) {
  Value* slot = &register_at(base, ip->a);
  const Value function = vm->metamethod(*slot, Event::call);
  const int count = Count::count(ip, slot + 1, vm) + 1;
  KILN8_DETOUR_IF(!function.is_closure() || !vm->has_room(slot, count + 1), run_generally);
  for (int i = count; i > 0; --i) slot[i] = slot[i - 1];
  slot[0] = function;
  return enter_any(slot, count, ip, base, vm, budget);
}

template <class Count>
[[gnu::noinline]] void call_other(KILN8_HANDLER_PARAMETERS) {
  Value* slot = &register_at(base, ip->a);
  KILN8_DETOUR_IF(!slot->is_builtin(), call_table<Count>);
  const Builtin& builtin = *slot->builtin();
  save_during(ip, base, vm, budget - builtin.cost.cycles);
  const Value result = builtin.function(*vm, {slot + 1, Count::count(ip, slot + 1, vm)});
  if (vm->ip->takes == Takes::first) return finish_builtin<Takes::first, Then<>>(vm, result);
  if (vm->ip->takes == Takes::all) return finish_builtin<Takes::all, Then<>>(vm, result);
  return finish_builtin<Takes::c_values, Then<>>(vm, result);
}

template <class Count>
[[gnu::noinline]] void call_any_closure(KILN8_HANDLER_PARAMETERS) {
  Value* slot = &register_at(base, ip->a);
  return enter_any(slot, Count::count(ip, slot + 1, vm), ip, base, vm, budget);
}

template <class Count>
struct Call {
  KILN8_STEP {
    Value* callee_base = &register_at(base, ip->a) + 1;
    KILN8_DETOUR_IF(!callee_base[-1].is_closure(), call_other<Count>);
    const Routine& callee = *callee_base[-1].closure()->routine;
    Frame* frame = vm->frame - 1;
    KILN8_DETOUR_IF(!has_room(callee, callee_base, frame), call_any_closure<Count>);
    const int count = Count::count(ip, callee_base, vm);
    *frame = {ip, base};
    vm->frame = frame;
    return enter(callee, count, ip, callee_base, vm, budget);
  }
};

template <class Count>
[[gnu::noinline]] void tail_call_any(KILN8_HANDLER_PARAMETERS) {
  Value* slot = &register_at(base, ip->a);
  KILN8_DETOUR_IF(!slot->is_closure(), call_other<Count>);
  save_during(ip, base, vm, budget);
  vm->tail_call(slot, Count::count(ip, slot + 1, vm));
  return dispatch_saved(vm);
}

/// From a function that is not variadic.
template <class Count>
struct TailCall {
  KILN8_STEP {
    const Value* slot = &register_at(base, ip->a);
    KILN8_DETOUR_IF(!slot->is_closure(), call_other<Count>);
    const Routine& callee = *slot->closure()->routine;
    KILN8_DETOUR_IF(!has_room(callee, base, vm->frame), tail_call_any<Count>);
    const int count = Count::count(ip, slot + 1, vm);
    for (int i = 0; i <= count; ++i) base[i - 1] = slot[i];
    return enter(callee, count, ip, base, vm, budget);
  }
};

/// `b` is a register's index here, since the stack may move, and `offset` the count of results.
struct Varargs {
  KILN8_STEP {
    save_during(ip, base, vm, budget);
    vm->store_varargs(ip->b, ip->offset);
    return continue_after_work<Next>(vm);
  }
};

[[gnu::always_inline]] inline void go_back(Frame* frame, const Instruction* ip, Interpreter* vm, int32_t budget) {
  Instruction* next = frame->call + 1;
  vm->frame = frame + 1;
  return dispatch_checked(next, frame->base, vm, budget + (next->cycles_before - ip[1].cycles_before));
}

template <class Count>
[[gnu::noinline]] void return_any(KILN8_HANDLER_PARAMETERS) {
  Frame* frame = vm->frame;
  const Instruction* call = frame->call;
  KILN8_DETOUR_IF(call->takes == Takes::other, run_generally);
  const Value* first = &register_at(base, ip->a);
  const int count = Count::count(ip, first, vm);
  KILN8_DETOUR_IF(toil_cycles(count) != 0, run_generally);
  Value* to = &register_at(frame->base, call->a);
  copy_padded({first, static_cast<size_t>(count)}, to,
              call->takes == Takes::all     ? count
              : call->takes == Takes::first ? 1
                                            : call->c);
  vm->top = to + count;
  return go_back(frame, ip, vm, budget);
}

template <bool has_value>
struct Return {
  KILN8_STEP {
    Frame* frame = vm->frame;
    KILN8_DETOUR_IF(frame->call->takes != Takes::first, return_any<Counted>);
    register_at(frame->base, frame->call->a) = has_value ? KILN8_READ(A) : Value();
    return go_back(frame, ip, vm, budget);
  }
};

}  // namespace kiln8::lua::steps
