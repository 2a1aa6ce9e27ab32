#pragma once

#include <string>
#include <vector>

#include "core/base/diagnostic.hpp"
#include "core/base/source.hpp"

namespace kumiko::driver {

struct Output {
  std::string name;
  std::string json;  ///< Compact.
};

/// How a run ended: with every output, or with errors and none.
struct Results {
  std::vector<Output> outputs;
  /// A data error points into the input; a run error points into a schema.
  Diagnostics diagnostics;
  /// The compilation's files, and then the input.
  SourceSet sources;
  FileId input_file;

  bool ok() const { return diagnostics.empty(); }
  /// The outputs as the one object that `kumiko run` prints.
  std::string json() const;
};

Diagnostic out_of_memory(FileId input_file);

}  // namespace kumiko::driver
