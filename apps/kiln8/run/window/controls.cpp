#include "run/window/controls.hpp"

#include <algorithm>
#include <set>

#include "host/typing.hpp"

namespace kiln8::cli {
namespace {

namespace button = console::button;
using console::Mouse;

/// Gamepads go by their SDL numbers, from 0 up.
constexpr int keyboard_device = -1;
constexpr int mouse_device = -2;
constexpr int window_device = -3;

/// A stick lets go nearer the middle than it takes hold, so that it does not flutter at the edge.
constexpr int take_hold = 14000;
constexpr int let_go = 10000;

/// SDL sends other characters as text.
std::string text_of_key(const SDL_Keysym& key) {
  if ((key.mod & KMOD_CTRL) != 0 && (key.mod & KMOD_ALT) == 0) return host::typed_by(key.sym, true);
  if (key.sym == SDLK_KP_ENTER) return host::typed_by('\r');
  return key.sym < ' ' ? host::typed_by(key.sym) : "";
}

template <class Narrow>
Narrow saturate(int value) {
  return static_cast<Narrow>(
      std::clamp<int>(value, std::numeric_limits<Narrow>::min(), std::numeric_limits<Narrow>::max()));
}

}  // namespace

Action Controls::handle(const SDL_Event& event) {
  switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: return handle_key(event.key);
    case SDL_TEXTINPUT:
      // The text belongs in the same frame as the press that made it.
      if (changes_.empty()) changes_.emplace_back();
      for (const unsigned char byte : std::string_view(event.text.text)) changes_.back().typed += host::typed_by(byte);
      break;
    case SDL_MOUSEMOTION:
      mouse_position_ = {event.motion.x, event.motion.y};
      mouse_movement_ = {mouse_movement_.x + event.motion.xrel, mouse_movement_.y + event.motion.yrel};
      break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: handle_click(event.button); break;
    case SDL_MOUSEWHEEL: wheel_ += event.wheel.y; break;
    case SDL_CONTROLLERBUTTONDOWN:
      return change_gamepad(event.cbutton.which, event.cbutton.button, bindings_.of_gamepad(event.cbutton.button));
    case SDL_CONTROLLERBUTTONUP: return change_gamepad(event.cbutton.which, event.cbutton.button, std::nullopt);
    case SDL_CONTROLLERAXISMOTION: return handle_axis(event.caxis);
    case SDL_CONTROLLERDEVICEADDED: connect(event.cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED: disconnect(event.cdevice.which); break;
    default: break;
  }
  return Action::none;
}

Action Controls::handle_key(const SDL_KeyboardEvent& event) {
  const SDL_Keysym& key = event.keysym;
  const Control control{keyboard_device, key.scancode};
  if (event.type == SDL_KEYUP) {
    changes_.push_back({control});
    return Action::none;
  }
  const Effect effect = bindings_.of_key(key);
  const std::string typed = effect.action == Action::none ? text_of_key(key) : "";
  if (event.repeat != 0) {
    if (!typed.empty()) changes_.push_back({.typed = typed});
    return Action::none;
  }
  if (key.sym == SDLK_v && (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0) {
    pasted_ = SdlPointer<char>(SDL_GetClipboardText()).get();
  }
  changes_.push_back({control, effect, typed});
  return effect.action;
}

void Controls::handle_click(const SDL_MouseButtonEvent& event) {
  constexpr std::array<uint8_t, 4> clicks{0, Mouse::left, Mouse::middle, Mouse::right};
  if (event.button >= clicks.size()) return;
  mouse_position_ = {event.x, event.y};
  Change change{.control = Control{mouse_device, event.button}, .at = mouse_position_};
  if (event.type == SDL_MOUSEBUTTONDOWN) change.effect = {.clicks = clicks[event.button]};
  changes_.push_back(change);
}

Action Controls::handle_axis(const SDL_ControllerAxisEvent& event) {
  const auto axis = static_cast<SDL_GameControllerAxis>(event.axis);
  Gamepad* gamepad = gamepad_with(event.which);
  if (gamepad == nullptr || axis == SDL_CONTROLLER_AXIS_RIGHTX || axis == SDL_CONTROLLER_AXIS_RIGHTY) {
    return Action::none;
  }

  int& leaning = gamepad->leaning.at(axis);
  const int side = event.value < 0 ? -1 : 1;
  const int now = std::abs(event.value) > (leaning == side ? let_go : take_hold) ? side : 0;
  if (now == std::exchange(leaning, now)) return Action::none;

  Effect effect = bindings_.of_gamepad(trigger_code(axis));
  if (axis == SDL_CONTROLLER_AXIS_LEFTX) effect.buttons = now < 0 ? button::left : button::right;
  if (axis == SDL_CONTROLLER_AXIS_LEFTY) effect.buttons = now < 0 ? button::up : button::down;
  return change_gamepad(event.which, trigger_code(axis), now != 0 ? std::optional(effect) : std::nullopt);
}

Action Controls::change_gamepad(SDL_JoystickID id, int code, std::optional<Effect> effect) {
  const Gamepad* gamepad = gamepad_with(id);
  if (gamepad == nullptr) return Action::none;
  if (effect) effect->player = static_cast<int>(gamepad - gamepads_.data());
  changes_.push_back({Control{id, code}, effect});
  return effect ? effect->action : Action::none;
}

Controls::Gamepad* Controls::gamepad_with(SDL_JoystickID id) {
  auto* found = std::ranges::find(gamepads_, id, &Gamepad::id);
  return found != gamepads_.end() ? found : nullptr;
}

void Controls::connect(int device_index) {
  const SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(device_index);
  Gamepad* free_place = gamepad_with(Gamepad{}.id);
  if (free_place == nullptr || gamepad_with(id) != nullptr) return;
  if (SdlPointer<SDL_GameController> device{SDL_GameControllerOpen(device_index)}) {
    *free_place = {std::move(device), id};
  }
}

void Controls::disconnect(SDL_JoystickID id) {
  Gamepad* gamepad = gamepad_with(id);
  if (gamepad == nullptr) return;
  *gamepad = {};
  std::erase_if(changes_, [&](const Change& change) { return change.control && change.control->first == id; });
  std::erase_if(held_, [&](const auto& entry) { return entry.first.first == id; });
}

void Controls::tap(uint8_t buttons) {
  changes_.push_back({Control{window_device, buttons}, Effect{.buttons = buttons}});
  changes_.push_back({Control{window_device, buttons}});
}

/// Stops short of any change that would undo one made for this frame.
void Controls::apply_changes(console::Input& input) {
  std::set<Control> changed;
  std::optional<Point> click;
  for (; !changes_.empty(); changes_.pop_front()) {
    const Change& change = changes_.front();
    if (change.control && !changed.insert(*change.control).second) break;
    if (change.at && click && change.at != click) break;
    if (change.at) click = change.at;
    input.typed += change.typed;
    if (change.effect) {
      held_[*change.control] = *change.effect;
    } else if (change.control) {
      held_.erase(*change.control);
    }
  }
  if (const auto position = click ? click : std::exchange(mouse_position_, {})) pointer_.place(*position);
}

Move Controls::next_move() {
  Move move{.pasted = std::exchange(pasted_, {})};
  console::Input& input = move.input;
  apply_changes(input);
  for (const auto& [control, effect] : held_) {
    input.pads[effect.player] |= effect.buttons;
    input.mouse.buttons |= effect.clicks;
    const auto key = static_cast<size_t>(control.second);
    if (control.first == keyboard_device && key < input.keys.size()) input.keys[key] = true;
  }
  for (const Gamepad& gamepad : gamepads_) {
    if (!gamepad.device) continue;
    pointer_.steer({SDL_GameControllerGetAxis(gamepad.device.get(), SDL_CONTROLLER_AXIS_RIGHTX),
                    SDL_GameControllerGetAxis(gamepad.device.get(), SDL_CONTROLLER_AXIS_RIGHTY)});
  }
  input.mouse.wheel = saturate<int8_t>(std::exchange(wheel_, 0));
  input.mouse.moved_x = saturate<int16_t>(std::exchange(mouse_movement_.x, 0));
  input.mouse.moved_y = saturate<int16_t>(std::exchange(mouse_movement_.y, 0));
  pointer_.report(input.mouse);
  return move;
}

bool Controls::holds(Action action) const {
  return std::ranges::any_of(held_, [&](const auto& entry) { return entry.second.action == action; });
}

}  // namespace kiln8::cli
