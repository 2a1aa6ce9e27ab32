#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/budget.hpp"

namespace kumiko::inspect {

/// Copies valid JSON, keeping only the first elements of each array. The text must outlive it.
class Sampler {
 public:
  Sampler(std::string_view json, std::size_t length) : json_(json), length_(length) {}

  /// True once the sample is complete.
  bool advance(Budget& budget);
  std::string& sample() { return sample_; }
  bool has_cut() const { return has_cut_; }

 private:
  void take(char c);

  std::string_view json_;
  std::size_t length_;
  std::size_t offset_ = 0;
  bool is_in_string_ = false;
  bool is_escaped_ = false;
  /// For each open array the elements so far, and 0 for each open object.
  std::vector<std::size_t> open_;
  std::size_t skipping_in_ = 0;  ///< The depth of the array whose rest is left out, or 0.
  std::string sample_;
  bool has_cut_ = false;
};

}  // namespace kumiko::inspect
