#include "run/baking.hpp"

namespace kiln8::cli {

bake::Baked bake_and_note(const std::filesystem::path& path, Sources& sources, std::optional<bake::Target> target) {
  sources.clear();
  sources.note(path);
  bake::Recipe recipe = bake::read_recipe(path);
  recipe.target = target.value_or(recipe.target);
  for (const std::filesystem::path& source : recipe.sources()) sources.note(source);
  const auto note_carts = [&] {
    sources.note(recipe.cart);
    if (recipe.launcher) sources.note(recipe.launcher->cart);
  };
  note_carts();

  bake::Baked baked = bake::bake(recipe);
  bake::apply(baked.changes);
  note_carts();
  return baked;
}

}  // namespace kiln8::cli
