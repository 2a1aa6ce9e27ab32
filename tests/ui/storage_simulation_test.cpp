// Tabs do random things over a storage that is slow, full and unreliable, and crash at any moment.
// Each edit adds a unique mark, such as `@17;`, and nothing but deleting a workspace takes one
// away. So a mark that was reported as saved must be in the database from then on.
//
// KUMIKO_STORAGE_SEEDS sets the number of runs.

#include <doctest/doctest.h>

#include <cstdlib>

#include "tests/ui/simulated_browser.hpp"

namespace kumiko::ui {
namespace {

using Marks = std::set<int>;

void add_marks(std::string_view text, Marks& marks) {
  for (std::size_t at = text.find('@'); at != std::string::npos; at = text.find('@', at + 1))
    marks.insert(std::stoi(std::string(text.substr(at + 1, 8))));
}

void add_marks(const Workspace& workspace, Marks& marks) {
  add_marks(workspace.schemas.front().document.text(), marks);
  add_marks(workspace.input.document.text(), marks);
  if (const auto& large = workspace.large_input; large && large->file)
    add_marks(large->file->text, marks);
}

class StorageSimulation {
 public:
  StorageSimulation(unsigned seed, Origin::Defect defect) {
    origin_.random.seed(seed);
    origin_.defect = defect;
    origin_.has_locks = seed % 3 != 0;
    origin_.commits_in_steps = seed % 4 == 1;
    if (seed % 5 == 2) store_as_the_first_release_did();
  }

  /// Gives what went wrong, if anything.
  std::string run() {
    for (int step = 0; step < 400; ++step) {
      take_step();
      if (const auto mark = first_missing(reported_, marks_in_database()))
        return "step " + std::to_string(step) + " lost the saved mark " + std::to_string(*mark);
    }
    return check_next_visit();
  }

  [[nodiscard]] std::size_t reported_count() const { return reported_.size(); }

 private:
  struct User {
    std::unique_ptr<Tab> tab;
    Marks typed;  ///< Since the page was loaded.
  };

  std::size_t pick(std::size_t count) { return origin_.random() % count; }
  std::string new_mark() { return "@" + std::to_string(++mark_count_) + ";"; }

