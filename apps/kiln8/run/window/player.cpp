#include "run/window/player.hpp"

#include <algorithm>
#include <thread>

#include "terminal.hpp"

namespace kiln8::cli {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

constexpr int fast_forward_speed = 4;
constexpr int frames_a_rewind_step = 2;
constexpr int frames_between_file_checks = 12;
constexpr int frames_until_idle = 45;
/// While nothing happens, frames run in batches, with a longer sleep between them.
constexpr auto idle_sleep = 3 * Pacer::frame;

std::optional<Browser> browser_for(const fs::path& path) {
  return fs::is_directory(path) ? std::optional(Browser(path)) : std::nullopt;
}

}  // namespace

Player::Player(const Settings& settings)
    : settings_(settings),
      stage_(settings, overlay_),
      browser_(browser_for(settings.cart)),
      controls_(Bindings::of_user()),
      window_(settings.scale, settings.full_screen),
      pacer_(Clock::now()),
      browsing_(browser_.has_value()),
      quitting_(settings.frames == 0) {
  pacer_.set_refresh_rate(window_.refresh_rate());
  if (!speaker_.has_device()) report("there is no sound device, so kiln8 plays silently");
}

/// Nothing that the player tries may end the game.
void Player::attempt(const auto& work) {
  try {
    work();
  } catch (const std::runtime_error& fault) {
    stage_.notify(fault.what());
  }
}

Status Player::play() {
  while (!quitting_) {
    std::this_thread::sleep_until(pacer_.wake_time() + (idle() ? idle_sleep : Clock::duration{}));
    handle_events();
    for (int due = pacer_.take_frames(Clock::now()); due > 0 && !quitting_; --due) run_frame();
    std::fflush(stdout);
    present();
  }
  if (!stage_.finish()) return Status::wrong_call;
  return stage_.failed() ? Status::cart_failed : Status::success;
}

bool Player::idle() const { return frames_ - last_activity_ > frames_until_idle; }

void Player::handle_events() {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) attempt([&] { handle(event); });
}

void Player::handle(SDL_Event& event) {
  const auto into_picture = [&](int& x, int& y) {
    const Point pixel = window_.pixel_under({x, y});
    x = pixel.x;
    y = pixel.y;
  };
  switch (event.type) {
    case SDL_QUIT: quitting_ = true; break;
    case SDL_DROPFILE: open(SdlPointer<char>(event.drop.file).get()); break;
    case SDL_DROPTEXT: SDL_free(event.drop.file); break;
    case SDL_DISPLAYEVENT:
    case SDL_WINDOWEVENT:
    case SDL_RENDER_DEVICE_RESET:
      pacer_.set_refresh_rate(window_.refresh_rate());
      needs_redraw_ = true;
      break;
    case SDL_MOUSEMOTION: into_picture(event.motion.x, event.motion.y); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: into_picture(event.button.x, event.button.y); break;
    default: break;
  }
  act(controls_.handle(event));
}

void Player::act(Action action) {
  switch (action) {
    case Action::none: break;
    case Action::quit: quitting_ = true; break;
    case Action::full_screen: window_.toggle_full_screen(); break;
    case Action::overlay: overlay_.toggle_meters(); break;
    case Action::mute:
      muted_ = !muted_;
      overlay_.notify(muted_ ? "sound off" : "sound on");
      break;
    case Action::browse:
      if (browser_) {
        show_browser(!browsing_ || stage_.cart().empty());
      } else {
        controls_.tap(console::button::pause);
      }
      break;
    default:
      if (!browsing_) stage_.act(action);
  }
}

void Player::open(const fs::path& path) {
  const bool is_folder = fs::is_directory(path);
  if (is_folder) {
    browser_ = Browser(path);
  } else {
    stage_.start(path);
  }
  show_browser(is_folder);
}

void Player::show_browser(bool shown) {
  browsing_ = shown;
  needs_redraw_ = true;
  stale_buttons_.fill(0xff);
  if (!shown) return;
  browser_->ignore_held_buttons();
  if (Game* game = stage_.game()) game->flush_saves();
}

void Player::run_frame() {
  const Move move = controls_.next_move();
  const console::Input untouched{.mouse = {.x = move.input.mouse.x, .y = move.input.mouse.y}};
  if (move.input != untouched || (!browsing_ && stage_.running())) last_activity_ = frames_;

  if (browsing_) {
    attempt([&] {
      const std::optional<fs::path> cart = browser_->update(move.input);
      if (!cart) return;
      // Choosing the cart that was left goes back to it as it was.
      if (*cart == stage_.cart() && stage_.can_go_on()) return show_browser(false);
      open(*cart);
    });
  } else if (controls_.holds(Action::rewind) && stage_.can_go_back()) {
    last_activity_ = frames_;
    if (frames_ % frames_a_rewind_step == 0) attempt([&] { stage_.step_back(); });
  } else {
    run_cart(move);
  }
  if (frames_ % frames_between_file_checks == 0) stage_.check_sources();
  overlay_.tick();
  quitting_ |= ++frames_ == settings_.frames;
}

void Player::run_cart(const Move& move) {
  Move seen = move;
  for (int pad = 0; pad < console::pad_count; ++pad) {
    stale_buttons_[pad] &= move.input.pads[pad];
    seen.input.pads[pad] &= ~stale_buttons_[pad];
  }
  stage_.step(seen);
  Game* game = stage_.game();
  if (game == nullptr) return;

  if (controls_.holds(Action::fast_forward)) {
    for (int extra = 1; extra < fast_forward_speed; ++extra) stage_.step(seen.continued());
  } else {
    play_sound(game->console().samples());
  }
  if (const auto text = game->host().take_copied_text()) SDL_SetClipboardText(text->c_str());
  if (game->console().status() != console::Status::shut_down) return;
  if (browser_) {
    show_browser(true);
  } else if (!settings_.watch) {
    quitting_ = true;
  }
}

void Player::play_sound(std::span<const int16_t> samples) {
  if (muted_) return;
  if (std::ranges::any_of(samples, [](int16_t sample) { return sample != 0; })) last_activity_ = frames_;
  if (!idle()) speaker_.play(samples);
}

void Player::present() {
  if (idle()) speaker_.rest();
  update_window();
  if (!window_.visible()) return;
  const bool all = std::exchange(needs_redraw_, false);
  const bool new_picture = all || (browsing_ ? browser_->changed() : stage_.changed());
  const bool new_overlay = all || overlay_.changed();
  if (new_picture) window_.load(browsing_ ? browser_->draw(window_.size()) : stage_.draw(window_.size()));
  if (new_overlay) overlay_.draw(window_);
  const int refreshes = std::max(new_picture || new_overlay ? 1 : 0, idle() ? 0 : pacer_.refreshes_a_frame());
  for (int refresh = 0; refresh < refreshes; ++refresh) window_.present();
}

void Player::update_window() {
  Game* game = browsing_ ? nullptr : stage_.game();
  window_.set_title(game != nullptr ? game->title() : browsing_ ? browser_->title() : cart_name(stage_.cart()));
  // A cart that uses the mouse draws its own pointer.
  const bool playing = game != nullptr && stage_.running();
  const bool hides_pointer = playing && (game->console().uses_mouse_and_keyboard() || window_.full_screen());
  window_.set_pointer(!hides_pointer, playing && game->console().locks_pointer());
}

Status play_in_window(const Settings& settings) { return Player(settings).play(); }

}  // namespace kiln8::cli
