#include "ui/model/language/document.hpp"

#include <algorithm>
#include <utility>

namespace kumiko::ui {

Styles Document::styles(std::size_t line, TextRange wanted) const {
  if (language_ == Language::Plain) return {};
  if (language_ == Language::Json) return highlight_json(buffer().line(line), wanted);
  if (language_ == Language::Listing) return highlight_listing(buffer().line(line), wanted);
  if (language_ != Language::Kumi) return highlight_code(buffer().line(line), wanted, language_);

  const std::size_t start = buffer().line_range(line).begin;
  const Styles& all = schema_styles();
  auto styled = std::partition_point(all.begin(), all.end(), [&](const StyledRange& each) {
    return each.range.end <= start + wanted.begin;
  });
  Styles styles;
  for (; styled != all.end() && styled->range.begin < start + wanted.end; ++styled) {
    styles.push_back(
        {{std::max(styled->range.begin, start) - start, styled->range.end - start}, styled->style});
  }
  return styles;
}

const Outline& Document::outline() const {
  if (!outline_ || outlined_revision_ != buffer().revision()) {
    outline_ = std::make_shared<const Outline>(text());
    outlined_revision_ = buffer().revision();
  }
  return *outline_;
}

const std::optional<BracketPair>& Document::brackets_at_caret() const {
  const std::pair place(buffer().revision(), selection().caret);
  if (std::exchange(bracketed_place_, place) != place) {
    brackets_.reset();
    if (language_ == Language::Kumi) brackets_ = brackets_at(outline(), place.second);
    if (language_ == Language::Json) brackets_ = json_brackets_at(text(), place.second);
  }
  return brackets_;
}

const Styles& Document::schema_styles() const {
  if (styled_revision_ != buffer().revision()) {
    // In this order, a fault in the lexer is met once and leaves plain text.
    styled_revision_ = buffer().revision();
    schema_styles_.clear();
    schema_styles_ = highlight_schema(text());
  }
  return schema_styles_;
}

}  // namespace kumiko::ui