  void store_as_the_first_release_did() {
    for (const std::string id : {"a", "b", "c"}) {
      Workspace workspace("# " + new_mark(), new_mark());
      workspace.is_work = true;
      if (id != "a") {
        workspace.large_input = {.name = "shared.json", .key = "input.0123"};
        origin_.contents.database.try_emplace("input.0123", new_mark() + std::string(300'000, ' '));
        workspace.input = Workspace::blank().input;
        add_marks(origin_.contents.database.at("input.0123"), promised_);
      }
      add_marks(workspace, promised_);
      origin_.contents.local["workspace." + id] = make_record(workspace, 1).text;
      origin_.contents.local["held." + id] = "";
    }
  }

  void take_step() {
    origin_.time += static_cast<std::int64_t>(pick(120));
    if (origin_.happens(0.03)) change_conditions();
    User& user = users_.at(pick(users_.size()));
    if (!user.tab) {
      // A duplicated tab starts with a copy of the session.
      const std::unique_ptr<Tab>& other = users_.at(pick(users_.size())).tab;
      user.tab = std::make_unique<Tab>(
          origin_, other && origin_.happens(0.3) ? other->session() : TabStorage::Session{});
    } else if (origin_.happens(0.04)) {
      return end_page(user);
    } else if ((*user.tab)->library().is_starting() || origin_.happens(0.5)) {
      for (std::size_t steps = 1 + pick(4); steps > 0; --steps) user.tab->step();
    } else {
      act(user);
    }
    Playground& model = user.tab->model();
    if (model.library().is_starting()) return;
    model.work(Milliseconds(0));
    if (model.save_state() == Library::State::Saved) add_marks(model.workspace(), reported_);
  }

  void change_conditions() {
    origin_.database_is_full = origin_.happens(0.3);
    origin_.local_store_is_full = origin_.happens(0.3);
    origin_.read_failure_chance = origin_.happens(0.4) ? 0.15 : 0;
  }

  /// It is closed or reloaded, or it crashes.
  void end_page(User& user) {
    if (origin_.happens(0.6) && !user.tab->leave()) promised_.merge(user.typed);
    user.typed.clear();
    if (origin_.happens(0.6)) {
      user.tab->restart();
    } else {
      user.tab.reset();
    }
  }

  void act(User& user) {
    Playground& model = user.tab->model();
    while (model.dialog() || model.completion()) model.apply(TextCommand::Escape);
    const std::vector<Library::Entry> entries = model.library().entries();
    const std::string entry = entries.empty() ? "none" : entries[pick(entries.size())].id;
    switch (pick(24)) {
      case 0: return model.apply(OpenExample{pick(2)});
      case 1: return model.apply(OpenLink{write_workspace(Workspace("# a link\n", "{}"))});
      case 2:
      case 3: return model.apply(OpenRecent{entry});
      case 4: return model.apply(FileCommand::Save);
      case 5: return model.apply(OpenMenu{Menu::File});
      case 6: return model.apply(FileCommand::RetryStorage);
      case 7: return origin_.happens(0.3) ? remove(model, entry) : model.come_back();
      case 8:
        model.apply(MoveDivider{Divider::AfterSchema, 0.3F + static_cast<float>(pick(20)) / 100});
        return model.flush();
      case 9:
        model.leave();  // The page goes into the browser's history, and comes back.
        return model.come_back();
      case 10: return type(user, kInputPane, std::string(origin_.happens(0.4) ? 270'000 : 1, ' '));
      case 11: return origin_.happens(0.2) ? paste_large_input(user) : type(user, kInputPane, "");
      case 12:
      case 13: return type(user, kInputPane, "");
      default: return type(user, kSchemaPane, "");
    }
  }

  void type(User& user, Pane pane, const std::string& more) {
    Playground& model = user.tab->model();
    const std::string mark = new_mark();
    model.apply(GoTo{pane, 0});
    model.apply(TypeText{mark + more});
    if (model.document(pane).text().starts_with(mark)) user.typed.insert(mark_count_);
  }

  void paste_large_input(User& user) {
    Playground& model = user.tab->model();
    // Pasting over an input that is still on its way would replace it on purpose.
    if (const auto& large = model.workspace().large_input; large && !large->is_only_copy) return;
    for (const Action& action :
         Actions{Focus{kInputPane}, TextCommand::SelectAll, PasteText{new_mark() + large_input()}})
      model.apply(action);
    user.typed.insert(mark_count_);
  }

  void remove(Playground& model, const std::string& id) {
    try {
      const Workspace workspace = model.library().read(id);
      add_marks(workspace, deleted_);
      if (workspace.large_input) add_input_marks(workspace.large_input->key, deleted_);
    } catch (const FormatError&) {
      return;
    }
    model.apply(DeleteRecent{id, "", true});
  }

  void add_input_marks(const std::string& key, Marks& marks) const {
    const auto& database = origin_.contents.database;
    if (database.contains(key)) add_marks(database.at(key), marks);
  }

  /// An input counts only if a record refers to it.
  [[nodiscard]] Marks marks_in_database() const {
    Marks marks;
    for (const auto& [key, text] : origin_.contents.database) {
      if (!key.starts_with(kRecordPrefix)) continue;
      add_marks(text, marks);
      if (const std::size_t at = text.rfind(R"("key":")"); at != std::string::npos)
        add_input_marks(text.substr(at + 7, text.find('"', at + 7) - at - 7), marks);
    }
    return marks;
  }

  [[nodiscard]] std::optional<int> first_missing(const Marks& wanted, const Marks& found) const {
    for (const int mark : wanted)
      if (!found.contains(mark) && !deleted_.contains(mark)) return mark;
    return std::nullopt;
  }

  /// With storage mended, everything opens from the File menu, and nothing else is left.
  std::string check_next_visit() {
    for (User& user : users_) {
      if (user.tab && !user.tab->leave()) promised_.merge(user.typed);
      user.tab.reset();
    }
    origin_.database_is_full = origin_.local_store_is_full = false;
    origin_.read_failure_chance = 0;
    Tab tab(origin_);
    const auto answer_all = [&] {
      while (tab.step()) continue;
    };
    answer_all();
    Marks found;
    add_marks(tab->workspace(), found);
    for (const Library::Entry& entry : tab->library().entries()) {
      if (!entry.summary.is_work) return "an example was left behind";
      tab->apply(OpenRecent{entry.id});
      answer_all();
      add_marks(tab->workspace(), found);
    }
    if (const auto mark = first_missing(reported_, found))
      return "the saved mark " + std::to_string(*mark) + " does not open";
    if (const auto mark = first_missing(promised_, found))
      return "a page closed without a warning, and lost the mark " + std::to_string(*mark);

    for (const auto& [key, text] : origin_.contents.local)
      if (!key.starts_with(kUnfinishedPrefix)) return key + " was left behind";
    for (const std::string& input : origin_.contents.state().inputs) {
      if (std::ranges::none_of(origin_.contents.database, [&](const auto& each) {
            return each.first.starts_with(kRecordPrefix) &&
                   each.second.find(input) != std::string::npos;
          }))
        return input + " was left behind";
    }
    return "";
  }

  Origin origin_;
  std::array<User, 3> users_;
  int mark_count_ = 0;
  Marks reported_;
  /// In pages that closed without a warning, and in what an earlier release stored.
  Marks promised_;
  Marks deleted_;
};

TEST_CASE("no text that was reported as saved is ever missing") {
  const char* wanted = std::getenv("KUMIKO_STORAGE_SEEDS");
  const unsigned seeds = wanted != nullptr ? static_cast<unsigned>(std::stoul(wanted)) : 30;
  std::size_t reported = 0;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    StorageSimulation simulation(seed, Origin::Defect::None);
    CHECK(simulation.run() == "");
    reported += simulation.reported_count();
  }
  CHECK(reported > std::size_t{10} * seeds);
}

TEST_CASE("the simulation notices a storage that breaks its promises") {
  using Defect = Origin::Defect;
  for (const Defect defect :
       {Defect::ConfirmsRefusedWrite, Defect::DoesNotIsolate, Defect::HidesUnreadableRecord}) {
    CAPTURE(static_cast<int>(defect));
    std::string finding;
    for (unsigned seed = 0; seed < 200 && finding.empty(); ++seed)
      finding = StorageSimulation(seed, defect).run();
    CHECK(finding == doctest::Contains("mark"));
  }
}

}  // namespace
}  // namespace kumiko::ui
