#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/driver/compilation.hpp"

namespace kumiko::emit {

/// The files of a folder that `kumiko golden verify` accepts, or the errors of the run.
struct GoldenFiles {
  /// Named from the case's folder: "schema.kumi", "expected/ast.txt".
  std::vector<SourceFile> files;
  Diagnostics diagnostics;
  SourceSet sources;

  bool ok() const { return diagnostics.empty(); }
};

/// Runs the schema, which must be `ok()`, to its end. `modules` are the schemas that it may import,
/// named by their paths: "rates/vat.kumi".
GoldenFiles golden_case(const std::shared_ptr<const driver::Compilation>& compilation,
                        const SourceFile& input, std::span<const SourceFile> modules = {});

}  // namespace kumiko::emit
