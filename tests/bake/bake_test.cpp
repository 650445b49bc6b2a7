#include <fmt/core.h>

#include "project.hpp"

namespace kiln8::bake {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Sheets : public ProjectTest {
 protected:
  /// Gives the recipe's entries.
  std::string write_four(uint32_t noise) {
    std::string entries;
    for (int bank = 0; bank < high_bank_count; ++bank) {
      append(expected, write_sheet(fmt::format("{}.png", bank), bank, noise));
      entries += pinned(fmt::format("{}.png", bank), std::to_string(bank));
    }
    return entries;
  }

  Bytes expected;
};

TEST_F(Sheets, ComeBackInHighMemoryWithEachCodec) {
  const std::string entries = write_four(5);
  for (const std::string codec : {"auto", "px9", "k8z", "none"}) {
    const Baked baked = bake_with(fmt::format("space = ['sheet', 'map']\ncodec = '{}'\n{}", codec, entries));
    EXPECT_THAT(baked.report, HasSubstr(codec == "auto" ? "k8z" : codec == "none" ? "plain" : codec));
    EXPECT_EQ(play(), "");
    EXPECT_TRUE(memory(high_memory) == expected) << codec;
    EXPECT_EQ(files().contains("game_data1.p8"), codec == "none");
  }
}

TEST_F(Sheets, SpillIntoDataCartsThatGoWhenNoLongerNeeded) {
  const std::string entries = write_four(40);
  bake_with("space = [[0x100, 0x200], 'flags']\n" + entries);
  ASSERT_TRUE(files().contains("game_data2.p8"));
  EXPECT_EQ(play(), "");
  EXPECT_TRUE(memory(high_memory) == expected);
  bake_with(sheet_space);
  EXPECT_FALSE(files().contains("game_data1.p8") || files().contains("game_data2.p8"));
}

TEST_F(Sheets, GoThroughLoadersForTheForum) {
  const Bytes base = write_sheet("base.png", 9);
  write_game("printh('game')");
  bake_with(sheet_space + "target = 'forum'\n" + write_four(60) + pinned("base.png", "'base'"));
  EXPECT_THAT(folder.read("baked.lua"), Not(HasSubstr("reload")));
  EXPECT_THAT(folder.read("game_loader.p8"), AllOf(HasSubstr("load(\"#game_loader2\""), Not(HasSubstr("_data"))));
  EXPECT_EQ(play("game_loader.p8"), "game");
  EXPECT_TRUE(memory(high_memory) == expected);
  EXPECT_TRUE(memory(cart::sheet_region) == base);
}

TEST_F(Sheets, PackTheBaseSheetOnlyToSaveACart) {
  const Bytes base = write_sheet("base.png", 1);
  const Bytes other = write_sheet("other.png", 2);
  EXPECT_THAT(bake_with(sheet_space + pinned("base.png", "'base'")).report, HasSubstr("in place"));
  bake_with(sheet_space + pinned("base.png", "'base'") + pinned("other.png", "2"));
  EXPECT_FALSE(files().contains("game_data1.p8"));
  EXPECT_EQ(play(), "");
  EXPECT_TRUE(memory(cart::sheet_region) == base && memory(high_bank(2)) == other);
}

TEST_F(Sheets, CanWaitUntilTheyAreCalledAndLeaveOtherMemoryAlone) {
  write_sheet("day.png", 1);
  const Bytes night = write_sheet("night.png", 2);
  write_game("poke(0x4300, 7) baked.night() printh(@0x4300)");
  bake_with(sheet_space + pinned("day.png", "0") + pinned("night.png", "0", "name = 'night'\nlater = true"));
  EXPECT_EQ(play(), "7");
  EXPECT_TRUE(memory(high_bank(0)) == night);
}

TEST_F(Sheets, KeepAnotherCartsNumbersAndFlags) {
  cart::Cart other;
  other.rom[4] = 0x21;
  other.rom[cart::flags_region.start + 1] = 0x82;
  folder.write("other.p8", cart::write_p8(other));
  write_game(
      "#include kit/banks.lua\nvspr(513, 0, 0) spr(1, 2, 0)\n"
      "for v in all{vfget(513), vfget(513, 7), vfget(513, 0), vfget(2), fget(1)} do printh(v) end");
  bake_with("space = ['map']\n" + pinned("other.p8", "2") + pinned("other.p8", "'base'"));
  EXPECT_EQ(play(), "130 true false 0 130");
  EXPECT_THAT(shown({0, 0, 4, 1}), ElementsAre("1212"));
}

TEST_F(Sheets, FindBlackInTheRecipesPalette) {
  write_art("a.png", {"0g"});
  bake_with(sheet_space + "palette = [128, 1, 2, 3, 4, 0, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]\n" +
            pinned("a.png", "0"));
  EXPECT_EQ(play(), "");
  EXPECT_THAT(memory({high_memory.start, 1}), ElementsAre(0x05));
}

using Baking = ProjectTest;

TEST_F(Baking, ChangesOnlyTheNamedSpaceAndOnlyOnce) {
  const std::string kept =
      "pico-8 cartridge // http://www.pico-8.com\r\nversion 41\r\n__lua__\r\n#include baked.lua\r\n__gfx__\r\n123\r\n";
  folder.write("game.p8", kept);
  write_sheet("a.png", 1);
  const std::string recipe = "space = ['map']\n" + pinned("a.png", "0");
  EXPECT_EQ(bake_with(recipe).changes.size(), 2);
  EXPECT_THAT(folder.read("game.p8"), StartsWith(kept + "__map__\r\n"));
  EXPECT_TRUE(bake_with(recipe).changes.empty());
}

TEST_F(Baking, MakesNoChangeIfOneFails) {
  folder.write("blocked", "");
  const Bytes text = {'x'};
  const auto before = files();
  const std::string game = folder.read("game.p8");
  EXPECT_THROW(apply({{folder / "game.p8", Bytes(game.begin(), game.end()), text},
                      {folder / "new.lua", std::nullopt, text},
                      {folder / "blocked/file", std::nullopt, text}}),
               Error);
  EXPECT_TRUE(files() == before);
}

TEST_F(Baking, KeepsTheMakersOwnFiles) {
  folder.write("kit/draw.lua", "-- mine");
  write_game("#include kit/draw.lua");
  bake_with(sheet_space);
  EXPECT_EQ(folder.read("kit/draw.lua"), "-- mine");
  folder.write("baked.lua", "-- mine");
  EXPECT_THAT(refusal(sheet_space), StartsWith("baked.lua: baking did not make this file"));
  EXPECT_THAT(refusal(sheet_space + pinned("game.p8", "0")), HasSubstr("both baked and a source"));
}

TEST_F(Baking, SaysByHowMuchDataDoesNotFit) {
  write_sheet("a.png", 1);
  write_art("b.png", {"1"});
  EXPECT_THAT(
      refusal("space = ['map']\ncodec = 'none'\ndata_carts = 0\n" + pinned("b.png", "1") + pinned("a.png", "0")),
      HasSubstr("by 4160 bytes; the largest assets are a.png (8192 bytes), b.png (64 bytes)"));
  EXPECT_THAT(refusal("space = []\n[[reserve]]\nname = 'all'\nsize = 0x7fc0\n" +
                      sprite("ball", "orb = {size = 16, ramp = [7]}")),
              HasSubstr("by 128 bytes; the largest are ball (128 bytes)"));
}

TEST_F(Baking, ReservesMemoryAndRefusesAnOverlap) {
  write_sheet("a.png", 1);
  const std::string reserved =
      sheet_space + "[[reserve]]\nname = 'minimap'\nbank = 3\n[[reserve]]\nname = 'fog'\nsize = 100\n";
  write_game("printh(tostr(baked.minimap, 1)) printh(tostr(baked.fog, 1))");
  bake_with(reserved);
  EXPECT_EQ(play(), "0xe000.0000 0xdf80.0000");
  EXPECT_EQ(refusal(reserved + pinned("a.png", "3")),
            "bake.toml:3: minimap: 0xe000-0xffff overlaps a.png at 0xe000-0xffff (bake.toml:9)");
}

TEST_F(Baking, GivesTheLineOfEachMistake) {
  write_art("a.png", {"123", "456"});
  const std::pair<std::string, std::string> mistakes[] = {
      {"version = 2", "3: this kiln8 reads only version 1 of this file"},
      {"version = '1'", "3: version must be a number, with no quotes"},
      {"codec = 'zip'", R"(3: codec must be "auto" or "k8z" or "px9" or "none")"},
      {"[sprite]", "3: each sprite must start with [[sprite]]"},
      {pinned("a.png", "4"), "5: bank must be 0, 1, 2, 3"},
      {pinned("none.png", "0"), "3: none.png: none.png: cannot be read"},
      {sprite("a b", "from = 'a.png'"), "4: name must be letters"},
      {sprite("a", "form = 'a.png'"), "5: unknown key \"form\""},
      {sprite("a", ""), "3: a sprite needs exactly one of from, draw and orb"},
      {sprite("a", "from = 'a.png'\ngrid = [2, 2]"), "3: a: cells of 2x2 do not fill an image of 3x2"},
      {sprite("a", "from = 'a.png'\ngrid = [1, 2]\nframes = [3]"), "3: a: there is no cell 3: the grid has 3"},
      {sprite("a", "from = 'a.png'\nframes = [[2, 0, 2, 2]]"), "3: a: [2, 0, 2, 2] leaves a.png, which is 3x2"},
      {sprite("a", "from = 'a.png'\nspeed = nan"), "6: speed must be a number from"},
      {sprite("a", "from = 'a.png'") + sprite("a", "from = 'a.png'"), "6: the name \"a\" is also used at bake.toml:3"},
      {sprite("a", "draw = 'f'\nsize = [8, 8]"), "3: a: the recipe names no script"},
      {"[[reserve]]\nname = 'a'\naddress = 0x6000\nsize = 1", "3: a: 0x6000-0x6000 must lie within"},
  };
  for (const auto& [text, message] : mistakes)
    EXPECT_THAT(refusal(sheet_space + text), StartsWith("bake.toml:" + message));
  EXPECT_THAT(refusal(""), StartsWith("bake.toml:1: space is missing"));
}

class Sprites : public ProjectTest {
 protected:
  /// Bakes, and draws on colour 1.
  std::string draw(const std::string& recipe, const std::string& code) {
    write_game("#include kit/draw.lua\ncls(1)\n" + code);
    std::string report = bake_with(recipe).report;
    EXPECT_EQ(play(), "");
    return report;
  }
};

TEST_F(Sprites, ShareEqualAndMirroredFrames) {
  write_art("a.png", {"89..98a..89.", "a....a89.a..", "............"});
  const std::string report = draw("space = ['map']\n" + sprite("a", "from = 'a.png'\ngrid = [3, 3]"),
                                  "for i = 0, 4 do draw_sprite('a', i * 3, 0, i) end");
  EXPECT_THAT(shown({0, 0, 15, 2}), ElementsAre("891198a11891891", "a1111a891a11a11"));
  EXPECT_THAT(report, testing::ContainsRegex("a +4 +1 +2\n"));
}

TEST_F(Sprites, KeepBlackApartFromTransparent) {
  write_art("alpha.png", {"0.7"});
  write_art("flat.png", {"0e7"});
  draw(sheet_space + sprite("a", "from = 'alpha.png'") + sprite("b", "from = 'flat.png'") +
           sprite("c", "from = 'flat.png'\ntransparent = 14") + sprite("d", "from = 'flat.png'\ntransparent = false") +
           sprite("e", "from = 'flat.png'\ntransparent = '#FFF1E8'"),
       "for i, name in ipairs(split'a,b,c,d,e') do draw_sprite(name, 0, i - 1) end");
  EXPECT_THAT(shown({0, 0, 3, 5}), ElementsAre("017", "1e7", "017", "0e7", "0e1"));
}

TEST_F(Sprites, FlipSwapAndLeaveTheDrawStateAsItWas) {
  write_art("a.png", {"89.."});
  draw(sheet_space + sprite("a", "from = 'a.png'") + sprite("b", "from = 'a.png'\norigin = [1, 0]"), R"(
    pal(9, 3) palt(8, true) poke(0x5f54, 0xa0)
    local before = chr(peek(0x5f00, 0x58))
    draw_sprite('a', 0, 0, 0, true)
    draw_sprite('b', 1, 1, 0, false, {[8] = 12})
    assert(before == chr(peek(0x5f00, 0x58))))");
  EXPECT_THAT(shown({0, 0, 4, 2}), ElementsAre("1138", "c311"));
}

TEST_F(Sprites, AnimateWithAndWithoutLooping) {
  write_art("a.png", {"789"});
  const std::string frames = "from = 'a.png'\ngrid = [1, 1]\nspeed = 4\n";
  draw(sheet_space + sprite("a", frames) + sprite("b", frames + "loop = false"), R"(
    for i, seconds in ipairs{0, .25, .6, .75, 30000.25} do
      draw_anim('a', i - 1, 0, seconds) draw_anim('b', i - 1, 1, seconds)
    end)");
  EXPECT_THAT(shown({0, 0, 5, 2}), ElementsAre("78978", "78999"));
}

TEST_F(Sprites, TurnAsCosAndSinDo) {
  write_art("a.png", {"8989", "ab2b"});
  draw(sheet_space + sprite("a", "from = 'a.png'\ngrid = [2, 2]\nrotate = {steps = 4, sampling = 'nearest'}"),
       "for i, angle in ipairs{0, .25, .5, -.25, .99} do draw_turned('a', i * 2 - 1, 1, angle, i \\ 5) end");
  EXPECT_THAT(shown({0, 0, 10, 2}), ElementsAre("899bbaa889", "ab8a98b92b"));
}

TEST_F(Sprites, ComeFromTheMakersFunctionsHoweverSlow) {
  folder.write("art/draw.lua", R"(
    function half(frame, count) for i = 1, 30000 do cls() end pset(0, 0, 8 + frame) pset(1, 0, count) flip() end
    function square(x, y) return x * x + y end
    function broken() return nil + 1 end
    function _draw() end)");
  const std::string head = sheet_space + "script = 'art/draw.lua'\n";
  draw(head + sprite("a", "draw = 'half'\nsize = [2, 1]\ncount = 2\nmirror = 'right'") +
           "[[table]]\nname = 't'\nvalue = 'square'\nsize = [15, 400]\nbits = 8\naddress = 0x4300",
       "draw_sprite('a', 0, 0, 1) assert(@(baked.t + 15 * 3 + 14) == 199)");
  EXPECT_THAT(shown({0, 0, 5, 1}), ElementsAre("92291"));
  EXPECT_THAT(refusal(head + sprite("a", "draw = 'broken'\nsize = [2, 1]")),
              StartsWith("bake.toml:4: a: art/draw.lua:4: "));
  EXPECT_THAT(refusal(head + sprite("a", "draw = 'absent'\nsize = [2, 1]")), HasSubstr("no script has a function"));
}

TEST_F(Sprites, ShowHiddenColours) {
  write_art("a.png", {"8osg"});
  draw(sheet_space + sprite("a", "from = 'a.png'"), "draw_sprite('a', 0, 0)");
  EXPECT_THAT(shown({0, 0, 4, 1}), ElementsAre("8osg"));
  write_art("a.png", {"123456789abcdefgh"});
  EXPECT_THAT(refusal(sheet_space + sprite("a", "from = 'a.png'")), HasSubstr("the art has 17 colours"));
}

TEST_F(Sprites, MatchOtherColoursOnlyIfAsked) {
  media::Image image{4, 4, std::vector<uint32_t>(16, 0xffff5226)};
  image.pixels[0] = cart::colours[8];
  write_png("a.png", image);
  EXPECT_THAT(refusal(sheet_space + sprite("a", "from = 'a.png'")), HasSubstr("a.png: the colour #ff5226 at 1, 0"));
  draw(sheet_space + sprite("a", "from = 'a.png'\ncolours = 'nearest'") +
           sprite("b", "from = 'a.png'\ncolours = 'dither'"),
       "draw_sprite('a', 0, 0) draw_sprite('b', 0, 4)");
  const std::string nearest(4, digits[cart::nearest_colour(image.pixels[1], 16)]);
  EXPECT_THAT(shown({0, 1, 4, 3}), testing::Each(nearest));
  EXPECT_THAT(testing::PrintToString(shown({0, 5, 4, 3})), AllOf(HasSubstr("8"), HasSubstr("9")));
}

}  // namespace
}  // namespace kiln8::bake
