#pragma once

#include "core/emit/emit.hpp"

/// JavaScript and Ruby share all but their words, which a Dialect holds, and the frame of the file.
namespace kumiko::emit::script {

void write_javascript(const driver::Compilation& compilation, const lir::Module& module,
                      Code& code);
void write_type_declarations(const driver::Compilation& compilation, const lir::Module& module,
                             Code& code);
void write_ruby(const driver::Compilation& compilation, const lir::Module& module,
                const Options& options, Code& code);
std::optional<Diagnostic> check_ruby_module_name(std::string_view name);

}  // namespace kumiko::emit::script
