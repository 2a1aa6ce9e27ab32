#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "ui/model/dialog.hpp"
#include "ui/model/keeping/library.hpp"
#include "ui/model/keymap.hpp"
#include "ui/model/language/completion.hpp"
#include "ui/model/language/tip.hpp"
#include "ui/model/player.hpp"
#include "ui/model/requests.hpp"
#include "ui/model/session.hpp"
#include "ui/model/study/study.hpp"
#include "ui/model/text/finder.hpp"

namespace kumiko::ui {

/// What differs between the page and the desktop program.
struct Host {
  Keyboard keyboard = Keyboard::Pc;
  /// The desktop saves to files, where the page downloads them and makes links.
  bool has_files = false;
  std::shared_ptr<Storage> storage = std::make_shared<MemoryStorage>();
  ModuleLoader loader;

  /// What it is called here to give someone a file.
  [[nodiscard]] std::string save_verb() const { return has_files ? "Save" : "Download"; }
};

class Playground;
struct Sightings;

/// Work apart from compiling that may take a while: an export, inferring the input block, or
/// generating an input.
struct Chore {
  std::string title;
  /// True once it is done, and has had its effect.
  std::function<bool(Playground&, Budget&, double& progress)> advance;
  double progress = 0;
};

/// The whole state of the playground, with no window. Panels read it; only `apply` and `work`
/// change it. The handlers of its actions are in handlers/, a file for each kind.
class Playground {
 public:
  /// Without a workspace, it goes on with the last one, or else opens the first example. In
  /// a browser that happens later, once the library is no longer starting.
  explicit Playground(Host host, std::optional<Workspace> workspace = std::nullopt);

  void apply(const Action& action);
  /// Gives whether the key was ours. If not, the platform should have it.
  bool press(const KeyPress& press);
  std::vector<Request> take_requests() { return std::exchange(requests_, {}); }

  /// Saves, and then compiles and evaluates until that is done or the time is up.
  void work(Milliseconds time);
  /// When `work` should be called next, if at all.
  [[nodiscard]] std::optional<Milliseconds> time_until_work() const;
  /// Whether the panes have yet to show the present text.
  [[nodiscard]] bool is_busy() const { return is_evaluating() || chore_.has_value(); }
  /// Whether the work is of a kind that takes many frames, however simple the schema.
  [[nodiscard]] bool has_bulk_work() const { return chore_ || workspace_.large_input; }
  /// Grows whenever `work` has changed what the panels show.
  [[nodiscard]] std::uint64_t change_count() const { return change_count_; }

  /// Saves without waiting for a pause, as when the page is hidden and may never run again.
  void flush();
  /// Before the page or the program goes away, and whenever someone comes back to it.
  void leave();
  void come_back();
  [[nodiscard]] bool is_closed() const { return is_closed_; }

  [[nodiscard]] const Host& host() const { return host_; }
  [[nodiscard]] const Workspace& workspace() const { return workspace_; }
  /// Grows whenever another workspace is opened.
  [[nodiscard]] std::uint64_t opening_count() const { return opening_count_; }
  [[nodiscard]] const Settings& settings() const { return workspace_.settings; }
  [[nodiscard]] const Layout& layout() const { return workspace_.settings.layout; }
  [[nodiscard]] const Appearance& appearance() const { return appearance_; }
  [[nodiscard]] const Session& session() const { return session_; }
  [[nodiscard]] const Study& study() const { return study_; }
  [[nodiscard]] const Recipe& recipe() const { return workspace_.settings.recipe; }
  [[nodiscard]] const Library& library() const { return *library_; }
  [[nodiscard]] const Player& player() const { return player_; }
  [[nodiscard]] const std::optional<Chore>& chore() const { return chore_; }

  /// The pane that is being worked in, and the one that keys go to, which may be a field.
  [[nodiscard]] Pane focus() const { return focus_; }
  [[nodiscard]] Pane keyboard_pane() const;
  [[nodiscard]] Pane shown_schema() const { return Pane::of_schema(settings().shown_schema); }
  [[nodiscard]] const Document& document(Pane pane) const;
  [[nodiscard]] std::string_view title(Pane pane) const;
  /// A large input and a picture of the results have no text to move in.
  [[nodiscard]] bool has_text(Pane pane) const;
  /// Whether a pane shows what an earlier text gave.
  [[nodiscard]] bool is_stale(Pane pane) const;
  [[nodiscard]] View view() const { return session_.results().view(settings().results); }
  /// Keys pressed in results that have no caret, and so scroll: how many, and the last.
  [[nodiscard]] std::pair<std::uint64_t, Motion> scroll_keys() const { return scroll_keys_; }

