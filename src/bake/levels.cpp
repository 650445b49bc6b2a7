#include "bake/levels.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "cart/p8scii.hpp"

namespace kiln8::bake {
namespace {

using level::Gid;
using level::Layer;
using level::Level;
using level::Object;
using level::Origin;

/// "l", and then the format's version.
constexpr int level_mark = 0x016c;
constexpr int tile_side = 8;
constexpr int sheet_columns = bank_side / tile_side;
constexpr int max_map_width = 256;
constexpr int greatest_number = 32767;
/// The bit of 0x5f36 that makes `map` draw sprite 0.
constexpr int draws_sprite_zero = 8;
constexpr char between_records = '\1';
constexpr char between_fields = '\2';

[[noreturn]] void refuse(const Origin& origin, std::string_view why) {
  throw Error(fmt::format("{}: {}", level::place_of(origin), why));
}

void append_word(Bytes& bytes, int word) { bytes.insert(bytes.end(), {uint8_t(word), uint8_t(word >> 8)}); }

void check_shape(const Level& level) {
  if (level.tile_size != Point{tile_side, tile_side}) {
    refuse(level.origin,
           fmt::format("its tiles are {}x{}, and a cart's are 8x8", level.tile_size.x, level.tile_size.y));
  }
  const size_t cells = static_cast<size_t>(level.width) * level.height;
  if (cells > cart::map_region.size) {
    refuse(level.origin, fmt::format("{}x{} is {} tiles, and map memory holds {}, such as 64x64 or 128x32", level.width,
                                     level.height, cells, cart::map_region.size));
  }
  if (level.width > max_map_width) {
    refuse(level.origin,
           fmt::format("it is {} tiles wide, and a cart's map is at most {}", level.width, max_map_width));
  }
}

/// A tile's sprite, if its set's image lies at the top left of a sheet.
std::optional<uint8_t> sprite_of(const level::TileSet& set, Gid gid) {
  if (set.image.path.empty() || set.tile_size != Point{tile_side, tile_side} || set.margin != 0 || set.spacing != 0) {
    return std::nullopt;
  }
  const Gid columns = set.image.size.x >= tile_side ? set.image.size.x / tile_side : sheet_columns;
  const Gid tile = level::without_flips(gid) - set.first_gid;
  if (tile % columns >= sheet_columns || tile / columns >= sheet_columns) return std::nullopt;
  return tile / columns * sheet_columns + tile % columns;
}

/// The visible tile layers as one.
class FlatMap {
 public:
  explicit FlatMap(const Level& level) : level_(level), cells_(static_cast<size_t>(level.width) * level.height) {
    for (const Layer& layer : level.layers) {
      for (size_t i = 0; layer.is_visible && i < layer.tiles.size(); ++i) {
        if (layer.tiles[i] != 0) put(layer, i);
      }
    }
    if (shows_sprite_zero() && std::ranges::count(cells_, std::optional<uint8_t>()) > 0) {
      refuse(level.origin, "it has both empty cells and its set's first tile, which are the same in a cart's map");
    }
  }

  bool shows_sprite_zero() const { return std::ranges::count(cells_, std::optional<uint8_t>(0)) > 0; }

  void append_to(Bytes& bytes) const {
    for (const std::optional<uint8_t> cell : cells_) bytes.push_back(cell.value_or(0));
  }

 private:
  void put(const Layer& layer, size_t index) {
    const auto refuse_tile = [&](std::string_view why) {
      refuse(layer.origin, fmt::format("the tile at {},{} {}", index % level_.width, index / level_.width, why));
    };
    const Gid gid = layer.tiles[index];
    const level::TileSet* set = level_.tile_set_of(gid);
    if (set == nullptr) refuse_tile("is in no tile set");
    if (set_ != nullptr && set != set_) refuse_tile("is from a second tile set, and a cart's map has one sheet");
    if (gid != level::without_flips(gid)) refuse_tile("is flipped or turned, which a cart's map cannot show");
    if (layer.offset != Point{}) refuse_tile("is on a layer with an offset, which a cart's map cannot show");
    if (cells_[index]) refuse_tile("covers another, and a cart's map has one layer; erase one or hide its layer");
    set_ = set;
    cells_[index] = sprite_of(*set, gid);
    if (!cells_[index]) refuse_tile("is no sprite: those are 8x8, with no gaps, in the top left 128x128 of one image");
  }

  const Level& level_;
  const level::TileSet* set_ = nullptr;
  std::vector<std::optional<uint8_t>> cells_;
};

/// The fields of a Lua table as text. A value starts with "#" if it is a number, "?" if true or false, and else "$".
class Record {
 public:
  /// `taken` are the keys that the kit sets.
  Record(Origin origin, std::vector<std::string> taken) : origin_(std::move(origin)), keys_(std::move(taken)) {}

  std::string text() const { return fmt::to_string(fmt::join(fields_, std::string(1, between_fields))); }

  void add_text(const std::string& key, const std::string& text) { add(key, "$" + text); }
  void add_number(const std::string& key, double number) {
    if (std::isnan(number) || std::abs(number) > greatest_number) {
      refuse(origin_, fmt::format("\"{}\" is {}, and a cart's numbers end at {}", key, number, greatest_number));
    }
    add(key, number == std::floor(number) ? fmt::format("#{:.0f}", number) : fmt::format("#{:.5f}", number));
  }

  void add_properties(const level::Properties& properties) {
    for (const auto& [name, value, type] : properties) {
      if (type == "int" || type == "float") {
        add_number(name, number_in(name, value));
      } else {
        add(name, (type == "bool" ? "?" : "$") + value);
      }
    }
  }

