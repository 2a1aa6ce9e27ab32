#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "ui/model/workspace/appearance.hpp"
#include "ui/model/workspace/workspace.hpp"

// An action is one thing that a person can do. Panels and the keyboard make actions, and
// `Playground::apply` hands each to the controller that has a `handle` for its type.

namespace kumiko::ui {

/// These commands go to the pane that has the keyboard.
enum class TextCommand {
  BreakLine,
  ShiftBreakLine,
  Tab,
  BackTab,
  Escape,
  Undo,
  Redo,
  SelectAll,
  Copy,
  Cut,
  ToggleComment,
  Complete,
  Describe,
  GoToDefinition,
};
enum class FindCommand { Open, Close, Next, Previous, ToggleCase, Replace, ReplaceAll };
enum class ViewCommand { ToggleTheme, LargerText, SmallerText, FoldAll, UnfoldAll, DismissBanner };
enum class RunCommand { Stop, Resume, PlayOrPause, Step, Reset };
enum class FileCommand {
  New,
  Open,
  Save,
  SaveAs,
  Export,
  Share,
  RetryStorage,
  ExplainStorage,
  RequestClose,
  SaveAndClose,
  ConfirmClose,
};
enum class InputCommand { InferInputBlock, MakeSampleInput, RemoveLargeInput };

// Text. The first four go to the pane that has the keyboard.
struct TypeText {
  std::string text;
};
struct PasteText {
  std::string text;
};
struct MoveCaret {
  Motion motion;
  bool extend = false;
};
struct Erase {
  Motion motion;
};
struct Focus {
  Pane pane;
};
struct PointAt {
  Pane pane;
  std::size_t offset;
  SelectUnit unit = SelectUnit::Character;
};
struct ExtendTo {
  Pane pane;
  std::size_t offset;
};
/// Puts the caret at a problem and scrolls there.
struct GoTo {
  Pane pane;
  std::size_t offset;
};
struct SetText {
  Pane pane;
  std::string text;
};
/// Says how much text a pane has room for.
struct FitPane {
  Pane pane;
  Room room;
};
/// The pointer rests on this character of the schema in sight, or has left it.
struct Hover {
  std::optional<std::size_t> offset;
};
struct AcceptSuggestion {
  std::size_t index;
};

// Workspaces and files.
struct OpenExample {
  std::size_t index;
};
struct OpenRecent {
  std::string id;
};
struct DeleteRecent {
  std::string id;
  std::string title;
  bool is_confirmed = false;
};
struct OpenLink {
  std::string workspace;
};
struct OpenedFile {
  std::shared_ptr<const SourceFile> source;
  std::string path;
};
struct OpenFiles {
  std::vector<OpenedFile> files;
};
/// Storage has given the library an answer that it did not have at once.
struct StorageAnswered {};
/// The file at `path` holds the text that has this fingerprint.
struct FileSaved {
  Pane pane;
  std::string path;
  std::uint64_t fingerprint;
};
/// A file has changed on disk, or an import was found there.
struct ReloadFile {
  Pane pane;
  OpenedFile file;
};
/// It asks for a name, and is sent again to take it. The tab after the last is a new one.
struct NameSchema {
  std::size_t tab;
  bool takes_field = false;
  std::string suggested_name;
};
struct NameWorkspace {
  bool takes_field = false;
};
struct CloseSchema {
  std::size_t tab;
  bool is_confirmed = false;
};
/// Copies or saves a pane's text: for the results their JSON, or one sheet as CSV.
struct Export {
  Pane pane;
  bool is_file = false;
  std::optional<std::size_t> sheet;
};

// The screen.
struct ShowStage {
  std::size_t stage;
};
struct FoldStage {
  std::size_t stage;
};
struct ResizeStage {
  std::size_t stage;
  float width;
};
struct MoveDivider {
  Divider divider;
  float fraction;
};
struct FollowSystemTheme {
  Theme theme;
};
struct ChooseView {
  ViewChoice choice;
};
struct ToggleTreeRow {
  std::string path;
};
struct SetSimulation {
  Simulation simulation;
  bool returns_to_menu = false;
};

// Looking into the compiler.

enum class InspectorCommand { NextRewrite, PreviousRewrite, StopStepping, TogglePresenting };
enum class LessonCommand { NextStep, PreviousStep };
enum class DebugCommand { Step, Back, FinishIteration, FinishLoop, ToSelection, Restart };

struct Select {
  Subject subject;
};
/// The pointer is over a character of a pane, or a row of the inspector, or has left them.
struct HoverOver {
  Pane pane;
  std::optional<std::size_t> place;
  bool is_resting = false;
};
struct SetInspectorSettings {
  InspectorSettings view;
};
/// Opens or closes a row of the inspector, or lengthens a list.
struct PressRow {
  std::string key;
};
/// Shows a column after only the first rewrites of its pass.
struct StepRewrites {
  std::size_t column;
  std::size_t rewrites;
};
struct ChangePasses {
  PassPipeline pass_pipeline;
  std::optional<std::size_t> column_to_show;
  bool returns_to_menu = false;
};
/// Adds a column after this one, whose LIR is written by hand.
struct EditByHand {
  std::size_t column;
};
struct OpenLesson {
  LessonPlace place;
};
enum class ExportCommand { PassList, GoldenCase, Handout, RunnableMlir, OpenAsMlir };
/// Which function of an MLIR program is run.
struct ChooseFunction {
  std::string name;
};

// Messages and dialogs.
struct ShowNotice {
  std::string text;
};
struct ShowBanner {
  std::string text;
};
struct ShowFailure {
  std::string text;
};
enum class Menu {
  File,
  Examples,
  Commands,
  Storage,
  Schema,
  Input,
  Results,
  Views,
  Grid,
  PlotX,
  PlotY,
  Speed,
  Feeds,
  Sources,
  Passes,
  AddPass,
  Column,
  Look,
  Declarations,
  Lessons,
  Exports,
};
/// Where a menu hangs from. Without one, it stands in the middle of the screen.
struct Anchor {
  float x;
  float y;
};
struct OpenMenu {
  Menu menu;
  std::optional<Anchor> anchor;
  std::string field;  ///< The input to be fed, or the name of the column concerned.
};
struct Dialog;
struct Ask {
  std::shared_ptr<const Dialog> dialog;
};
/// One of the dialog's choices, or after those its buttons.
struct Choose {
  std::size_t index;
  bool removes = false;
};
/// Hands the text of a dialog's field back to the platform that asked.
struct Reply {
  std::function<void(const std::string&)> take;
};

using Action = std::variant<
    TextCommand, FindCommand, ViewCommand, RunCommand, FileCommand, TypeText, PasteText, MoveCaret,
    Erase, Focus, PointAt, ExtendTo, GoTo, SetText, FitPane, Hover, AcceptSuggestion, OpenExample,
    OpenRecent, DeleteRecent, OpenLink, OpenFiles, StorageAnswered, FileSaved, ReloadFile,
    NameSchema, NameWorkspace, CloseSchema, Export, ShowStage, FoldStage, ResizeStage, MoveDivider,
    FollowSystemTheme, ChooseView, ToggleTreeRow, SetSimulation, ShowNotice, ShowBanner,
    ShowFailure, OpenMenu, Ask, Choose, Reply, InspectorCommand, DebugCommand, Select, HoverOver,
    SetInspectorSettings, PressRow, StepRewrites, ChangePasses, EditByHand, OpenLesson,
    ExportCommand, ChooseFunction, InputCommand, LessonCommand>;
using Actions = std::vector<Action>;

}  // namespace kumiko::ui
