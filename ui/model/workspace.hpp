#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/base/source.hpp"
#include "ui/model/document.hpp"
#include "ui/model/pane.hpp"

namespace kumiko::ui {

/// A schema and its input as they came from an example or from files.
struct Origin {
  std::string schema;
  std::string input;
  std::string schema_name = "schema.kumi";
  std::string input_name = "input.json";
};

Origin example_origin(std::size_t index);

/// The two texts that a person writes.
class Workspace {
 public:
  explicit Workspace(const Origin& origin);

  /// `pane` is the schema or the input.
  [[nodiscard]] const Document& document(Pane pane) const;
  Document& document(Pane pane);
  [[nodiscard]] const std::string& name(Pane pane) const;
  [[nodiscard]] SourceFile source(Pane pane) const { return {name(pane), document(pane).text()}; }

  /// Replaces both texts as one step, which undo in either editor takes back.
  void open(const Origin& origin);
  void undo(Pane pane);
  void redo(Pane pane);

  /// Whether closing would lose anything, in the editors or behind their undo.
  [[nodiscard]] bool has_edits() const;
  /// The example whose schema the editor holds, if it holds one unchanged.
  [[nodiscard]] std::optional<std::size_t> example() const;

 private:
  /// The texts that one call of `open` brought in.
  struct Opening {
    Origin origin;
    std::size_t previous = 0;  ///< The opening that undo goes back to.
    bool covers_edits = false;
  };

  Document& other(Pane pane) { return pane == kSchemaPane ? input_ : schema_; }

  Document schema_{Language::Kumi};
  Document input_{Language::Json};
  /// An opening's place here is also the link on its two edits.
  std::vector<Opening> openings_;
  std::size_t current_ = 0;
};

}  // namespace kumiko::ui
