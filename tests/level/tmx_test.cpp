#include "level/tmx.hpp"

#include <gmock/gmock.h>

#include "capped.hpp"
#include "scratch_folder.hpp"

namespace kiln8::level {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view tile_set_file = R"(<tileset name="land" tilewidth="8" tileheight="8" mood="calm">
 <image source="land.png" trans="ff00ff" width="32" height="16"/>
 <tile id="2" type="tree" probability="0.5"/>
 <wangsets>
  <wangset name="roads" type="edge"><wangtile tileid="3" wangid="1,0,1,0,0,0,0,0"/></wangset>
  <wangset name="ground" type="corner" tile="-1">
   <wangcolor name="grass" color="#00e436" tile="0" probability="2"/>
   <wangcolor name="dirt" color="#ab5236"/>
   <wangtile tileid="1" wangid="0,2,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>)";

/// A map of 2x2 tiles in which `body` starts on line 3.
std::string map_of(const std::string& body) {
  return "<map width=\"2\" height=\"2\" tilewidth=\"8\" tileheight=\"8\" weather=\"rain\">\n"
         "<tileset firstgid=\"1\" source=\"art/land.tsx\"/>\n" +
         body + "\n</map>";
}

std::string layer_of(const std::string& attributes, const std::string& data) {
  return "<layer name=\"ground\"><data " + attributes + ">" + data + "</data></layer>";
}

class Tmx : public testing::Test {
 protected:
  Tmx() { folder.write("art/land.tsx", tile_set_file); }

  Level read(const std::string& text) { return read_level(folder.write("a.tmx", text)); }

  Level reopened(const Level& level) {
    for (const File& file : files_of(level)) folder.write(file.path, file.text);
    return read_level(level.path);
  }

  std::string error_of(const std::string& text) {
    try {
      read(text);
    } catch (const Error& error) {
      return error.what();
    }
    return "no error";
  }

