// What a file keeps when it is written again.

#include <doctest/doctest.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

#include <csignal>
#include <filesystem>
#include <random>

#include "ui/files/files.hpp"

namespace kumiko {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;

struct OldFile {
  OldFile() { write_file(path, "the old text"); }
  ~OldFile() { fs::remove_all(folder); }

  [[nodiscard]] struct stat status() const {
    struct stat found {};
    REQUIRE(stat(path.c_str(), &found) == 0);
    return found;
  }
  [[nodiscard]] std::ptrdiff_t files() const {
    return std::distance(fs::directory_iterator(folder), {});
  }

  fs::path folder =
      fs::temp_directory_path() / ("kumiko " + std::to_string(std::random_device()()));
  std::string path = folder / "file";
  std::string other = folder / "other";
};

TEST_CASE_FIXTURE(OldFile, "a plain file is replaced in one step, and keeps its mode") {
  REQUIRE(chmod(path.c_str(), 0640) == 0);
  const struct stat before = status();
  write_file(path, "new", Flush::ToDisk);
  CHECK(read_bytes(path) == "new");
  CHECK(status().st_ino != before.st_ino);
  CHECK(status().st_mode == before.st_mode);
  CHECK(files() == 1);
}

TEST_CASE_FIXTURE(OldFile, "hard links stay one file, whether it shrinks or grows") {
  fs::create_hard_link(path, other);
  for (const char* text : {"new", "a new text that is longer"}) {
    write_file(path, text, Flush::ToDisk);
    CHECK(read_bytes(other) == text);
  }
  CHECK(files() == 2);
}

TEST_CASE_FIXTURE(OldFile, "a link stays a link, even to a file that is not there yet") {
  fs::create_symlink("later", other);
  write_file(other, "new");
  CHECK(fs::is_symlink(other));
  CHECK(read_bytes(folder / "later") == "new");
}

TEST_CASE_FIXTURE(OldFile, "the owner and the group stay, for root and for a member of the group" *
                               doctest::skip(geteuid() != 0)) {
  constexpr uid_t kOwner = 1234;
  constexpr gid_t kTeam = 2345;
  REQUIRE(chown(path.c_str(), kOwner, kTeam) == 0);
  REQUIRE(chmod(path.c_str(), 0660) == 0);
  fs::permissions(folder, fs::perms::all);
  for (const uid_t writer : {0, 3456}) {
    REQUIRE((setegid(writer == 0 ? 0 : kTeam) == 0 && seteuid(writer) == 0));
    CHECK_NOTHROW(write_file(path, std::to_string(writer), Flush::ToDisk));
    REQUIRE((seteuid(0) == 0 && setegid(0) == 0));
    CHECK(read_bytes(path) == std::to_string(writer));
    CHECK(status().st_uid == kOwner);
    CHECK(status().st_gid == kTeam);
    CHECK((status().st_mode & 07777) == 0660);
    CHECK(files() == 1);
  }
}

#ifdef __linux__
TEST_CASE_FIXTURE(OldFile, "extended attributes stay") {
  if (setxattr(path.c_str(), "user.note", "x", 1, 0) != 0) {
    MESSAGE("skipped: this file system has no extended attributes");
    return;
  }
  write_file(path, "new");
  CHECK(read_bytes(path) == "new");
  CHECK(getxattr(path.c_str(), "user.note", nullptr, 0) == 1);
}
#endif

TEST_CASE_FIXTURE(OldFile, "when there is no room, the old text stays and no draft is left") {
  SUBCASE("in a plain file") {}
  SUBCASE("in a file with a hard link") { fs::create_hard_link(path, other); }
  const std::ptrdiff_t before = files();
  rlimit usual{};
  REQUIRE(getrlimit(RLIMIT_FSIZE, &usual) == 0);
  const rlimit small{1 << 20, usual.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  REQUIRE(setrlimit(RLIMIT_FSIZE, &small) == 0);
  CHECK_THROWS_AS(write_file(path, std::string(2 << 20, 'x')), FileError);
  REQUIRE(setrlimit(RLIMIT_FSIZE, &usual) == 0);
  CHECK(read_bytes(path) == "the old text");
  CHECK(files() == before);
}

TEST_CASE_FIXTURE(OldFile, "text keeps the file's encoding, mark and line ends") {
  const auto rewritten = [&](const std::string& old, std::string_view text = "b\n😀") {
    write_file(path, old);
    write_text(path, text);
    return read_bytes(path);
  };
  CHECK(rewritten("") == "b\n😀");
  CHECK(rewritten("é\r\n") == "b\r\n😀");
  CHECK(rewritten("a\r") == "b\r😀");
  CHECK(rewritten("a\r\nb\nc\n", "b\r\n") == "b\n");
  CHECK(rewritten("\xEF\xBB\xBF") == "\uFEFFb\n😀");
  CHECK(rewritten("\xFF\xFE#\0\r\0\n\0"s) == "\xFF\xFE"s + "b\0\r\0\n\0\x3D\xD8\0\xDE"s);
  CHECK(rewritten("\xFE\xFF\0#"s) == "\xFE\xFF\0b\0\n\xD8\x3D\xDE\0"s);
}

}  // namespace
}  // namespace kumiko
