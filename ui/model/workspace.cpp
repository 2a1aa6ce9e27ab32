#include "ui/model/workspace.hpp"

#include "ui/model/examples.hpp"

namespace kumiko::ui {
namespace {

EditLink link_of(const Edit* edit) { return edit == nullptr ? 0 : edit->link; }

}  // namespace

Origin example_origin(std::size_t index) {
  const Example& example = examples()[index];
  return {.schema = std::string(example.schema), .input = std::string(example.input)};
}

Workspace::Workspace(const Origin& origin) {
  schema_.reset(origin.schema);
  input_.reset(origin.input);
  openings_.push_back({{schema_.text(), input_.text(), origin.schema_name, origin.input_name}});
}

const Document& Workspace::document(Pane pane) const {
  return pane == kSchemaPane ? schema_ : input_;
}

Document& Workspace::document(Pane pane) { return pane == kSchemaPane ? schema_ : input_; }

const std::string& Workspace::name(Pane pane) const {
  const Origin& origin = openings_[current_].origin;
  return pane == kSchemaPane ? origin.schema_name : origin.input_name;
}

void Workspace::open(const Origin& origin) {
  const bool covers_edits = has_edits();
  const auto link = static_cast<EditLink>(openings_.size());
  schema_.replace_all(origin.schema, link);
  input_.replace_all(origin.input, link);
  openings_.push_back({{schema_.text(), input_.text(), origin.schema_name, origin.input_name},
                       current_,
                       covers_edits});
  current_ = link;
}

void Workspace::undo(Pane pane) {
  const EditLink link = link_of(document(pane).history().next_undo());
  document(pane).undo();
  if (link == 0) return;
  // If the other text has been edited since, it stays, and its own undo still leads back.
  if (link_of(other(pane).history().next_undo()) != link) return;
  other(pane).undo();
  current_ = openings_[link].previous;
}

void Workspace::redo(Pane pane) {
  const EditLink link = link_of(document(pane).history().next_redo());
  document(pane).redo();
  if (link == 0) return;
  if (link_of(other(pane).history().next_redo()) == link) other(pane).redo();
  current_ = link;
}

bool Workspace::has_edits() const {
  const Opening& opening = openings_[current_];
  return opening.covers_edits || schema_.text() != opening.origin.schema ||
         input_.text() != opening.origin.input;
}

std::optional<std::size_t> Workspace::example() const {
  for (std::size_t index = 0; index < examples().size(); ++index) {
    if (examples()[index].schema == schema_.text()) return index;
  }
  return std::nullopt;
}

}  // namespace kumiko::ui
