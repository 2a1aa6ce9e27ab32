#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/budget.hpp"
#include "core/input/reader.hpp"
#include "core/input/value_builder.hpp"

namespace kumiko::inspect {

/// A sampler makes a smaller input, which has only the first elements of each array, and only the
/// fields that the schema reads. Its arguments must outlive it.
class Sampler final : private input::Sink {
 public:
  Sampler(const sema::Inputs& inputs, std::string_view json, std::size_t length)
      : length_(length), builder_(inputs), reader_(inputs, json, FileId{0}, *this) {}

  /// True once the sample is complete.
  bool advance(Budget& budget) { return reader_.advance(budget); }
  /// The sample as JSON. It is empty if the input is not valid.
  std::string sample() const;
  bool has_cut() const { return has_cut_; }

 private:
  using FieldId = sema::FieldId;

  void null(FieldId field, const Span& span) override;
  void integer(FieldId field, std::int64_t value) override;
  void floating(FieldId field, double value) override;
  void decimal(FieldId field, const Decimal& value) override;
  void string(FieldId field, std::string_view value) override;
  void boolean(FieldId field, bool value) override;
  void open(FieldId field, bool is_array) override;
  void undeclared_key(std::string_view key) override;
  void close(FieldId field, std::size_t size) override;

  /// Counts the next value, and says whether it belongs in the sample.
  bool keeps_next();

  struct Container {
    bool is_array = false;
    std::size_t size = 0;
  };

  std::size_t length_;
  std::vector<Container> open_;
  std::size_t skipped_depth_ = 0;  ///< How many of the open containers are being left out.
  bool has_cut_ = false;
  input::ValueBuilder builder_;
  input::Reader reader_;
};

}  // namespace kumiko::inspect
