// Nothing is lost: over a restart, between two tabs, or when storage fails.

#include <doctest/doctest.h>

#include "tests/ui/simulated_browser.hpp"

namespace kumiko::ui {
namespace {

using Lines = std::multiset<std::string>;

std::string first_line(Tab& tab) {
  return std::string(tab->document(kSchemaPane).buffer().line(0));
}

Tab& write(Tab& tab, const std::string& mark) {
  return tab.act(SetText{kSchemaPane, mark + "\n" + kDoubling});
}

std::string warning(Tab& tab) {
  const std::vector<Banner> warnings = storage_warnings(tab.model());
  return warnings.empty() ? "" : warnings.front().text;
}

void take_warning_offer(Tab& tab) {
  const Banner shown = storage_warnings(tab.model()).at(0);
  for (const Action& action : shown.offer.value().actions) tab.act(action);
}

/// `{"n": 4}`, too long for a record but not for the editor.
std::string long_input() { return R"({"n": 4})" + std::string(400'000, ' '); }

std::string link_to(const std::string& mark) {
  return write_workspace(Workspace(mark + "\n" + kDoubling, R"({"n": 1})"));
}

/// One tab, with the saved work `# one`.
struct Browser {
  Browser() { write(one.settle(), "# one").settle(); }

  /// The first line of each record in the database.
  [[nodiscard]] Lines records() const {
    Lines lines;
    for (const auto& [key, text] : origin.contents.state().records)
      lines.emplace(read_record(text.value()).schemas[0].document.buffer().line(0));
    return lines;
  }

  Origin origin;
  Tab one{origin};
};

TEST_CASE_FIXTURE(Browser, "work is called saved only once the database has committed it") {
  one.act(TypeText{"#"});
  CHECK(save_label(one.model()) == "Saving…");
  one.act(FileCommand::Save);
  for (int step = 0; step < 3; ++step) {
    CHECK(one->notice().empty());
    CHECK(save_label(one.model()) == "Saving…");
    one.step();
  }
  CHECK(one->notice() == "Saved in this browser");
  CHECK(save_label(one.model()) == "Saved");
  CHECK(origin.contents.local.size() == origin.count("unfinished."));
}

TEST_CASE_FIXTURE(Browser, "typing is committed at a pause, and also without one") {
  for (int key = 0; key < 25; ++key) {
    CHECK(records().count("# one") == (key <= 15 ? 1 : 0));
    origin.time += 200;
    one.act(TypeText{"#"});
    while (one.step()) continue;
  }
  origin.time += 300;
  one->work(Milliseconds(0));
  while (one.step()) continue;
  CHECK(records() == Lines{first_line(one)});
}

TEST_CASE_FIXTURE(Browser,
                  "text is safe before it is evaluated, and an unfinished run is not restarted") {
  one.act(SetText{kSchemaPane, "schema do input do end value :v, 1 end"});
  REQUIRE(one->is_busy());
  one.restart().settle();
  CHECK(one->session().is_stopped());
  CHECK(outputs(one.act(TypeText{" "}).settle().model()) == R"({"v":1})");
}

TEST_CASE_FIXTURE(Browser, "what is typed just before a reload is kept, in a long input too") {
  one.act(SetText{kInputPane, long_input()}).settle();
  one.act(MoveDivider{Divider::AfterSchema, 0.3F}).act(GoTo{kInputPane, 7}).act(TypeText{"5"});
  CHECK_FALSE(one.leave());
  CHECK(outputs(one.restart().settle().model()) == R"({"twice":90})");
  CHECK(one->layout().position(Divider::AfterSchema) == 0.3F);
  CHECK(records() == Lines{"# one"});
  CHECK(origin.count("input.") == 1);
}

TEST_CASE_FIXTURE(Browser, "two tabs that start together and then edit keep both edits") {
  for (const bool has_locks : {true, false}) {
    origin.has_locks = has_locks;
    Tab two(origin, one.session());
    one.leave();
    one.restart();
    while (static_cast<int>(one.step()) + static_cast<int>(two.step()) > 0) continue;
    const std::string a = has_locks ? "# A" : "# A again";
    write(one, a);
    write(two, "# B").settle();
    CHECK(first_line(one.reload()) == a);
    CHECK(first_line(two.reload()) == "# B");
  }
}

TEST_CASE_FIXTURE(Browser,
                  "two tabs keep their own work, also one that comes back from the history") {
  Tab two(origin);
  write(two.settle(), "# two").settle();
  write(one, "# one more").settle();
  CHECK(records() == Lines{"# one more", "# two"});

  one.leave();
  write(two.act(OpenRecent{one->library().open_id()}).settle(), "# taken over").settle();
  one->come_back();
  one.settle();
  CHECK(records() == Lines{"# one more", "# taken over", "# two"});
}

TEST_CASE_FIXTURE(Browser,
                  "a tab that only looks makes no copy, and does not bring back old text") {
  Tab two(origin);
  CHECK(save_label(two.settle().model()) == "Open in another tab");
  two.act(ChooseView{{View::Json}}).settle();
  write(one, "# latest").settle();
  two.act(ChooseView{{View::Tree}}).settle();
  CHECK(records() == Lines{"# latest"});
  CHECK(warning(two).starts_with("Another tab has changed this workspace"));
  take_warning_offer(two);
  CHECK(first_line(two.settle()) == "# latest");
  CHECK(warning(two).empty());
}

TEST_CASE_FIXTURE(Browser,
                  "after a link and going back, the next visit starts with one's own work") {
  one.act(OpenLink{link_to("# sent")}).settle().act(offer(one.model())).settle().leave();
  Tab next(origin);
  CHECK(first_line(next.settle()) == "# one");
}

TEST_CASE_FIXTURE(Browser,
                  "work that is open in another tab is not deleted, or else is saved again") {
  Tab two(origin);
  write(two.settle(), "# two").settle();
  two.act(DeleteRecent{one->library().open_id(), "", true}).settle();
  CHECK(banner(two.model()) == doctest::Contains("not deleted: it is open somewhere else"));
  CHECK(records() == Lines{"# one", "# two"});

  origin.has_locks = false;
  two.act(DeleteRecent{one->library().open_id(), "", true}).settle();
  CHECK(records() == Lines{"# two"});
  one.act(OpenExample{1}).settle().act(offer(one.model())).settle();
  CHECK(first_line(one) == "# one");
  CHECK(records() == Lines{"# one", "# two"});
}

TEST_CASE_FIXTURE(Browser,
                  "the File menu lists what another tab has saved meanwhile, and deletes it") {
  write(Tab(origin).settle().act(OpenLink{link_to("# sent")}), "# two").settle().leave();
  one.act(OpenMenu{Menu::File}).settle();
  one.act(Choose{choice(one.model(), "Untitled").index, true});
  one.act(choice(one.model(), "Delete")).settle();
  CHECK(records() == Lines{"# one"});
}

TEST_CASE_FIXTURE(Browser,
                  "links, crashes and examples leave no look-alikes and nothing unlisted") {
  for (int time = 0; time < 3; ++time) {
    one.act(GoTo{kSchemaPane, 5}).act(TypeText{"\n#"}).restart().settle();
    Tab(origin).settle().act(OpenLink{link_to("# sent")}).settle().leave();
    Tab(origin).settle().act(OpenExample{static_cast<std::size_t>(time)}).settle();
  }
  one.reload().act(RunCommand::Resume).settle();
  CHECK(records() == Lines{"# one", "# sent"});
  CHECK(origin.contents.local.empty());

  // The record that an equal link shares is not changed by editing that link.
  write(one.act(OpenLink{link_to("# sent")}).settle(), "# answered").settle();
  CHECK(records() == Lines{"# answered", "# one", "# sent"});
}

TEST_CASE_FIXTURE(Browser,
                  "when storage is full that is said for as long as it is, with a download") {
  origin.database_is_full = origin.local_store_is_full = true;
  write(one, "# mine").act(FileCommand::Save).settle();
  CHECK(warning(one) == "Your work is not being saved: it is full.");
  CHECK(one->notice().starts_with("Not saved"));
  one.act(OpenExample{1}).settle().act(ViewCommand::DismissBanner);
  CHECK(one->library().has_unsaved_work());

  // The example has no room either, but the warning is about the work.
  CHECK(warning(one) == "Your earlier work “Bakery orders” is not saved: it is full.");
  take_warning_offer(one);
  CHECK(taken<OfferFile>(one.model()).text.find("# mine") != std::string::npos);
  CHECK(records() == Lines{"# one"});

  // It is tried again by itself.
  one.settle();
  origin.database_is_full = false;
  origin.time += 60'000;
  one->work(Milliseconds(0));
  while (one.step()) continue;
  CHECK(warning(one).empty());
  CHECK(records() == Lines{"# mine"});
}

TEST_CASE_FIXTURE(Browser, "a link that is open in two tabs stays in one when the other edits it") {
  one.act(OpenLink{link_to("# sent")}).settle();
  Tab two(origin);
  two.settle().act(OpenLink{link_to("# sent")}).settle();
  write(one, "# answered").settle();
  CHECK(first_line(two.reload()) == "# sent");
}

TEST_CASE_FIXTURE(Browser, "a link leaves the address once it is stored or edited, or is damaged") {
  const auto forgets = [&] { return one->take_requests().size() == 1; };
  one.act(OpenLink{"{"});
  CHECK(forgets());
  one.act(OpenLink{link_to("# stored")}).settle();
  CHECK(forgets());
  origin.database_is_full = origin.local_store_is_full = true;
  one.act(OpenLink{link_to("# sent")}).settle();
  CHECK_FALSE(forgets());
  write(one, "# edited").settle();
  CHECK(forgets());
  origin.database_is_full = origin.local_store_is_full = false;
  CHECK(first_line(one.reload()) == "# edited");
}

TEST_CASE_FIXTURE(Browser, "a full database costs a saved input nothing") {
  one.act(SetText{kInputPane, long_input()}).settle();
  const std::string id = one->library().open_id();
  origin.database_is_full = true;
  one.act(OpenExample{1}).settle().reload().act(OpenRecent{id}).settle();
  CHECK((one->document(kInputPane).text() == long_input()));
  CHECK(one->workspace().input_is_only_copy());
  CHECK(origin.contents.database.at(record_key(id)).size() < 2000);
}

TEST_CASE_FIXTURE(Browser, "an input that was never written does not replace the one that was") {
  one.act(OpenFiles{{file("good.json", large_input())}}).settle();
  const std::string id = one->library().open_id();
  origin.database_is_full = true;
  one.act(OpenFiles{{file("huge.json", large_input() + large_input())}}).settle();
  CHECK(one.leave());
  origin.database_is_full = false;
  one.restart().settle();
  CHECK(warning(one).starts_with("`huge.json` was not saved in time"));
  CHECK(outputs(one.act(OpenRecent{id}).settle().model()) == R"({"twice":8})");
}

TEST_CASE_FIXTURE(Browser, "an input that cannot be read is not taken for missing") {
  one.act(SetText{kInputPane, large_input()}).settle().restart();
  while (one->library().is_starting()) one.step();
  origin.read_failure_chance = 1;
  one.settle();
  origin.read_failure_chance = 0;
  one.act(TypeText{"#"}).settle();
  CHECK(warning(one).starts_with("`input.json` could not be read"));
  CHECK_FALSE(one->is_busy());
  take_warning_offer(one);
  CHECK(outputs(one.settle().model()) == R"({"twice":8})");
}

TEST_CASE_FIXTURE(Browser, "a database that cannot be read is not taken for empty") {
  origin.read_failure_chance = 1;
  CHECK(warning(one.reload()) == "Saved work cannot be read: it cannot be read.");
  origin.read_failure_chance = 0;
  take_warning_offer(one);
  CHECK(first_line(one.settle()) == "# one");
  CHECK(warning(one).empty());
}

TEST_CASE_FIXTURE(Browser, "a long input is stored once, for as long as some record needs it") {
  one.act(SetText{kInputPane, large_input()}).settle();
  Tab two(origin);
  write(two.settle(), "# two").settle();
  CHECK(origin.count("input.") == 1);
  one.act(SetText{kInputPane, "{}"}).settle();
  CHECK(origin.count("input.") == 1);
  two.act(SetText{kInputPane, "{}"}).settle();
  CHECK(origin.count("input.") == 0);
}

TEST_CASE_FIXTURE(Browser, "a tab stores again what the browser has cleared away") {
  one.act(SetText{kInputPane, large_input()}).settle().reload();
  origin.contents = {};
  one->come_back();
  CHECK(outputs(one.settle().reload().model()) == R"({"twice":8})");
}

TEST_CASE("persistence is asked for with the first work, and the answer is told") {
  Origin origin{.answer_on_persistence = Persistence::Refused};
  Tab tab(origin);
  tab.settle().act(OpenExample{1}).settle();
  CHECK(origin.persistence == Persistence::Unknown);
  CHECK(save_label(write(tab, "# mine").settle().model()) == "Saved, but the browser may clear it");
  CHECK(storage_dialog(tab.model()).message == doctest::Contains("has declined"));
}

}  // namespace
}  // namespace kumiko::ui
