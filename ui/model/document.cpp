#include "ui/model/document.hpp"

#include <algorithm>

namespace kumiko::ui {

Styles Document::styles(std::size_t line, TextRange wanted) const {
  if (language_ == Language::Json) return highlight_json(buffer().line(line), wanted);
  if (language_ == Language::Listing) return highlight_listing(buffer().line(line), wanted);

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
