#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "ui/model/editor/editor.hpp"
#include "ui/model/language/brackets.hpp"
#include "ui/model/language/highlight.hpp"

namespace kumiko::ui {

/// A document is an editor that knows its language, and so its colours.
class Document : public Editor {
 public:
  explicit Document(Language language) : language_(language) {}

  [[nodiscard]] Language language() const { return language_; }
  void set_language(Language language) { language_ = language; }

  /// The styles that touch the `wanted` part of a line. Offsets count from the start of the line.
  [[nodiscard]] Styles styles(std::size_t line, TextRange wanted) const;
  /// For a schema.
  [[nodiscard]] const Outline& outline() const;
  [[nodiscard]] const std::optional<BracketPair>& brackets_at_caret() const;

 private:
  [[nodiscard]] const Styles& schema_styles() const;

  Language language_;
  // A Kumi string may span lines, so a schema is styled as a whole, once for each revision.
  mutable Styles schema_styles_;
  mutable std::optional<std::uint64_t> styled_revision_;
  mutable std::shared_ptr<const Outline> outline_;
  mutable std::uint64_t outlined_revision_ = 0;
  mutable std::optional<BracketPair> brackets_;
  mutable std::pair<std::uint64_t, std::size_t> bracketed_place_;
};

}  // namespace kumiko::ui
