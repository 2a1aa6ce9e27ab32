#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "core/driver/compilation.hpp"

/// Writes LIR out as source code in other languages.
namespace kumiko::emit {

enum class Language : std::uint8_t { JavaScript, TypeDeclarations, Ruby, Mlir };

struct Target {
  Language language;
  std::string_view name;       ///< As `kumiko emit` takes it: "js".
  std::string_view title;      ///< For a column's header: "JavaScript".
  std::string_view extension;  ///< With its dot: ".mjs".
  std::string_view summary;
};

std::span<const Target> targets();
/// Null if there is none of that name.
const Target* find_target(std::string_view name);

struct Options {
  /// MLIR: the loops that the module marks as parallel become `scf.parallel`.
  bool parallel = false;
  /// MLIR: adds a `@main` that runs the schema on this document and prints the results.
  std::optional<SourceFile> input;
  /// Ruby: the module's name, such as `Shop::Prices`. By default it is made from the code.
  std::optional<std::string> module;
};

/// Why a Ruby module cannot have this name, if it cannot.
std::optional<Diagnostic> check_module_name(std::string_view name);

/// The code, or the reasons why there is none.
struct Code {
  /// A line's subject is the id of the op that it spells out.
  Listing listing;
  Diagnostics diagnostics;
  /// The compilation's files, and then the input if there is one.
  SourceSet sources;

  bool ok() const { return diagnostics.empty(); }
};

/// `module` is any verified LIR of the compilation, which must be `ok()`. The code means what the
/// module means, so a module that a broken pass has touched gives broken code.
Code generate(const Target& target, const driver::Compilation& compilation,
              const lir::Module& module, const Options& options = {});
/// Generates code from the final LIR, which no broken pass can have touched. Every export uses
/// this.
Code generate(const Target& target, const driver::Compilation& compilation,
              const Options& options = {});

}  // namespace kumiko::emit
