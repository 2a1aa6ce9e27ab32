#pragma once

#include "core/emit/emit.hpp"

/// One code generator writes both JavaScript and Ruby. Each language supplies only its syntax, as a
/// Dialect, and the outer structure of its file.
namespace kumiko::emit::script {

void write_javascript(const driver::Compilation& compilation, const lir::Module& module,
                      Code& code);
void write_type_declarations(const driver::Compilation& compilation, const lir::Module& module,
                             Code& code);
void write_ruby(const driver::Compilation& compilation, const lir::Module& module,
                const Options& options, Code& code);
std::optional<Diagnostic> check_ruby_module_name(std::string_view name);

}  // namespace kumiko::emit::script
