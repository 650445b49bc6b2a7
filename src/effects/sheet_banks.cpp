#include <kiln8/atlas.hpp>
#include <kiln8/sheet_banks.hpp>

#include "effects/numbers.hpp"

namespace kiln8 {

using effects::checked;

SheetBanks::SheetBanks(int cell_width, int cell_height, const SpriteOptions& options)
    : cell_width_(checked("a cell's width", cell_width, 1, max_side)),
      cell_height_(checked("a cell's height", cell_height, 1, max_side)),
      options_(options) {}

int SheetBanks::add(ConstView sheet) {
  const int64_t added = int64_t{sheet.width / cell_width_} * (sheet.height / cell_height_);
  checked("the number of sprites", sprite_count() + std::max<int64_t>(added, 0), 0, Sprite::max_frames);
  const Atlas atlas = cut_sheet(sheet, cell_width_, cell_height_);
  // Compiled apart first, so that an error leaves the banks as they were.
  std::vector<Sprite> cells;
  cells.reserve(atlas.count());
  for (int index = 0; index < atlas.count(); ++index) cells.emplace_back(atlas.frame(index), options_);

  Canvas(sheets_.emplace_back(sheet.width, sheet.height, sheet.depth)).blit(sheet, {0, 0}, {.key = no_key});
  const int first = sprite_count();
  cells_.insert(cells_.end(), cells.begin(), cells.end());
  return first;
}

const Sprite& SheetBanks::cell(int number, int frame) const {
  const int64_t index = int64_t{number} + frame;
  return index >= 0 && index < sprite_count() ? cells_[index] : nothing_;
}

void SheetBanks::draw(const View& target, int number, Point at, const SpriteStyle& style) const {
  cell(number, style.frame).draw(target, at, style);
}

void SheetBanks::draw(const Canvas& canvas, int number, Point at, const SpriteStyle& style) const {
  cell(number, style.frame).draw(canvas, at, style);
}

void SheetBanks::draw(const View32& target, const Palette& palette, int number, Point at,
                      const SpriteStyle& style) const {
  cell(number, style.frame).draw(target, palette, at, style);
}

ConstView SheetBanks::sheet(int bank) const { return sheets_[checked("the bank's number", bank, 0, bank_count() - 1)]; }

}  // namespace kiln8
