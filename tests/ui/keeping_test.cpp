// Nothing is lost: over a restart, between two tabs, or when storage fails.

#include <doctest/doctest.h>

#include "tests/ui/fixtures.hpp"
#include "ui/files/files.hpp"

namespace kumiko::ui {
namespace {

struct Disk : MemoryStorage {
  void write(const std::string& key, std::string_view text) override {
    if (is_full) throw StorageError("it is full");
    MemoryStorage::write(key, text);
  }
  bool is_full = false;
};

struct Browser {
  Playground open() const {
    Playground model(Host{.storage = disk});
    finish_work(model);
    return model;
  }
  /// The first line of each piece of work that is stored.
  std::set<std::string> works() const {
    const Library library(disk);
    std::set<std::string> lines;
    for (const Library::Entry& entry : library.entries())
      if (entry.summary.is_work)
        lines.emplace(library.read(entry.id).schemas[0].document.buffer().line(0));
    return lines;
  }
  std::shared_ptr<Disk> disk = std::make_shared<Disk>();
};

void write(Playground& model, const std::string& mark) {
  apply_and_finish(model, SetText{kSchemaPane, mark + "\n" + kDoubling});
}

std::string sample(const char* name) {
  return read_bytes(std::string(KUMIKO_SOURCE_DIR "/tests/formats/") + name);
}

void check_first_version(Playground& model) {
  finish_work(model);
  CHECK(model.settings().title == "Zinsen für 2 Jahre");
  CHECK(model.workspace().schemas.at(1).name == "rates/bank.kumi");
  CHECK(model.shown_schema() == Pane::of_schema(1));
  CHECK(model.layout().position(Divider::AfterSchema) == 0.625F);
  CHECK(model.layout().position(Divider::AbovePipeline) == 0.25F);
  CHECK(model.layout().columns()[*driver::find_stage("nast")] == StageColumn{false, 400});
  CHECK(model.layout().columns()[*driver::find_stage("snast")].folded);
  CHECK(model.settings().results == ViewChoice{View::Plot, "g", "x", {"next"}, false});
  CHECK(model.settings().simulation == Simulation{{{"sums.sum", "next"}, {"year", ""}}, 4});
  apply_and_finish(model, RunCommand::Step);
  CHECK(outputs(model) == R"({"next":["121","242"],"year":2001})");
}

TEST_CASE("a workspace of version 1 opens whole, and survives being written again") {
  Playground model = doubling();
  model.apply(OpenLink{sample("workspace_1.kumiko")});
  check_first_version(model);
  model.apply(FileCommand::Share);
  model.apply(OpenLink{taken<CopyLink>(model).workspace});
  check_first_version(model);
}

TEST_CASE("a workspace of version 1 opens with its passes, its hand edit and its view") {
  Playground model = doubling();
  apply_and_finish(model, OpenLink{sample("workspace_1_passes.kumiko")});
  CHECK(model.recipe().steps() == std::vector<inspect::Step>{{"edit", "edit"},
                                                             {"licm", "lir_04_loop_invcm", false},
                                                             {"cse", "cse"}});
  CHECK(model.document(kEditPane).text().find("const 3") != std::string::npos);
  CHECK(model.layout().current_stage() == model.recipe().last_lir());
  CHECK(model.layout().position(Divider::BeforeInspector) == 0.7F);
  CHECK(model.settings().study ==
        StudyView{{"twice", "lir_00_unoptimized", Stepping{"cse", 0}, true, true},
                  false,
                  true,
                  InspectorTab::Values,
                  true,
                  LessonPlace{"cse", 1}});
  CHECK(model.workspace().subject == Subject(OpSubject{"lir_00_unoptimized", 2, "t3"}));
}

TEST_CASE("a stored record and appearance of version 1 open whole") {
  const Browser browser;
  browser.disk->texts = {{"workspace.0123", sample("record_1.json")},
                         {"appearance", sample("appearance_1.json")}};
  Playground model = browser.open();
  const auto fetch = taken<FetchLargeInput>(model);
  CHECK(fetch.key == "input.4567");
  CHECK(model.is_busy());
  model.apply(
      LargeInputFetched{fetch.key, file("big.json", R"({"year": 2000, "sums": [100, 200]})" +
                                                        std::string(LargeInput::kSmallest, ' '))
                                       .source});
  check_first_version(model);
  CHECK(model.workspace().schemas[0].path == "/projects in progress/interest.kumi");
  CHECK(model.workspace().schemas[0].is_changed());
  CHECK_FALSE(model.workspace().input.is_changed());
  CHECK(model.appearance().theme() == Theme::Dark);
  CHECK(model.appearance().size_steps == 2);
  CHECK(write_workspace(model.workspace()).find("in progress") == std::string::npos);
}

TEST_CASE("a link cannot name a place on disk") {
  const Workspace workspace =
      read_workspace(replaced(sample("record_1.json"), "rates/bank", "../../x"));
  CHECK(workspace.schemas[0].path.empty());
  CHECK(workspace.schemas[1].name.find("..") == std::string::npos);
}

TEST_CASE("a damaged or newer workspace gives a message, and changes nothing") {
  const std::string good = sample("workspace_1.kumiko");
  Playground model = doubling();
  for (const std::string& bad : {good.substr(0, 200), std::string("[]"), std::string(100'000, '['),
                                 replaced(good, "\"schemas\"", "\"schemas\": [], \"x\""),
                                 replaced(good, "0.625", "\"wide\"")}) {
    model.apply(OpenLink{bad});
    CHECK(banner(model).starts_with("The link is damaged"));
    model.apply(ViewCommand::DismissBanner);
  }
  model.apply(OpenLink{replaced(good, "\"version\": 1", "\"version\": 2")});
  CHECK(banner(model).starts_with("The link was made by a newer Kumiko"));
  CHECK(outputs(model) == R"({"twice":42})");
}

TEST_CASE("a record that cannot be read is reported, and never overwritten") {
  const Browser browser;
  const std::string newer = replaced(sample("record_1.json"), "\"version\": 1", "\"version\": 2");
  browser.disk->texts = {{"workspace.0123", newer}};
  Playground model = browser.open();
  CHECK(banner(model) == doctest::Contains("newer Kumiko"));
  write(model, "# mine");
  CHECK(browser.disk->texts.at("workspace.0123") == newer);
}

TEST_CASE("text is saved before it is evaluated, and an unfinished run is not started again") {
  const Browser browser;
  Playground crashed = browser.open();
  crashed.apply(SetText{kSchemaPane, "schema do input do end value :v, 1 end"});
  crashed.work(Milliseconds(0));
  REQUIRE(crashed.is_busy());

  Playground model = browser.open();
  CHECK(model.document(kSchemaPane).text() == crashed.document(kSchemaPane).text());
  CHECK(model.session().is_stopped());
  apply_and_finish(model, TypeText{" "});
  CHECK(outputs(model) == R"({"v":1})");
}

TEST_CASE("a restart goes on in the same record, with the settings") {
  const Browser browser;
  Playground first = browser.open();
  write(first, "# one");
  first.apply(MoveDivider{Divider::AfterSchema, 0.3F});
  first.leave();
  Playground second = browser.open();
  CHECK(second.layout() == first.layout());
  write(second, "# two");
  CHECK(browser.works() == std::set<std::string>{"# two"});
}

TEST_CASE("two tabs keep their own work, also one that comes back from the history") {
  const Browser browser;
  Playground one = browser.open();
  write(one, "# one");
  Playground two = browser.open();
  write(two, "# two");
  CHECK(browser.works() == std::set<std::string>{"# one", "# two"});
  write(one, "# one more");
  CHECK(browser.works() == std::set<std::string>{"# one more", "# two"});

  one.leave();
  two.apply(OpenRecent{one.library().open_id()});
  write(two, "# taken over");
  one.come_back();
  CHECK(browser.works() == std::set<std::string>{"# one more", "# taken over", "# two"});
}

TEST_CASE("examples and links leave work recoverable, and leave nothing else behind") {
  const Browser browser;
  Playground model = browser.open();
  write(model, "# mine");
  const std::size_t keys = browser.disk->texts.size();
  for (const std::size_t example : {1, 7, 3}) apply_and_finish(model, OpenExample{example});
  CHECK(browser.disk->texts.size() == keys + 1);
  model.apply(OpenLink{sample("workspace_1.kumiko")});
  model.apply(OpenMenu{Menu::File});
  model.apply(choice(model, "Bakery orders"));
  CHECK(model.document(kSchemaPane).text().starts_with("# mine"));

  model.apply(OpenMenu{Menu::File});
  model.apply(Choose{choice(model, "Zinsen für 2 Jahre").index, true});
  model.apply(choice(model, "Delete"));
  CHECK(browser.works() == std::set<std::string>{"# mine"});
}

TEST_CASE("when storage is full that is said, and the work stays within reach") {
  const Browser browser;
  Playground model = browser.open();
  browser.disk->is_full = true;
  write(model, "# mine");
  CHECK(model.storage_failure() == "Your work is not being saved: it is full.");
  model.apply(OpenExample{1});
  CHECK(model.library().has_unsaved_work());
  model.apply(offer(model));
  CHECK(model.document(kSchemaPane).text().starts_with("# mine"));

  browser.disk->is_full = false;
  write(model, "# at last");
  CHECK(model.storage_failure().empty());
  CHECK_FALSE(model.library().has_unsaved_work());
}

TEST_CASE("a large input is stored once, for as long as some record needs it") {
  const Browser browser;
  const auto stored = [&] {
    return std::ranges::count_if(browser.disk->keys(),
                                 [](const std::string& key) { return key.starts_with("input."); });
  };
  Playground one = browser.open();
  write(one, "# one");
  apply_and_finish(one, SetText{kInputPane, large_input()});
  Playground two = browser.open();
  write(two, "# two");
  CHECK(stored() == 1);
  apply_and_finish(one, SetText{kInputPane, "{}"});
  CHECK(stored() == 1);
  apply_and_finish(two, SetText{kInputPane, "{}"});
  CHECK(stored() == 0);
}

TEST_CASE("a tab stores its large input again if another has dropped it") {
  const Browser browser;
  Playground one = browser.open();
  apply_and_finish(one, SetText{kInputPane, large_input()});
  Playground two = browser.open();
  fetch_large_input(two);
  apply_and_finish(one, SetText{kInputPane, "{}"});
  write(two, "# two");
  CHECK(browser.disk->read(two.workspace().large_input.value().key));
}

TEST_CASE("earlier work with a long input takes little room, and comes back editable") {
  const Browser browser;
  Playground model = browser.open();
  const std::string input = R"({"n": 4})" + std::string(1'000'000, ' ');
  write(model, "# mine");
  apply_and_finish(model, SetText{kInputPane, input});
  const std::string id = model.library().open_id();
  apply_and_finish(model, OpenExample{1});
  CHECK(browser.disk->texts.at("workspace." + id).size() < 2000);
  model.apply(OpenRecent{id});
  fetch_large_input(model);
  CHECK((model.document(kInputPane).text() == input));
  CHECK(model.workspace().input_is_only_copy());
  CHECK(outputs(model) == R"({"twice":8})");
}

}  // namespace
}  // namespace kumiko::ui
