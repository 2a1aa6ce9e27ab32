#pragma once

#include "core/base/diagnostic.hpp"
#include "core/base/source.hpp"
#include "core/sema/module_loader.hpp"
#include "core/sema/trees/nast.hpp"
#include "core/sema/trees/snast.hpp"
#include "core/syntax/ast.hpp"

namespace kumiko::sema {

/// The three trees of one schema. They are complete only if nothing was reported.
struct Analysis {
  ast::Schema ast;
  nast::Schema nast;
  snast::Schema snast;
};

/// The whole front end: parses and checks the schema `file`, and those that it imports, which are
/// added to `sources`.
Analysis analyse(FileId file, SourceSet& sources, const ModuleLoader& loader,
                 Diagnostics& diagnostics);

}  // namespace kumiko::sema
