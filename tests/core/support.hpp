#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "core/driver/compilation.hpp"
#include "core/driver/live_run.hpp"
#include "core/driver/results.hpp"

namespace kumiko::testing {

/// Schemas to import, by path.
using Modules = std::map<std::string, std::string>;

/// A schema whose inputs are on line 1, and whose declarations start on line 2.
std::string schema(std::string_view inputs, std::string_view declarations);
std::shared_ptr<const driver::Compilation> compile(const std::string& text,
                                                   const Modules& modules = {});

/// The results as JSON, or "error: " and the first message.
std::string outcome(const driver::Results& results);
/// Finishes the run first.
std::string outcome(driver::LiveRun& live);
/// Two evaluators may meet different failures first, so only the fact of failing is compared.
std::string values_or_failure(const std::string& outcome);

/// A number from the environment, for longer runs.
std::uint32_t setting(const char* name, std::uint32_t usual);

/// The outcome of the columnar evaluator. A live run must match it. Every LIR stage must give the
/// same values, or fail too, and must survive printing and parsing; if one does not, this says so
/// instead.
std::string run(const std::string& text, const std::string& json, const Modules& modules = {});

/// Each error as "LINE:COLUMN: message [hint]", one a line.
std::string errors(const std::string& text, const Modules& modules = {});
std::string errors(const Diagnostics& diagnostics, const SourceSet& sources);

std::string dump(const std::string& text, std::string_view stage, const Modules& modules = {});
std::string repeat(std::string_view piece, int times);
std::size_t occurrences(std::string_view text, std::string_view piece);

}  // namespace kumiko::testing
