#include "bake/bake.hpp"

#include <fmt/core.h>

#include <set>

#include "bake/index.hpp"
#include "bake/kit.hpp"
#include "bake/report.hpp"
#include "cart/p8scii.hpp"
#include "cart/text.hpp"
#include "cart/write.hpp"
#include "media/files.hpp"

namespace kiln8::bake {
namespace {

namespace fs = std::filesystem;

std::optional<Bytes> read_if_there(const fs::path& path) {
  return fs::exists(path) ? std::optional(media::read_file(path, cart::max_file_size)) : std::nullopt;
}

/// Version control may have changed the line ends.
bool same_text(ByteView file, std::string_view text) {
  const auto without_returns = [](std::string_view view) {
    std::string copy(view);
    std::erase(copy, '\r');
    return copy;
  };
  return without_returns(text_of(file)) == without_returns(text);
}

bool is_generated(ByteView file) {
  constexpr size_t head_size = 128;
  return text_of(file).substr(0, head_size).find(generated_mark) != std::string_view::npos;
}

fs::path real_path(const fs::path& path) { return fs::weakly_canonical(fs::absolute(path)); }

/// Gathers the files that must change, and guards those that baking did not make.
class Outputs {
 public:
  std::vector<Change> take() { return std::move(changes_); }

  bool has(const fs::path& path) const { return paths_.contains(real_path(path)); }

  void set(const fs::path& path, std::optional<Bytes> before, std::string_view text) {
    if (!paths_.insert(real_path(path)).second) {
      throw Error(fmt::format("{}: the recipe gives two of its files this name", path.string()));
    }
    if (before && same_text(*before, text)) return;
    changes_.push_back({path, std::move(before), Bytes(text.begin(), text.end())});
  }

  void generate(const fs::path& path, std::string_view text) {
    std::optional<Bytes> before = read_if_there(path);
    if (before && !before->empty() && !is_generated(*before)) {
      throw Error(
          fmt::format("{}: baking did not make this file, and will not overwrite it; move it away", path.string()));
    }
    set(path, std::move(before), text);
  }

  /// Removes the file if an earlier bake made it and this one does not.
  void remove_if_stale(const fs::path& path) {
    if (!fs::is_regular_file(path) || !paths_.insert(real_path(path)).second) return;
    Bytes before = media::read_file(path, cart::max_file_size);
    if (is_generated(before)) changes_.push_back({path, std::move(before), std::nullopt});
  }

