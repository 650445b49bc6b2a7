#include <gmock/gmock.h>

#include "capped.hpp"
#include "eventually.hpp"
#include "host/demo.hpp"
#include "host/pointer.hpp"
#include "host/save_folder.hpp"
#include "host/screens.hpp"
#include "host/system.hpp"
#include "host/typing.hpp"
#include "scratch_folder.hpp"

namespace kiln8::host {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(SaveFolder, ASaveReachesTheDiskUnasked) {
  const ScratchFolder folder;
  SaveFolder saves(folder / "saves");
  for (const char* text : {"first", "second"}) {
    saves.write("cartdata/a", bytes_of(text));
    EXPECT_EQ(text_of(*saves.read("cartdata/a")), text);
    EXPECT_TRUE(eventually([&] { return folder.read("saves/cartdata/a") == text; }));
  }
  EXPECT_EQ(saves.read("cartdata/b"), std::nullopt);
}

TEST(SaveFolder, TheLastVersionIsWrittenOnClosing) {
  const ScratchFolder folder;
  {
    SaveFolder saves(folder.path());
    for (int version = 0; version <= 1000; ++version) saves.write("a", bytes_of(std::to_string(version)));
  }
  EXPECT_EQ(folder.read("a"), "1000");
}

TEST(SaveFolder, AFullDiskIsReportedOnceAndLosesNothing) {
  const ScratchFolder folder;
  folder.write("a", "old");
  SaveFolder saves(folder.path());
  bool flushed = true;
  std::string during;
  {
    const FullDisk full(4);
    saves.write("a", bytes_of("much too long"));
    flushed = saves.flush() || saves.flush();
    during = folder.read("a");
  }
  EXPECT_FALSE(flushed);
  EXPECT_EQ(during, "old");
  EXPECT_THAT(saves.take_faults(), ElementsAre(HasSubstr("a: cannot be written")));
  EXPECT_THAT(saves.take_faults(), IsEmpty());
  EXPECT_TRUE(eventually([&] { return folder.read("a") == "much too long"; }));
}

TEST(SaveFolder, CountsEachFileOnce) {
  const ScratchFolder folder;
  folder.write("printh/game/a", "123");
  folder.write("printh/game/b", "12345");
  folder.write("printh/game2/c", "1");
  SaveFolder saves(folder.path());
  saves.write("printh/game/b", bytes_of("1"));
  saves.flush();
  EXPECT_EQ(saves.size("printh/game"), 4);
  EXPECT_EQ(saves.size("absent"), 0);
}

TEST(SaveFolder, WithNoPathItLivesInMemory) {
  SaveFolder saves;
  saves.write("printh/game/a", bytes_of("123"));
  saves.write("printh/game2/a", bytes_of("1"));
  EXPECT_TRUE(saves.flush());
  EXPECT_EQ(saves.size("printh/game"), 3);
  EXPECT_FALSE(fs::exists("printh"));
}

TEST(SaveFolder, RefusesANameThatLeadsOut) {
  const ScratchFolder folder;
  SaveFolder saves(folder / "saves");
  EXPECT_THROW(saves.write("a/../../b", {}), Error);
  EXPECT_THROW(saves.read(folder / "b"), Error);
}

TEST(System, FoldersFollowXdg) {
  setenv("HOME", "/home/a", 1);
  setenv("XDG_DATA_HOME", "relative", 1);
  setenv("XDG_CONFIG_HOME", "/settings", 1);
  EXPECT_EQ(data_folder(), "/home/a/.local/share/kiln8");
  EXPECT_EQ(config_folder(), "/settings/kiln8");
}

TEST(System, FindsAFileInAnotherLetterCase) {
  const ScratchFolder folder;
  const fs::path file = folder.write("Lib/Util.LUA", "");
  EXPECT_EQ(find_file(folder / "lib/util.lua"), file);
  EXPECT_EQ(find_file(folder / "lib/other.lua"), folder / "lib/other.lua");
  const fs::path exact = folder.write("Lib/util.lua", "");
  EXPECT_EQ(find_file(folder / "lib/util.lua"), exact);
}

TEST(Demo, IsTheExample) { EXPECT_TRUE(text_of(demo_cart()) == read_text(KILN8_SOURCE_DIR "/examples/demo/demo.p8")); }

TEST(Typing, FollowsPico8) {
  EXPECT_EQ(typed_by('a') + typed_by('?') + typed_by('\r'), "a?\r");
  EXPECT_EQ(typed_by('B'), "\x81");
  EXPECT_EQ(typed_by('v', true), "\xd5");
  EXPECT_EQ(typed_by(U'é') + typed_by('1', true) + typed_by(0), "");
}

TEST(Pointer, AStickMovesItWithinThePicture) {
  Pointer pointer;
  console::Mouse mouse;
  for (int frame = 0; frame < 100; ++frame) pointer.steer({3000, -32768});
  pointer.report(mouse);
  EXPECT_EQ(mouse.x, 64);
  EXPECT_EQ(mouse.y, 0);
  EXPECT_LT(mouse.moved_y, -500);
}

TEST(Screens, TextWrapsAtSpacesAndSlashes) {
  EXPECT_THAT(wrap_text("one two three\nlong/path abcdefghij", 32),
              ElementsAre("one two ", "three\n", "long/", "path ", "abcdefgh", "ij"));
  EXPECT_THAT(wrap_text("café.p8", 128), ElementsAre("cafe.p8"));
  EXPECT_THAT(wrap_text("ab", 0), ElementsAre("a", "b"));
}

}  // namespace
}  // namespace kiln8::host