  /// The pane whose find bar is open, and the matches in it.
  [[nodiscard]] std::optional<Pane> searched_pane() const { return searched_pane_; }
  [[nodiscard]] Query query() const { return {document(kFindField).text(), matches_case_}; }
  [[nodiscard]] const std::vector<TextRange>& matches() const;
  /// A search in one column marks its matches in all. Null if the pane is not searched.
  [[nodiscard]] const std::vector<TextRange>* matches_in(Pane pane) const;
  [[nodiscard]] const std::optional<Completion>& completion() const { return completion_; }
  [[nodiscard]] const std::optional<Tip>& tip() const { return tip_; }

  [[nodiscard]] const std::optional<OpenDialog>& dialog() const { return dialog_; }
  [[nodiscard]] const std::optional<Banner>& banner() const { return banner_; }
  [[nodiscard]] Library::State save_state() const {
    const Library::State state = library_->state();
    return save_due_ && state == Library::State::Saved ? Library::State::Saving : state;
  }
  [[nodiscard]] bool has_unreadable_input() const {
    return workspace_.large_input && !workspace_.large_input->problem.empty();
  }
  /// The state of the evaluation, in a few words.
  [[nodiscard]] std::string summary() const {
    return has_unreadable_input() && session_.is_busy() ? "No input" : session_.summary();
  }
  /// What the last action has to say for itself, if anything.
  [[nodiscard]] const std::string& notice() const { return notice_; }

 private:
  enum class TipValue { Wanted, Begun, Known };

  // playground.cpp
  [[nodiscard]] bool is_evaluating() const { return session_.is_busy() && !has_unreadable_input(); }
  void apply_to_workspace(const Action& action);
  Document& editor(Pane pane);
  [[nodiscard]] std::vector<std::uint64_t> schema_revisions() const;
  void note_revisions();
  void text_changed(bool is_schema);
  bool work_one_step();
  void start(Chore chore);

  // handlers/text.cpp
  Document* writable();
  [[nodiscard]] bool tab_moves_focus() const;
  [[nodiscard]] std::optional<Pane> neighbour(bool forwards) const;
  void tab(bool forwards);
  void escape();
  void edit(TextCommand command);
  void field_changed();
  void close_find_bar();
  void handle(TextCommand command);
  void handle(FindCommand command);
  void handle(const TypeText& action);
  void handle(const PasteText& action);
  void handle(const MoveCaret& action);
  void handle(const Erase& action);
  void handle(const Focus& action);
  void handle(const PointAt& action);
  void handle(const ExtendTo& action);
  void handle(const GoTo& action);
  void handle(const SetText& action);
  void handle(const FitPane& action);

  // handlers/language.cpp
  void suggest(bool is_wanted);
  bool steer_completion(const Action& action);
  [[nodiscard]] std::optional<Symbol> symbol_at_caret() const;
  void describe(const std::optional<Symbol>& symbol);
  [[nodiscard]] bool tip_needs_work() const;
  void work_on_tip();
  void go_to_definition();
  void infer_input_block();
  void write_input_block(const Sightings& document);
  void make_sample_input();
  void handle(const Hover& action);
  void handle(const AcceptSuggestion& action);

  // handlers/saving.cpp
  void save();
  void save_and_say_so();
  void follow_library();
  void forget_link();
  void update_listing_menu();
  void fetch_input();
  void take_input(Library::FetchedInput fetched);
  void handle(const StorageAnswered& action);

  // handlers/workspaces.cpp
  void restore();
  void open_recent(const std::string& id, bool is_chosen);
  void show(Workspace workspace);
  void open_new(Workspace workspace);
  void keep_copy();
  void offer_way_back(const std::string& id);
  void request_close();
  void handle(FileCommand command);
  void handle(const OpenExample& action);
  void handle(const OpenRecent& action);
  void handle(const DeleteRecent& action);
  void handle(const OpenLink& action);
  void handle(const NameWorkspace& action);

