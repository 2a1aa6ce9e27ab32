// Help that comes from knowing the language: completion, tips, definitions and the input block.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "ui/model/language/input_block.hpp"
#include "ui/model/language/sample_input.hpp"
#include "ui/model/playground.hpp"
#include "ui/model/results/value_display.hpp"
#include "ui/model/text/indentation.hpp"

namespace kumiko::ui {
namespace {

constexpr std::size_t kTipValueRoom = 120;

/// A sentence about some fields, with a space after it.
std::string remark_on(std::string_view start, std::span<const std::string> paths) {
  constexpr std::size_t kMostNamed = 4;
  if (paths.empty()) return "";
  const std::span named = paths.first(std::min(paths.size(), kMostNamed));
  return fmt::format("{} `{}`{}. ", start, fmt::join(named, "`, `"),
                     named.size() < paths.size() ? " and more" : "");
}

}  // namespace

void Playground::suggest(bool is_wanted) {
  completion_.reset();
  if (document(keyboard_pane()).language() != Language::Kumi) return;
  const Document& schema = document(focus_);
  Completion found = complete(schema.outline(), schema.selection().caret, is_wanted);
  if (!found.suggestions.empty()) completion_ = std::move(found);
  if (!completion_ && is_wanted) notice_ = "Nothing to suggest here";
}

/// Gives whether the list took the action. Any other action closes it.
bool Playground::steer_completion(const Action& action) {
  if (!completion_ || std::holds_alternative<AcceptSuggestion>(action)) return false;
  const auto* move = std::get_if<MoveCaret>(&action);
  if (move != nullptr && !move->extend &&
      (move->motion == Motion::Up || move->motion == Motion::Down)) {
    const std::size_t count = completion_->suggestions.size();
    completion_->chosen =
        (completion_->chosen + (move->motion == Motion::Down ? 1 : count - 1)) % count;
    completion_->is_wanted = true;
    return true;
  }
  const auto* held = std::get_if<TextCommand>(&action);
  const std::optional<TextCommand> command = held != nullptr ? std::optional(*held) : std::nullopt;
  if (command == TextCommand::Tab ||
      (command == TextCommand::BreakLine && completion_->is_wanted)) {
    handle(AcceptSuggestion{completion_->chosen});
    return true;
  }
  completion_.reset();
  return command == TextCommand::Escape;
}

void Playground::handle(const AcceptSuggestion& action) {
  if (!completion_) return;
  const std::string text = completion_->suggestions.at(action.index).text;
  editor(focus_).replace(completion_->word, text);
  completion_.reset();
  if (text.ends_with('.') || text.ends_with("(:")) suggest(false);
}

std::optional<Symbol> Playground::symbol_at_caret() const {
  if (document(focus_).language() != Language::Kumi) return std::nullopt;
  const Document& schema = document(focus_);
  const std::size_t caret = schema.selection().range().begin;
  const std::optional<Symbol> after = schema.outline().symbol_at(caret);
  return after || caret == 0 ? after : schema.outline().symbol_at(caret - 1);
}

void Playground::handle(const Hover& action) {
  tip_.reset();
  if (!action.offset || completion_ || dialog_) return;
  if (document(shown_schema()).language() == Language::Kumi)
    describe(document(shown_schema()).outline().symbol_at(*action.offset));
  for (const Problem& problem : session_.problems()) {
    const std::optional<Place>& place = problem.cause.place;
    if (!place || place->pane != shown_schema() || *action.offset < place->range.begin ||
        *action.offset >= place->range.end)
      continue;
    tip_ = {.range = place->range, .lines = {problem.cause.message, problem.hint}};
    return;
  }
}

void Playground::describe(const std::optional<Symbol>& symbol) {
  if (!symbol) return;
  const std::optional<std::size_t> tab = symbol->kind == Symbol::Kind::Import
                                             ? workspace_.find_import(symbol->module)
                                             : settings().shown_schema;
  const auto checked = tab ? session_.checked(workspace_, *tab) : nullptr;
  tip_ =
      tip_for(*symbol, document(shown_schema()).outline(), checked ? &checked->schema() : nullptr);
  // An imported schema has other values at each call.
  if (tab != 0) tip_->request.reset();
  tip_value_ = TipValue::Wanted;
}

bool Playground::tip_needs_work() const {
  return tip_ && tip_->request && tip_value_ != TipValue::Known &&
         session_.finished_run() != nullptr;
}

void Playground::work_on_tip() {
  driver::LiveRun& run = *session_.finished_run();
  if (std::exchange(tip_value_, TipValue::Begun) == TipValue::Wanted) run.inspect(*tip_->request);
  if (!run.advance_inspection(Budget(kWorkPerStep))) return;
  tip_value_ = TipValue::Known;
  const auto found = run.inspected();
  tip_->value = found ? preview(found->results.front(), 0, 0, kTipValueRoom) : "";
}

void Playground::go_to_definition() {
  const std::optional<Symbol> symbol = symbol_at_caret();
  if (!symbol || symbol->kind == Symbol::Kind::Function || symbol->kind == Symbol::Kind::Option)
    return describe(symbol);
  std::optional<TextRange> target = symbol->definition;
  if (!symbol->module.empty()) {
    const std::optional<std::size_t> tab = workspace_.find_import(symbol->module);
    if (!tab) {
      handle(NameSchema{workspace_.schemas.size()});
      return editor(kDialogField).reset(symbol->module);
    }
    handle(Focus{Pane::of_schema(*tab)});
    const ast::Declaration* found = document(focus_).outline().declaration(symbol->name);
    target = found != nullptr ? std::optional(range_of(found->name.span)) : std::nullopt;
  }
  if (target) editor(focus_).select({target->begin, target->end});
}

void Playground::infer_input_block() {
  const std::shared_ptr<const SourceFile> json = workspace_.input_source();
  if (!json || recipe().is_mlir()) return;
  banner_.reset();
  const auto inference = std::make_shared<Inference>(json);
  start({"Inferring…", [inference, json](Playground& model, Budget& budget, double& progress) {
           const bool is_done = inference->advance(budget);
           progress = inference->progress();
           if (!is_done) return false;
           if (const std::optional<Diagnostic>& error = inference->error()) {
             const LineColumn place = locate(json->text, error->span.begin);
             model.handle(ShowFailure{fmt::format("Nothing was inferred. {}:{}:{}: {}", json->name,
                                                  place.line, place.column, error->message)});
           } else {
             model.write_input_block(inference->root());
           }
           return true;
         }});
}

void Playground::write_input_block(const Sightings& document) {
  Document& schema = editor(kSchemaPane);
  const std::optional<TextRange> old_block = schema.outline().input_block();
  const bool is_empty = schema.outline().tokens().size() == 1;
  if (!old_block && !is_empty)
    return handle(ShowFailure{"The schema needs an `input do ... end` block to be filled in."});
  const TextBuffer& buffer = schema.buffer();
  const std::optional<UpdatedBlock> block =
      old_block ? update_input_block(buffer.slice(*old_block),
                                     indentation_of(buffer.line(buffer.line_at(old_block->begin))),
                                     document)
                : update_input_block("input do\n  end", kIndentUnit, document);
  if (!block)
    return handle(ShowFailure{"Mend the input block's syntax first, so that it can be kept."});
  if (old_block && block->text == buffer.slice(*old_block)) {
    notice_ = "The input block is unchanged";
  } else {
    if (workspace_.schemas.front().is_changed() && !schema.outline().schema().inputs.empty())
      keep_copy();
    schema.replace(old_block.value_or(TextRange{buffer.size(), buffer.size()}),
                   old_block ? block->text : "schema do\n  " + block->text + "\n\nend\n");
    handle(GoTo{kSchemaPane, std::min(schema.selection().caret + 1, buffer.size())});
    text_changed(true);
  }
  const std::string remarks = remark_on("The input lacks", block->absent) +
                              remark_on("The input does not fit", block->unfit);
  if (!remarks.empty()) handle(ShowBanner{remarks + "What you wrote there is kept."});
}

void Playground::make_sample_input() {
  const ast::Schema& schema = document(kSchemaPane).outline().schema();
  if (!recipe().is_mlir() && !schema.is_complete)
    return handle(
        ShowFailure{"Mend the schema's syntax first; the sample follows its input block."});
  const std::optional<std::string> sample =
      recipe().is_mlir() ? sample_arguments() : sample_input(schema.inputs);
  if (!sample)
    return handle(
        ShowFailure{"Arguments are made for a valid function whose arrays are not huge."});
  if (workspace_.input_is_only_copy()) keep_copy();
  // Saving must not put the sample in the place of real data.
  if (!std::exchange(workspace_.input.path, "").empty()) workspace_.input.name = "sample.json";
  handle(SetText{kInputPane, *sample});
  handle(Focus{kInputPane});
}

}  // namespace kumiko::ui
