#pragma once

#include <exception>
#include <utility>

#include "core/base/diagnostic.hpp"

namespace kumiko::input {

/// Interrupts reading at a mistake. It never leaves the reader, which reports its diagnostic.
class DataError : public std::exception {
 public:
  explicit DataError(Diagnostic diagnostic) : diagnostic_(std::move(diagnostic)) {}

  const Diagnostic& diagnostic() const { return diagnostic_; }
  const char* what() const noexcept override { return diagnostic_.message.c_str(); }

 private:
  Diagnostic diagnostic_;
};

}  // namespace kumiko::input
