#pragma once

#include <stdexcept>

namespace kumiko::engine {

/// Thrown from deep inside a loop when a limit is passed. The evaluator catches it, and says which
/// declaration it was working on.
class LimitError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace kumiko::engine
