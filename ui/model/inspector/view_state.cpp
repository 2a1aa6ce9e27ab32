#include "ui/model/inspector/view_state.hpp"

#include "core/mlir/workbench.hpp"
#include "ui/model/inspector/mlir_inspector.hpp"

namespace kumiko::ui {

const SourceSet* ViewState::sources() const {
  if (bench) return &bench->sources();
  return pipeline ? &pipeline->compilation()->sources() : nullptr;
}

ResolvedSubject ViewState::find(const Subject& wanted) const {
  if (bench) return find_mlir_subject(wanted, *this);
  return pipeline ? find_subject(wanted, *pipeline, files) : ResolvedSubject{};
}

}  // namespace kumiko::ui
