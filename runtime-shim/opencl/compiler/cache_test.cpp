#include "runtime-shim/opencl/compiler/cache.h"

#include <fstream>

#include "runtime-shim/opencl/testing.h"

namespace kernport::opencl {
namespace {

namespace fs = std::filesystem;

class DriverCache : public testing::Test {
 protected:
  /// Keys that share a shard, which has room for three entries of `content`.
  static std::string key(char digit) { return std::string(31, 'a') + digit; }

  const std::string content = std::string(1000, 'x');
  const TemporaryFolder folder;
  const Cache cache{folder.path / "new/cache", size_t{16} * 3500};
};

TEST_F(DriverCache, GivesBackWhatItStoredToItsOwnerAlone) {
  EXPECT_EQ(cache.load(key('1')), std::nullopt);
  ASSERT_TRUE(cache.store(key('1'), content));
  EXPECT_EQ(cache.load(key('1')), content);
  EXPECT_EQ(fs::status(folder.path / "new/cache").permissions(), fs::perms::owner_all);
}

TEST_F(DriverCache, MissesAnEntryThatIsCutShortOrChanged) {
  ASSERT_TRUE(cache.store(key('1'), content) && cache.store(key('2'), content));
  fs::resize_file(cache.path(key('1')), 500);
  std::fstream(cache.path(key('2'))) << 'y';
  EXPECT_EQ(cache.load(key('1')), std::nullopt);
  EXPECT_EQ(cache.load(key('2')), std::nullopt);
}

TEST_F(DriverCache, DistrustsAFolderThatOthersCanWrite) {
  ASSERT_TRUE(cache.store(key('1'), content));
  for (const fs::path& open : {folder.path / "new/cache", folder.path / "new/cache/a"}) {
    fs::permissions(open, fs::perms::all);
    EXPECT_EQ(cache.load(key('1')), std::nullopt);
    EXPECT_FALSE(cache.store(key('2'), content));
    fs::permissions(open, fs::perms::owner_all);
  }
}

TEST_F(DriverCache, EvictsLeftoversAndTheLeastRecentlyUsedButNoOtherFile) {
  const auto age = [](const fs::path& path, int hours) {
    fs::last_write_time(path, fs::file_time_type::clock::now() - std::chrono::hours(hours));
  };
  for (const char digit : {'1', '2', '3'}) {
    ASSERT_TRUE(cache.store(key(digit), content));
    age(cache.path(key(digit)), '4' - digit);
  }
  const fs::path leftover = cache.path(key('9')) + ".partABCDEF";
  const fs::path notes = folder.path / "new/cache/a/notes.txt";
  for (const fs::path& path : {leftover, notes}) {
    std::ofstream(path) << content;
    age(path, 9);
  }
  ASSERT_TRUE(cache.load(key('1')));
  ASSERT_TRUE(cache.store(key('4'), content));
  for (const char digit : {'1', '2', '3', '4'}) EXPECT_EQ(cache.load(key(digit)).has_value(), digit != '2') << digit;
  EXPECT_FALSE(fs::exists(leftover));
  EXPECT_TRUE(fs::exists(notes));
  EXPECT_FALSE(cache.store(key('5'), std::string(4000, 'x')));
}

}  // namespace
}  // namespace kernport::opencl
