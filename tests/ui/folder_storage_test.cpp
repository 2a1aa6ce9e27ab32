// The desktop's library, in a real folder that several programs use at once.

#include "ui/disk/folder_storage.hpp"

#include <doctest/doctest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <random>
#include <set>

#include "tests/ui/fixtures.hpp"
#include "ui/files/files.hpp"
#include "ui/model/view/save_status.hpp"

namespace kumiko::ui {
namespace {

namespace fs = std::filesystem;

struct StateFolder {
  ~StateFolder() { fs::remove_all(path); }

  [[nodiscard]] Playground start() const {
    Playground model(Host{.has_files = true, .storage = std::make_shared<FolderStorage>(path)});
    finish_work(model);
    return model;
  }
  [[nodiscard]] std::vector<fs::path> files(std::string_view prefix) const {
    std::vector<fs::path> found;
    for (const fs::directory_entry& entry : fs::directory_iterator(path))
      if (entry.path().filename().string().starts_with(prefix)) found.push_back(entry.path());
    return found;
  }
  [[nodiscard]] std::multiset<std::string> schemas() const {
    std::multiset<std::string> texts;
    for (const fs::path& record : files("workspace."))
      texts.insert(read_record(read_bytes(record.string())).schemas[0].document.text());
    return texts;
  }

  fs::path path = fs::temp_directory_path() / ("kumiko " + std::to_string(std::random_device()()));
};

TEST_CASE_FIXTURE(StateFolder, "two programs keep their own work, and leave only records behind") {
  {
    Playground one = start();
    apply_and_finish(one, SetText{kSchemaPane, "# one"});
    Playground two = start();
    apply_and_finish(two, SetText{kSchemaPane, "# two"});
    apply_and_finish(two, DeleteRecent{one.library().open_id(), "", true});
    CHECK(banner(two) == doctest::Contains("it is open somewhere else"));
    apply_and_finish(one, SetText{kSchemaPane, "# one more"});
    two.leave();
    apply_and_finish(one, TypeText{"!"});  // This one is killed before it commits.
  }
  Playground next = start();
  apply_and_finish(next, TypeText{" "});
  next.leave();
  CHECK(schemas() == std::multiset<std::string>{" !# one more", "# two"});
  CHECK(files("").size() == 2);
}

TEST_CASE_FIXTURE(StateFolder, "the folder of the first release opens whole, with no copy") {
  write_file((path / "workspace.0123").string(),
             read_bytes(KUMIKO_SOURCE_DIR "/tests/formats/record_1.json"));
  write_file((path / "input.4567").string(),
             R"({"year": 2000, "sums": [100]})" + std::string(LargeInput::kSmallest, ' '));
  write_file((path / "held.0123").string(), "");
  fs::create_hard_link(path / "workspace.0123", path / "backup");
  Playground model = start();
  CHECK(outputs(model) == R"({"next":["110"],"year":2000})");
  CHECK(model.workspace().schemas[0].path == "/projects in progress/interest.kumi");
  apply_and_finish(model, TypeText{" "});
  model.leave();
  CHECK(fs::hard_link_count(path / "backup") == 1);  // The record was not overwritten in place.
  CHECK(files("").size() == 3);
  CHECK(outputs(start()) == R"({"next":["110"],"year":2000})");
}

TEST_CASE_FIXTURE(StateFolder, "a long input keeps its file, and whether it differs from it") {
  OpenedFile input = file("long.json", "{}" + std::string(300'000, ' '));
  input.path = "/data/long.json";
  Playground model = start();
  apply_and_finish(model, OpenFiles{{input}});
  CHECK(start().workspace().input.path == input.path);
  CHECK_FALSE(start().workspace().input.is_changed());
  apply_and_finish(model, SetText{kInputPane, input.source->text + "\n"});
  CHECK(start().workspace().input.origin == fingerprint(input.source->text));
  CHECK(start().workspace().input.is_changed());
}

TEST_CASE_FIXTURE(StateFolder, "a file that cannot be read is not taken for missing") {
  {
    Playground model = start();
    apply_and_finish(model, SetText{kSchemaPane, kDoubling});
    apply_and_finish(model, SetText{kInputPane, large_input()});
  }
  // A link that leads nowhere cannot be read, even by root.
  const fs::path aside = path / "aside";
  for (const char* prefix : {"input.", "workspace."}) {
    const fs::path broken = files(prefix).at(0);
    fs::rename(broken, aside);
    fs::create_symlink("nowhere", broken);
    Playground model = start();
    CHECK((model.has_unreadable_input() ? storage_warnings(model).at(0).text : banner(model)) ==
          doctest::Contains("could not be read"));
    if (model.has_unreadable_input()) apply_and_finish(model, TypeText{" "});
    model.leave();
    fs::rename(aside, broken);
    CHECK(outputs(start()) == R"({"twice":8})");
  }
}

TEST_CASE_FIXTURE(StateFolder, "closing asks about earlier work that could not be saved") {
  write_file(path.string(), "a file in the folder's place");
  Playground model = start();
  apply_and_finish(model, SetText{kSchemaPane, "# mine"});
  CHECK(
      storage_warnings(model).at(0).text.starts_with("Your work is not being saved: cannot open"));
  apply_and_finish(model, OpenExample{1});
  model.apply(FileCommand::RequestClose);
  CHECK_FALSE(model.is_closed());
  fs::remove(path);
  model.apply(choice(model, "Go back to it"));
  CHECK(schemas() == std::multiset<std::string>{"# mine"});
}

/// It removes all holds, so that only the transactions keep them apart.
void edit_until_killed(const StateFolder& folder, int program, int pipe) {
  Playground model = folder.start();
  for (int mark = 1000 * program;; ++mark) {
    for (const fs::path& hold : folder.files("held.")) fs::remove(hold);
    model.apply(GoTo{kSchemaPane, 0});
    model.apply(TypeText{"@" + std::to_string(mark) + ";"});
    model.flush();
    if (model.save_state() == Library::State::Saved && write(pipe, &mark, sizeof mark) < 0) return;
    const std::vector<Library::Entry> others = model.library().entries();
    if (!others.empty()) model.apply(OpenRecent{others.front().id});
  }
}

TEST_CASE_FIXTURE(StateFolder,
                  "programs that edit one record at once, and are killed, lose nothing") {
  Playground first = start();
  apply_and_finish(first, SetText{kSchemaPane, "# shared"});
  first.leave();
  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  std::vector<pid_t> programs;
  for (int program = 1; program <= 3; ++program) {
    const pid_t id = fork();
    REQUIRE(id >= 0);
    if (id == 0) {
      close(ends[0]);
      edit_until_killed(*this, program, ends[1]);
      _exit(0);
    }
    programs.push_back(id);
  }
  close(ends[1]);
  std::vector<int> saved;
  for (int mark = 0; read(ends[0], &mark, sizeof mark) > 0;) {
    saved.push_back(mark);
    if (saved.size() == 90)
      for (const pid_t id : programs) kill(id, SIGKILL);
  }
  close(ends[0]);
  for (const pid_t id : programs) waitpid(id, nullptr, 0);

  REQUIRE(saved.size() >= 90);
  std::string all;
  for (const std::string& schema : schemas()) all += schema;
  std::erase_if(saved, [&](int mark) {
    return all.find("@" + std::to_string(mark) + ";") != std::string::npos;
  });
  CHECK(saved.empty());
}

}  // namespace
}  // namespace kumiko::ui
