#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/columnar/lowering.hpp"
#include "ui/model/language/outline.hpp"

namespace kumiko::ui {

/// What is said about the name under the pointer. Code stands between backticks.
struct Tip {
  TextRange range;
  std::string title;
  std::vector<std::string> lines;
  /// How to work out its present value, and then the start of that value.
  std::optional<columnar::Request> request;
  std::string value;
};

std::string_view keyword_of(ast::DeclarationKind kind);

/// `checked` is the same schema once it has compiled, or for an import the schema it comes from.
Tip tip_for(const Symbol& symbol, const Outline& outline, const snast::Schema* checked);

}  // namespace kumiko::ui