 private:
  double number_in(const std::string& key, const std::string& text) const {
    double number = 0;
    const char* end = text.data() + text.size();
    if (const auto read = std::from_chars(text.data(), end, number); read.ec != std::errc() || read.ptr != end) {
      refuse(origin_, fmt::format(R"("{}" must be a number, not "{}")", key, text));
    }
    return number;
  }

  void add(const std::string& key, const std::string& value) {
    if (std::ranges::count(keys_, key) > 0) refuse(origin_, fmt::format("the name \"{}\" is taken; rename it", key));
    keys_.push_back(key);
    for (const std::string& field : {cart::to_p8scii(key), cart::to_p8scii(value)}) {
      if (field.find_first_of({between_records, between_fields}) != std::string::npos) {
        refuse(origin_, fmt::format("\"{}\" holds the control character 1 or 2", key));
      }
      fields_.push_back(field);
      size_ += field.size() + 1;
    }
    if (size_ > hand_over.size) {
      refuse(origin_, fmt::format("its properties alone pass the {} bytes at 0x4300", hand_over.size));
    }
  }

  Origin origin_;
  std::vector<std::string> keys_;
  std::vector<std::string> fields_;
  size_t size_ = 0;
};

std::string record_of(const Level& level) {
  Record record(level.origin, {"objects"});
  record.add_number("width", level.width);
  record.add_number("height", level.height);
  record.add_properties(level.properties);
  return record.text();
}

std::string record_of(const Level& level, const Object& object) {
  Record record(object.origin, {"x", "y"});
  record.add_text("class", level.type_of(object));
  if (!object.name.empty()) record.add_text("name", object.name);
  if (object.width != 0) record.add_number("width", object.width);
  if (object.height != 0) record.add_number("height", object.height);
  if (object.rotation != 0) record.add_number("rotation", object.rotation);
  if (const level::TileSet* set = level.tile_set_of(object.gid)) {
    const Gid tile = level::without_flips(object.gid) - set->first_gid;
    const std::optional<uint8_t> sprite = sprite_of(*set, object.gid);
    record.add_number("tile", sprite ? *sprite : tile);
    if ((object.gid & level::flipped_x) != 0) record.add_properties({{"flip_x", "true", "bool"}});
    if ((object.gid & level::flipped_y) != 0) record.add_properties({{"flip_y", "true", "bool"}});
  }
  record.add_properties(object.properties);
  return record.text();
}

/// Objects that differ only in their place share a record.
struct Contents {
  std::vector<std::string> records;
  Bytes objects = {};
  int count = 0;

  void add(const Level& level, const Layer& layer, const Object& object) {
    const std::string record = record_of(level, object);
    const auto number = std::ranges::find(records, record) - records.begin();
    if (number == std::ssize(records)) records.push_back(record);
    append_word(objects, static_cast<int>(number) + 1);
    for (const double place : {object.x + layer.offset.x, object.y + layer.offset.y}) {
      if (std::abs(place) > greatest_number) refuse(object.origin, "it lies further out than a cart's numbers reach");
      append_word(objects, static_cast<int>(std::lround(place)));
    }
    if (objects.size() > hand_over.size) {
      refuse(object.origin, fmt::format("the objects alone pass the {} bytes at 0x4300 here", hand_over.size));
    }
    ++count;
  }
};

Bytes bytes_of(const Level& level) {
  check_shape(level);
  const FlatMap map(level);
  Contents contents{{record_of(level)}};
  for (const Layer& layer : level.layers) {
    for (const Object& object : layer.objects) contents.add(level, layer, object);
  }
  const std::string text = fmt::to_string(fmt::join(contents.records, std::string(1, between_records)));

  Bytes bytes;
  for (const int word :
       {level_mark, map.shows_sprite_zero() ? draws_sprite_zero : 0, int(text.size()), contents.count}) {
    append_word(bytes, word);
  }
  bytes.insert(bytes.end(), text.begin(), text.end());
  append(bytes, contents.objects);
  map.append_to(bytes);
  bytes.resize((bytes.size() + level.width - 1) / level.width * level.width);
  if (bytes.size() > hand_over.size) {
    refuse(level.origin,
           fmt::format("it does not fit in the {} bytes at 0x4300, by {}: tiles take {}, objects {} and properties {}",
                       hand_over.size, bytes.size() - hand_over.size, level.width * level.height,
                       contents.objects.size(), text.size()));
  }
  return bytes;
}

}  // namespace

Asset level_asset(const std::string& name, const level::Level& level) {
  const Bytes bytes = bytes_of(level);
  Surface cells(2 * level.width, static_cast<int>(bytes.size()) / level.width, Depth::bits4);
  for (int y = 0; y < cells.height(); ++y) {
    std::copy_n(&bytes[level.index_of({0, y})], level.width, cells.view().row(y));
  }
  return {.name = name, .address = hand_over.start, .cells = std::move(cells), .is_deferred = true};
}

SharedSpace space_for_level(const Recipe& recipe, const std::filesystem::path& level) {
  Recipe rest = recipe.launcher ? recipe.for_launcher(*recipe.launcher) : recipe;
  std::erase_if(rest.levels, [&](const LevelEntry& entry) { return entry.is_at(level); });
  return {rest, make_assets(rest).list};
}

LevelBudget level_budget(const level::Level& level, const SharedSpace& space) {
  try {
    const Asset asset = level_asset("", level);
    return {asset.region().size, space.share_of(asset)};
  } catch (const Error& error) {
    return {0, {}, error.what()};
  }
}

}  // namespace kiln8::bake
