#include "ui/model/results/csv.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/limits.hpp"
#include "core/engine/storage/limit_error.hpp"
#include "core/kernels/value_text.hpp"

namespace kumiko::ui {
namespace {

bool starts_with_formula_sign(std::string_view text) {
  // Some spreadsheets take the full-width signs too.
  constexpr auto kSigns =
      std::to_array<std::string_view>({"=", "+", "-", "@", "＝", "＋", "－", "＠"});
  return std::ranges::any_of(kSigns, [&](std::string_view sign) { return text.starts_with(sign); });
}

/// A spreadsheet may skip these before it looks for a formula.
bool may_be_skipped(char c) { return static_cast<unsigned char>(c) <= ' ' || c == '"'; }

bool looks_like_formula(std::string_view text) {
  if (text.starts_with('\t') || text.starts_with('\r') || text.starts_with('\n')) return true;
  while (!text.empty() && may_be_skipped(text.front())) text.remove_prefix(1);
  return starts_with_formula_sign(text);
}

/// A spreadsheet that is set to another separator, as in most of Europe, does not see our quotes at
/// the start of a cell. It starts a new cell at each of these characters, even inside the text.
bool may_end_cell(char c) { return std::string_view(";|\t\r\n").find(c) != std::string_view::npos; }

std::string text_cell(std::string_view text) {
  std::string cell = looks_like_formula(text) ? "\"'" : "\"";
  bool may_start_cell = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (may_start_cell && starts_with_formula_sign(text.substr(at))) cell += '\'';
    may_start_cell = may_end_cell(c) || (may_start_cell && may_be_skipped(c));
    cell.append(c == '"' ? 2 : 1, c);
  }
  return cell + '"';
}

}  // namespace

std::string csv_cell(const Value& value) {
  if (value.is(ValueKind::Null)) return "";
  if (value.is(ValueKind::String)) return text_cell(value.as_string());
  if (value.is(ValueKind::Float) && !std::isfinite(value.as_float()))
    return text_cell(literal_text(value));
  if (value.depth() == 0) return literal_text(value);
  std::string json;
  append_json(json, value);
  return text_cell(json);
}

CsvWriter::CsvWriter(std::shared_ptr<const engine::Snapshot> snapshot, Sheet sheet)
    : snapshot_(std::move(snapshot)), sheet_(std::move(sheet)) {
  for (const std::string& axis : sheet_.axes) text_ += text_cell(axis) + ',';
  for (const engine::Part* column : sheet_.columns) text_ += text_cell(column->name) + ',';
  end_line();
}

bool CsvWriter::advance(Budget& budget) {
  constexpr std::int64_t kUnitsPerByte = 24;
  for (; row_ < sheet_.shape->size(); ++row_) {
    if (budget.exhausted()) return false;
    const std::size_t before = text_.size();
    for (const std::size_t index : sheet_.shape->indexes(row_))
      text_ += std::to_string(index) + ',';
    for (const engine::Part* column : sheet_.columns) text_ += csv_cell(column->at(row_)) + ',';
    end_line();
    if (text_.size() > limits::kResultBytes)
      throw engine::LimitError("the table is too long to write");
    budget.spend(kUnitsPerByte * static_cast<std::int64_t>(text_.size() - before));
  }
  return true;
}

double CsvWriter::progress() const {
  return static_cast<double>(row_) / static_cast<double>(sheet_.shape->size() + 1);
}

void CsvWriter::end_line() {
  text_.back() = '\r';
  text_ += '\n';
}

}  // namespace kumiko::ui
