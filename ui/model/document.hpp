#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "ui/model/highlight.hpp"
#include "ui/model/text/editor.hpp"

namespace kumiko::ui {

enum class Language { Kumi, Json, Listing };

/// An editor that knows its language, and so its colours.
class Document : public Editor {
 public:
  explicit Document(Language language) : language_(language) {}

  /// The styles that touch the `wanted` part of a line. Offsets count from the start of the line.
  [[nodiscard]] Styles styles(std::size_t line, TextRange wanted) const;

 private:
  [[nodiscard]] const Styles& schema_styles() const;

  Language language_;
  // A Kumi string may span lines, so a schema is styled as a whole, once for each revision.
  mutable Styles schema_styles_;
  mutable std::optional<std::uint64_t> styled_revision_;
};

}  // namespace kumiko::ui
