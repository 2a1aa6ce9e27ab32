#include "core/inspect/sample.hpp"

namespace kumiko::inspect {

bool Sampler::advance(Budget& budget) {
  for (; offset_ < json_.size() && !budget.exhausted(); budget.spend(2)) take(json_[offset_++]);
  return offset_ == json_.size();
}

void Sampler::take(char c) {
  if (is_in_string_) {
    is_in_string_ = is_escaped_ || c != '"';
    is_escaped_ = !is_escaped_ && c == '\\';
  } else if (c == '"') {
    is_in_string_ = true;
  } else if (c == ' ' || c == '\n' || c == '\r' || c == '\t') {
    return;
  } else if (c == '[' || c == '{') {
    open_.push_back(c == '[' ? 1 : 0);
  } else if ((c == ']' || c == '}') && !open_.empty()) {
    if (skipping_in_ == open_.size()) skipping_in_ = 0;
    open_.pop_back();
  } else if (c == ',' && skipping_in_ == 0 && !open_.empty() && open_.back() > 0) {
    if (++open_.back() > length_) {
      skipping_in_ = open_.size();
      has_cut_ = true;
    }
  }
  if (skipping_in_ == 0) sample_ += c;
}

}  // namespace kumiko::inspect