 private:
  std::vector<Change> changes_;
  std::set<fs::path> paths_;
};

/// The files that the cart's #include lines name.
std::vector<fs::path> includes_of(const fs::path& path, ByteView file) {
  std::vector<fs::path> includes;
  cart::read_cart(path.string(), file, [&](const std::string& name) {
    includes.push_back(path.parent_path() / name);
    const std::string stand_in = cart::has_ending(name, ".lua") ? "" : cart::write_p8({});
    return read_if_there(includes.back()).value_or(Bytes(stand_in.begin(), stand_in.end()));
  });
  return includes;
}

/// Carts are often written where the letter case of a path does not count.
bool same_name(const fs::path& a, const fs::path& b) { return cart::same_letters(a.string(), b.string()); }

/// A kit file that is there already may have been edited, and stays.
void supply_kit(const std::vector<fs::path>& includes, Outputs& outputs) {
  for (const KitFile& file : kit_files()) {
    const std::string name = fmt::format("{}.lua", file.name);
    const auto wanted = std::ranges::find_if(includes, [&](const fs::path& path) {
      return same_name(path.parent_path().filename(), "kit") && same_name(path.filename(), name);
    });
    if (wanted == includes.end() || fs::exists(*wanted)) continue;
    const fs::path path = wanted->parent_path().parent_path() / "kit" / name;
    if (!fs::exists(path) && !outputs.has(path)) outputs.set(path, std::nullopt, file.text);
  }
}

fs::path helper_path(const Recipe& recipe, Target target, size_t number) {
  return recipe.cart.parent_path() / (helper_name(recipe, target, number) + ".p8");
}

void supply_helpers(const Recipe& recipe, const Storage& storage, const cart::Cart& game, Outputs& outputs) {
  for (size_t number = 1; number < storage.carts.size(); ++number) {
    cart::Cart helper;
    helper.rom = storage.carts[number].rom;
    helper.code = cart::to_p8scii(helper_code(recipe, storage, number));
    // The forum takes no cart without a label.
    if (recipe.target == Target::forum) helper.label = game.label;
    outputs.generate(helper_path(recipe, recipe.target, number), cart::write_p8(helper));
  }
}

/// Every number is tried, since a bake that was killed may have left gaps.
void remove_stale_helpers(const Recipe& recipe, Outputs& outputs) {
  for (const Target target : {Target::carts, Target::forum}) {
    for (size_t number = 1; number <= most_data_carts; ++number) {
      outputs.remove_if_stale(helper_path(recipe, target, number));
    }
  }
}

void check_sources(const Recipe& recipe, const fs::path& cart) {
  for (const fs::path& source : recipe.sources()) {
    const bool is_script = std::ranges::find(recipe.scripts, source) != recipe.scripts.end();
    if (!is_script && real_path(source) == real_path(cart)) {
      throw Error(fmt::format("{}: {} is both baked and a source of art; keep the art in a copy", recipe.path.string(),
                              cart.string()));
    }
  }
}

struct BakedCart {
  std::string report;
  Bytes picture;
  /// The code with which a launcher starts it.
  std::string start_code;
};

/// `link` goes at the end of the index.
BakedCart bake_cart(const Recipe& recipe, const std::string& link, Outputs& outputs) {
  const std::string name = recipe.cart.string();
  const Bytes file = media::read_file(recipe.cart, cart::max_file_size);
  const cart::Cart game = cart::read_cart(name, file);
  const Assets assets = make_assets(recipe);
  const Storage storage = store_assets(recipe, assets.list, game.rom);
  const std::string index = index_code(recipe, assets, storage) + link;
  if (index.size() > cart::max_stored_characters) {
    throw Error(fmt::format("{}: the index does not fit in a cart's code, by {} characters; use fewer frames or angles",
                            recipe.path.string(), index.size() - cart::max_stored_characters));
  }

  outputs.set(recipe.cart, file, cart::replace_p8_data(name, text_of(file), storage.carts.front().rom));
  outputs.generate(recipe.index, index);
  supply_helpers(recipe, storage, game, outputs);
  const std::vector<fs::path> includes = includes_of(recipe.cart, file);
  supply_kit(includes, outputs);

  std::string report = budget_report(recipe, assets, storage, index);
  const auto is_index = [&](const fs::path& path) { return same_name(real_path(path), real_path(recipe.index)); };
  if (std::ranges::none_of(includes, is_index)) {
    const fs::path relative = fs::absolute(recipe.index).lexically_relative(fs::absolute(recipe.cart).parent_path());
    report += fmt::format("To use it, add this line to {}: #include {}\n", name, relative.generic_string());
  }
  return {std::move(report), picture_of_banks(assets), recipe.launcher ? start_game_code(recipe, storage) : ""};
}

/// A slow bake must not undo what the maker has saved meanwhile.
void check_unchanged(const Change& change) {
  if (read_if_there(change.path) == change.before) return;
  throw Error(fmt::format("{}: it was changed during the bake, so nothing was written", change.path.string()));
}

/// Adds those that it makes to `made`, the outermost first. Writing into one reports any fault.
void make_folders(const fs::path& folder, std::vector<fs::path>& made) {
  std::error_code ignored;
  fs::path start;
  for (const fs::path& part : folder) {
    if (fs::create_directory(start /= part, ignored)) made.push_back(start);
  }
}

void write_all_or_none(const std::vector<media::FileContents>& files) {
  std::vector<fs::path> folders;
  for (const media::FileContents& file : files) make_folders(file.path.parent_path(), folders);
  try {
    media::replace_files(files);
  } catch (const Error&) {
    std::error_code ignored;
    for (; !folders.empty(); folders.pop_back()) fs::remove(folders.back(), ignored);
    throw;
  }
}

}  // namespace

Baked bake(const Recipe& recipe) {
  check_sources(recipe, recipe.cart);
  Outputs outputs;
  const std::optional<Launcher>& launcher = recipe.launcher;
  BakedCart game = bake_cart(recipe, launcher ? start_launcher_code(*launcher, recipe.target) : "", outputs);
  if (launcher) {
    check_sources(recipe, launcher->cart);
    const Recipe own = recipe.for_launcher(*launcher);
    game.report += "\n" + bake_cart(own, game.start_code, outputs).report;
    remove_stale_helpers(own, outputs);
  }
  remove_stale_helpers(recipe, outputs);
  return {outputs.take(), std::move(game.report), std::move(game.picture)};
}

void apply(const std::vector<Change>& changes) {
  std::vector<media::FileContents> files;
  for (const Change& change : changes) {
    check_unchanged(change);
    if (change.after) files.push_back({change.path, *change.after});
  }
  write_all_or_none(files);
  for (const Change& change : changes) {
    std::error_code fault;
    if (!change.after) fs::remove(change.path, fault);
    if (fault) throw Error(fmt::format("{}: cannot be removed: {}", change.path.string(), fault.message()));
  }
}

}  // namespace kiln8::bake