  // handlers/files.cpp
  void open_workspace(std::string_view text, const std::string& subject);
  void add_schema(File file);
  void handle(const OpenFiles& action);
  void handle(const FileSaved& action);
  void handle(const ReloadFile& action);
  void handle(const NameSchema& action);
  void handle(const CloseSchema& action);

  // handlers/exports.cpp
  void handle(const Export& action);
  void handle(ExportCommand command);
  void export_golden_case();
  void export_handout();
  void export_runnable_mlir(bool opens_it);

  // handlers/study.cpp
  void follow_caret();
  bool steer_inspector(const Action& action);
  void step_rewrite(bool forwards);
  void handle(StudyCommand command);
  void handle(DebugCommand command);
  void handle(const Select& action);
  void handle(const HoverOver& action);
  void handle(const SetStudyView& action);
  void handle(const PressRow& action);
  void handle(const StepRewrites& action);

  // handlers/passes.cpp
  void handle(const ChangePasses& action);
  void handle(const EditByHand& action);

  // handlers/mlir.cpp
  void follow_language();
  [[nodiscard]] std::optional<std::string> sample_arguments() const;
  void open_mlir(const std::string& program);
  void handle(const ChooseFunction& action);

  // handlers/lessons.cpp
  void turn_lesson(bool forwards);
  void handle(const OpenLesson& action);

  // handlers/screen.cpp
  void step_simulation();
  void handle(ViewCommand command);
  void handle(RunCommand command);
  void handle(const ShowStage& action);
  void handle(const FoldStage& action);
  void handle(const ResizeStage& action);
  void handle(const MoveDivider& action);
  void handle(const FollowSystemTheme& action);
  void handle(const ChooseView& action);
  void handle(const ToggleTreeRow& action);
  void handle(const SetSimulation& action);

  // handlers/dialogs.cpp
  bool steer_dialog(const Action& action);
  void handle(const ShowNotice& action);
  void handle(const ShowBanner& action);
  void handle(const ShowFailure& action);
  void handle(const OpenMenu& action);
  void handle(const Ask& action);
  void handle(const Choose& action);
  void handle(const Reply& action);

  Host host_;
  Workspace workspace_ = Workspace::blank();
  std::uint64_t opening_count_ = 0;
  std::vector<std::uint64_t> known_schema_revisions_;
  std::uint64_t known_input_revision_ = 0;
  std::uint64_t known_edit_revision_ = 0;
  Appearance appearance_;
  Session session_;
  Study study_;
  Player player_;
  std::optional<Chore> chore_;
  std::uint64_t change_count_ = 0;

  std::unique_ptr<Library> library_;
  /// Text is saved at once, and settings when they have stopped changing.
  std::optional<Player::Clock::time_point> save_due_;
  Library::Change last_change_ = Library::Change::Other;
  bool has_restored_ = false;
  /// These two wait until the library has had all its answers.
  std::optional<std::string> wanted_id_;
  bool wants_save_notice_ = false;
  /// The `opening_count` of a workspace whose link is still in the page's address.
  std::optional<std::uint64_t> link_opening_;
  /// The open menu, if it lists the library, and what it lists.
  std::optional<OpenMenu> listing_menu_;
  std::vector<Library::Entry> listed_entries_;
  bool is_closed_ = false;

  Pane focus_ = kSchemaPane;
  std::optional<Pane> focused_field_;
  std::array<Document, 3> fields_{Document(Language::Plain), Document(Language::Plain),
                                  Document(Language::Plain)};
  Document no_text_{Language::Plain};
  /// After Escape, Tab leaves an editor instead of indenting.
  bool escaped_ = false;
  std::pair<std::uint64_t, Motion> scroll_keys_{0, Motion::Down};

  std::optional<Pane> searched_pane_;
  bool matches_case_ = false;
  Finder finder_;
  std::optional<Completion> completion_;
  std::optional<Tip> tip_;
  TipValue tip_value_ = TipValue::Known;

  std::optional<OpenDialog> dialog_;
  std::optional<Anchor> last_anchor_;  ///< Where a menu that stays open comes back.
  std::optional<Banner> banner_;
  std::string notice_;
  std::vector<Request> requests_;
};

}  // namespace kumiko::ui
