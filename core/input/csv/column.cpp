#include "core/input/csv/column.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/ascii.hpp"
#include "core/base/limits.hpp"
#include "core/base/quote.hpp"
#include "core/input/data_error.hpp"
#include "core/input/plain_number.hpp"

namespace kumiko::input {
namespace {

/// Digits as JSON has them, with a fraction or none. Returns how many places there are.
std::optional<std::size_t> places_of_plain_number(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  const auto whole =
      static_cast<std::size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
  if (whole == 0 || (whole > 1 && text[0] == '0')) return std::nullopt;
  if (whole == text.size()) return 0;
  const std::string_view fraction = text.substr(whole + 1);
  if (text[whole] != '.' || fraction.empty() || !std::ranges::all_of(fraction, is_digit))
    return std::nullopt;
  return fraction.size();
}

}  // namespace

Column::Column(const sema::Field& field, std::string place, const Conventions& conventions)
    : field_(&field), place_(std::move(place)) {
  if (is_of_dates() && conventions.date_order)
    convention_ = static_cast<std::size_t>(*conventions.date_order);
  if (!is_of_dates() && conventions.decimal_mark)
    convention_ = static_cast<std::size_t>(*conventions.decimal_mark);
}

void Column::write(const Cell& cell, std::string& json) {
  const std::string_view text = cell.text;
  const TypeKind type = field_->type.kind();
  if (text.empty() && (field_->may_be_absent() || type == TypeKind::Any)) {
    json += "null";
  } else if (type == TypeKind::String) {
    append_json_string(json, text);
  } else if (text.empty()) {
    refuse(cell, "is empty",
           fmt::format("fill it in, or give `{}` a `default:` or `optional: true`", field_->name));
  } else if (type == TypeKind::Boolean) {
    const std::optional<bool> value = spelled_boolean(text);
    if (!value) refuse(cell, "is no boolean", "write true, yes or 1, or else false, no or 0");
    json += *value ? "true" : "false";
  } else if (type == TypeKind::Any && (lower_case(text) == "true" || lower_case(text) == "false")) {
    json += lower_case(text);
  } else {
    write_by_convention(cell, json);
  }
}

bool Column::hand_on(std::string_view text, FieldId field, Sink& sink) const {
  if (text.empty() || field_->domain) return false;
  const TypeKind type = field_->type.kind();
  if (type == TypeKind::String || type == TypeKind::Date) {
    if (text.size() > limits::kStringBytes || (is_of_dates() && !parse_date(text))) return false;
    sink.string(field, text);
    return true;
  }
  const char* first = text.data();
  const char* end = first + text.size();
  std::uint64_t digits = 0;
  if (type == TypeKind::Integer && take_digits(first, digits) == end) {
    sink.integer(field, static_cast<std::int64_t>(digits));
    return true;
  }
  JsonNumber number;
  if (take_number(first, number) != end || !number.is_short ||
      (number.places > 0 && !is_known_to_have_points()))
    return false;
  if (type == TypeKind::Integer && number.places == 0) {
    sink.integer(field, *number.to_integer());
  } else if (type == TypeKind::Float) {
    sink.floating(field, number.to_float());
  } else if (type == TypeKind::Decimal && pack_decimal(number, digits)) {
    sink.decimal(field, decimal_of(digits));
  } else {
    return false;
  }
  return true;
}

void Column::write_by_convention(const Cell& cell, std::string& json) {
  const std::string_view text = cell.text;
  // Most cells are already as JSON has them, and tell nothing new.
  if (is_of_dates() && parse_date(text)) {
    json.append("\"").append(text) += '"';
    return;
  }
  if (const auto places = is_of_dates() ? std::nullopt : places_of_plain_number(text);
      places && (*places == 0 || is_known_to_have_points())) {
    json += text;
    return;
  }

  const std::array readings{read(text, 0), read(text, 1)};
  const std::size_t used = convention_.value_or(readings[0] ? 0 : 1);
  const std::optional<std::string>& value = readings[used];
  if (!value && field_->type.is(TypeKind::Any)) return append_json_string(json, text);
  if (!value) refuse_unreadable(cell);
  if (field_->type.is(TypeKind::Integer) && value->find('e') != std::string::npos)
    refuse(cell, "has an exponent, so a spreadsheet may have dropped its last digits",
           "format the column as whole numbers, and save it again");
  json += *value;
  if (convention_ || readings[0] == readings[1]) return;
  const bool has_point = text.find('.') != std::string_view::npos;
  std::optional<Sample>& sample = !readings[1 - used] ? only_[used]
                                  : has_point         ? open_with_point_
                                                      : open_;
  if (!sample) sample = {std::string(text), cell.span()};
}

std::optional<std::string> Column::read(std::string_view text, std::size_t convention) const {
  if (is_of_dates()) {
    const std::optional<CalendarDate> date = spelled_date(text, static_cast<DateOrder>(convention));
    return date ? std::optional(json_quoted(date_text(*date))) : std::nullopt;
  }
  if (field_->type.is(TypeKind::Any) && is_code(text)) return std::nullopt;
  return spelled_number(text, static_cast<DecimalMark>(convention));
}

void Column::merge(const Column& later) {
  for (std::size_t i = 0; i < only_.size(); ++i)
    if (!only_[i]) only_[i] = later.only_[i];
  if (!open_) open_ = later.open_;
  if (!open_with_point_) open_with_point_ = later.open_with_point_;
}

bool Column::settle(bool point_may_group) {
  if (convention_) return false;
  if (const auto& [first, second] = only_; first && second) {
    Diagnostic mixed{.code = "mixed-spelling",
                     .message = fmt::format("`{}` in {} has {}", second->text, place_,
                                            is_of_dates() ? "the month first" : "a decimal comma"),
                     .span = second->span,
                     .hint = "spell the whole column in one way"};
    mixed.note(first->span, fmt::format("but `{}` has {}", first->text,
                                        is_of_dates() ? "the day first" : "a decimal point"));
    throw DataError(mixed);
  }
  if (!only_[0] && !only_[1]) {
    if (open_) refuse_open(*open_);
    // A date with points has the day first wherever it is written.
    if (open_with_point_ && point_may_group && !is_of_dates()) refuse_open(*open_with_point_);
  }
  convention_ = only_[1] ? 1 : 0;
  return only_[1] && (open_ || open_with_point_);
}

void Column::refuse(const Cell& cell, std::string_view problem, std::string hint) const {
  const std::string_view text = cell.text;
  const std::string shown = text.empty() ? "a cell" : fmt::format("`{}`", shortened(text));
  throw DataError({.code = "wrong-input-type",
                   .message = fmt::format("{} in {} {}", shown, place_, problem),
                   .span = cell.span(),
                   .hint = std::move(hint)});
}

void Column::refuse_unreadable(const Cell& cell) const {
  const std::string_view text = cell.text;
  if (convention_ && read(text, 1 - *convention_))
    refuse(cell,
           fmt::format("does not fit the {} that was given",
                       is_of_dates() ? "date order" : "decimal mark"),
           "");
  if (!is_of_dates())
    refuse(cell, "is no number", "a number has no unit, currency, percent sign or brackets");
  refuse(cell, "is no date",
         text.find(':') != std::string_view::npos
             ? "to drop the time, declare a string and call `to_date`"
             : "write a day that exists, with all of its year, as in 2025-12-31 or 31.12.2025");
}

void Column::refuse_open(const Sample& cell) const {
  const auto reading = [&](std::size_t convention) {
    std::string json = read(cell.text, convention).value_or("");
    std::erase(json, '"');
    return json;
  };
  throw DataError(
      {.code = is_of_dates() ? "ambiguous-date" : "ambiguous-number",
       .message = fmt::format("`{}` in {} may be {} or {}, and nothing tells which", cell.text,
                              place_, reading(0), reading(1)),
       .span = cell.span,
       .hint = is_of_dates() ? "say which comes first: `--date-order dmy` or `--date-order mdy`"
                             : "name the decimal mark: `--decimal-mark .` or `--decimal-mark ,`"});
}

std::string value_as_json(std::string_view text, FileId file, const sema::Field& field,
                          const Conventions& conventions) {
  const Cell cell{.text = text, .whole = {file, 0, static_cast<std::uint32_t>(text.size())}};
  Column column(field, fmt::format("the field `{}`", field.name), conventions);
  std::string json;
  column.write(cell, json);
  column.settle(false);
  return json;
}

}  // namespace kumiko::input
