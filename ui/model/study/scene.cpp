#include "ui/model/study/scene.hpp"

#include "core/mlir/workbench.hpp"
#include "ui/model/study/mlir_study.hpp"

namespace kumiko::ui {

const SourceSet* Scene::sources() const {
  if (bench) return &bench->sources();
  return pipeline ? &pipeline->compilation()->sources() : nullptr;
}

Chosen Scene::find(const Subject& wanted) const {
  if (bench) return find_mlir_subject(wanted, *this);
  return pipeline ? find_subject(wanted, *pipeline, files) : Chosen{};
}

}  // namespace kumiko::ui