  ScratchFolder folder;
};

TEST_F(Tmx, ReadsAndKeepsEveryEncoding) {
  const std::pair<std::string, std::string> forms[] = {
      {R"(encoding="csv")", "\r\n1, 2,\r\n\r\n0,2147483651\r\n"},
      {R"(encoding="base64")", "\n AQAAAAIAAAAAAAAAAwAAgA==\n"},
      {R"(encoding="base64" compression="zlib")", "eJxjZGBgYGKAAGYGhgYAAMQAhw=="},
      {R"(encoding="base64" compression="gzip")", "H4sIAAAAAAACA2NkYGBgYoAAZgaGBgCVaOVREAAAAA=="},
      {"", R"(<tile gid="1"/><tile gid="2"/><tile/><tile gid="2147483651"/>)"}};
  for (const auto& [attributes, data] : forms) {
    Level level = read(map_of(layer_of(attributes, data)));
    EXPECT_THAT(level.layers.at(0).tiles, ElementsAre(1, 2, 0, 3 | flipped_x)) << attributes;
    level.layers[0].tiles[2] = 4;
    EXPECT_THAT(reopened(level).layers.at(0).tiles, ElementsAre(1, 2, 4, 3 | flipped_x)) << attributes;
    EXPECT_THAT(folder.read("a.tmx"), HasSubstr(attributes));
  }
}

TEST_F(Tmx, ReadsCornerWangSetsAndLeavesOthers) {
  Level level = read("\xef\xbb\xbf" + map_of(""));
  TileSet& set = level.tile_sets.at(0);
  EXPECT_EQ(set.image.path, folder / "art/land.png");
  EXPECT_EQ(set.image.transparent, 0xff00ff);
  ASSERT_EQ(set.wang_sets.size(), 1);
  EXPECT_EQ(set.wang_sets[0].corners.at(1), (Corners{1, 2, 1, 1}));

  set.wang_sets[0].terrains.push_back({"water", 0x29adff});
  set.wang_sets[0].corners[5] = {3, 2, 0, 2};
  EXPECT_EQ(reopened(level).tile_sets[0].wang_sets, set.wang_sets);
  for (const char* kept : {"mood=\"calm\"", "1,0,1,0,0,0,0,0", "probability=\"2\"", "0,2,0,2,0,0,0,3"}) {
    EXPECT_THAT(folder.read("art/land.tsx"), HasSubstr(kept));
  }
}

TEST_F(Tmx, KeepsWhatItDoesNotUnderstand) {
  Level level = read(map_of(R"(<!-- a note --><future deep="1"><er/></future>
    <group name="g" opacity="0.5" offsetx="3"><objectgroup name="o" offsetx="1" tintcolor="#123456">
     <object id="4" class="zone" x="1.50" y="2" secret="s"><polygon points="0,0 4,4 0,4"/><properties>
      <property name="loot" type="class"><properties><property name="gold" value="9"/></properties></property>
      <property name="speech">one
two</property><property name="old" value="x"/></properties></object></objectgroup></group>)"));
  Layer& layer = level.layers.at(0);
  EXPECT_EQ(layer.opacity, 0.5);
  EXPECT_EQ(layer.offset, (Point{4, 0}));
  Object& object = layer.objects.at(0);
  EXPECT_EQ(find_property(object.properties, "speech")->value, "one\ntwo");
  object.y = 7;
  object.name = "<a & \"b\">";
  object.properties.pop_back();
  object.set_owner(2);

  const Object again = reopened(level).layers.at(0).objects.at(0);
  EXPECT_EQ(std::tuple(again.name, again.type, again.y, again.owner()), std::tuple(object.name, "zone", 7, 2));
  EXPECT_EQ(again.properties, object.properties);
  const std::string saved = folder.read("a.tmx");
  for (const char* kept : {"<!-- a note -->", "<er", "weather=", "tintcolor=", "secret=", "x=\"1.50\"", "0,0 4,4 0,4",
                           "\"gold\"", "<group"}) {
    EXPECT_THAT(saved, HasSubstr(kept));
  }
  EXPECT_EQ(files_of(read_level(level.path)).back().text, saved);
}

TEST_F(Tmx, ShowingOneLayerOfAHiddenGroupLeavesTheOthersHidden) {
  Level level = read(map_of(R"(<group visible="0"><objectgroup/><objectgroup/></group><objectgroup/>)"));
  level.layers.at(1).is_visible = true;
  level.layers.at(2).is_visible = false;
  std::vector<bool> shown;
  for (const Layer& layer : reopened(level).layers) shown.push_back(layer.is_visible);
  EXPECT_THAT(shown, ElementsAre(false, true, false));
}

TEST_F(Tmx, ObjectsInheritFromTemplatesAndTiles) {
  folder.write("art/oak.tx", R"(<template><tileset firstgid="11" source="land.tsx"/>
    <object gid="13" width="8" height="8"><properties><property name="owner" value="3"/></properties></object>
    </template>)");
  const Level level =
      read(map_of(R"(<objectgroup><object template="art/oak.tx" x="5"/><object id="1"/></objectgroup>)"));
  const Object& oak = level.layers.at(0).objects.at(0);
  EXPECT_EQ(std::tuple(oak.id, oak.gid, oak.owner(), level.type_of(oak)), std::tuple(2, 3, 3, "tree"));
  EXPECT_THAT(files_of(level).back().text, Not(HasSubstr("owner")));
}

TEST_F(Tmx, ABrokenLevelNamesItsLine) {
  const std::pair<std::string, std::string> cases[] = {
      {"", "a.tmx:1: this is not XML"},
      {map_of("\n<layer></group>"), "a.tmx:4: this is not XML"},
      {"<tileset/>", "a.tmx:1: expected <map>"},
      {R"(<map orientation="isometric"/>)", "a.tmx:1: the map is isometric"},
      {R"(<map infinite="1"/>)", "a.tmx:1: the map is infinite"},
      {R"(<map width="1025"/>)", "a.tmx:1: width must be a whole number from 1 to 1024"},
      {map_of(R"(<tileset firstgid="9" source="lost.tsx"/>)"), "a.tmx:3: "},
      {map_of(layer_of(R"(encoding="csv")", "\r\n1,2,\r\n3,x\r\n")), "a.tmx:5: expected a tile's number"},
      {map_of(layer_of(R"(encoding="csv")", "1,2,3")), "a.tmx:3: the layer has 3 tiles, but the map has 4"},
      {map_of(layer_of(R"(encoding="base64")", "AQ?A")), "a.tmx:3: the layer is not base64"},
      {map_of(layer_of(R"(encoding="base64" compression="zlib")", "AQAA")), "a.tmx:3: the layer's compressed"},
      {map_of(layer_of(R"(encoding="base64" compression="zstd")", "AQAA")), "a.tmx:3: zstd compression"},
      {map_of("<objectgroup>\n<object x=\"nan\"/></objectgroup>"), "a.tmx:4: x must be a number"}};
  for (const auto& [text, message] : cases) EXPECT_THAT(error_of(text), HasSubstr(message));

  folder.write("art/land.tsx",
               "<tileset tilewidth=\"8\" tileheight=\"8\"><wangsets><wangset type=\"corner\">\n"
               "<wangtile tileid=\"0\" wangid=\"0,1,0,0,0,0,0,0\"/></wangset></wangsets></tileset>");
  EXPECT_THAT(error_of(map_of("")), HasSubstr("land.tsx:2: wangid must be"));
}

TEST_F(Tmx, ReadsFilesAsWindowsSavesThem) {
  folder.write("mes tuiles/Été 1.TSX", "\xef\xbb\xbf\r\n" + std::string(tile_set_file));
  const Level level = read_level(folder.write("Niveau é.TMX",
                                              "\xef\xbb\xbf<?xml version='1.0' encoding='UTF-8'?>\r\n\r\n<map "
                                              "width='2' height='1' tilewidth='8' tileheight='8'>\r\n"
                                              "<properties><property name='été'>one\r\ntwo</property></properties>\r\n"
                                              "<tileset firstgid='1' source='mes tuiles/Été 1.TSX'/>\r\n" +
                                                  layer_of("encoding='csv'", "\r\n\r\n1,2\r\n\r\n") + "</map>"));
  for (const Level& each : {level, reopened(level)}) {
    EXPECT_THAT(each.layers.at(0).tiles, ElementsAre(1, 2));
    EXPECT_THAT(each.properties, ElementsAre(Property{"été", "one\ntwo"}));
    EXPECT_EQ(each.tile_sets.at(0).image.path, folder / "mes tuiles/land.png");
  }
}

TEST_F(Tmx, AShortFileCannotAskForMuchMemory) {
  const Capped capped;
  Level largest = read(map_of(layer_of(R"(encoding="base64" compression="zlib")", "eJxjZGBgYGKAAGYGhgYAAMQAhw==")));
  largest.width = largest.height = max_map_side;
  largest.layers[0].tiles.assign(max_map_side * max_map_side, 1);
  const std::string text = files_of(largest).back().text;
  EXPECT_TRUE(read(text).layers.at(0).tiles == largest.layers[0].tiles);

  const size_t start = text.find("<data");
  const std::string layer = "<layer>" + text.substr(start, text.find("</map>") - start);
  EXPECT_THAT(error_of(map_of(layer)), HasSubstr("a.tmx:3: the layer's compressed tiles are damaged, or more than"));
  const auto repeated = [](const std::string& part) {
    std::string all;
    for (int count = 0; count < 1000; ++count) all += part;
    return all;
  };
  EXPECT_THAT(error_of(text.substr(0, text.find("</map>")) + repeated(layer) + "</map>"),
              HasSubstr("the layers have over 33554432 tiles in all"));

  const std::string properties =
      "<properties><property name='p' value='" + std::string(1 << 20, 'x') + "'/></properties>";
  folder.write("long.tx", "<template><object>" + properties + "</object></template>");
  folder.write("long.tsx", "<tileset tilewidth='8' tileheight='8'>" + properties + "</tileset>");
  for (const std::string& body : {repeated("<tileset firstgid='9' source='long.tsx'/>"),
                                  "<objectgroup>" + repeated("<object template='long.tx'/>") + "</objectgroup>"}) {
    EXPECT_THAT(error_of(map_of(body)), HasSubstr("a.tmx:3: the tile sets and templates come to over"));
  }
}

}  // namespace
}  // namespace kiln8::level
