#pragma once

#include <functional>
#include <string>

namespace kumiko::testing {

/// A schema and its input.
struct Case {
  std::string schema;
  std::string json;
};

/// Cuts a failing case down until no declaration, operand, field or element can go. The schema must
/// parse, and the input be JSON. `still_fails` also gets schemas that do not compile.
Case shrink(Case failing, const std::function<bool(const Case&)>& still_fails);

}  // namespace kumiko::testing
