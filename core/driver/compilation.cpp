#include "core/driver/compilation.hpp"

#include "core/sema/analysis.hpp"
#include "core/sema/tree_printer.hpp"
#include "core/syntax/ast_printer.hpp"

namespace kumiko::driver {

struct Compilation::State {
  SourceSet sources;
  Diagnostics diagnostics;
  sema::Analysis analysis;
  std::vector<std::optional<Listing>> listings{stages().size()};
};

Compilation::Compilation(SourceFile schema, const ModuleLoader& loader)
    : state_(std::make_unique<State>()) {
  const FileId file = state_->sources.add(std::move(schema));
  state_->analysis = sema::analyse(file, state_->sources, loader, state_->diagnostics);
}

Compilation::~Compilation() = default;

const Diagnostics& Compilation::diagnostics() const { return state_->diagnostics; }
const SourceSet& Compilation::sources() const { return state_->sources; }

const snast::Schema& Compilation::schema() const {
  if (!ok()) throw InternalError("a schema with errors has no stages");
  return state_->analysis.snast;
}

const Listing& Compilation::listing(std::size_t stage) const {
  const snast::Schema& checked = schema();
  std::optional<Listing>& listing = state_->listings.at(stage);
  if (listing) return *listing;
  switch (stages()[stage].kind) {
    case StageKind::Ast: return listing.emplace(ast::print(state_->analysis.ast));
    case StageKind::InputPlan: return listing.emplace(ast::print_input_plan(state_->analysis.ast));
    case StageKind::Nast: return listing.emplace(sema::print(state_->analysis.nast));
    default: return listing.emplace(sema::print(checked));
  }
}

std::shared_ptr<const Compilation> compile(SourceFile schema, const ModuleLoader& loader) {
  return std::make_shared<const Compilation>(std::move(schema), loader);
}

}  // namespace kumiko::driver
