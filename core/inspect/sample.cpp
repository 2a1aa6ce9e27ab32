#include "core/inspect/sample.hpp"

#include <algorithm>

#include "core/kernels/value_text.hpp"

namespace kumiko::inspect {

std::string Sampler::sample() const {
  std::string json;
  if (!reader_.error()) append_json(json, builder_.latest());
  return json;
}

bool Sampler::keeps_next() {
  if (skipped_depth_ > 0) return false;
  return open_.empty() || !open_.back().is_array || ++open_.back().size <= length_;
}

void Sampler::null(FieldId field, const Span& span) {
  if (keeps_next()) builder_.null(field, span);
}

void Sampler::integer(FieldId field, std::int64_t value) {
  if (keeps_next()) builder_.integer(field, value);
}

void Sampler::floating(FieldId field, double value) {
  if (keeps_next()) builder_.floating(field, value);
}

void Sampler::decimal(FieldId field, const Decimal& value) {
  if (keeps_next()) builder_.decimal(field, value);
}

void Sampler::string(FieldId field, std::string_view value) {
  if (keeps_next()) builder_.string(field, value);
}

void Sampler::boolean(FieldId field, bool value) {
  if (keeps_next()) builder_.boolean(field, value);
}

void Sampler::open(FieldId field, bool is_array) {
  if (keeps_next()) {
    open_.push_back({.is_array = is_array});
    builder_.open(field, is_array);
  } else {
    ++skipped_depth_;
  }
}

void Sampler::undeclared_key(std::string_view key) {
  if (skipped_depth_ == 0) builder_.undeclared_key(key);
}

void Sampler::close(FieldId field, std::size_t size) {
  if (skipped_depth_ > 0) {
    --skipped_depth_;
    return;
  }
  has_cut_ = has_cut_ || (open_.back().is_array && size > length_);
  open_.pop_back();
  builder_.close(field, std::min(size, length_));
}

}  // namespace kumiko::inspect
