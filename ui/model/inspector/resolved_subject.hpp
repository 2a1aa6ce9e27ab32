#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/inspect/pipeline.hpp"
#include "core/inspect/provenance.hpp"
#include "core/sema/trees/snast.hpp"
#include "ui/model/workspace/inspector_settings.hpp"

// A resolved subject is the user's selection, looked up in the compiled pipeline.

namespace kumiko::ui {

/// For each schema tab, its file in the pipeline. A tab has none if the pipeline does not use it,
/// or was made from an earlier text, whose places would be wrong.
using TabFiles = std::vector<FileId>;

/// A subject, found in a pipeline.
struct ResolvedSubject {
  inspect::Provenance provenance;
  Span span;
  /// The expression, or the body of the declaration.
  snast::NodeId node;
  snast::DeclarationId declaration;
  bool is_field = false;

  /// An instruction, with the last stage that holds it up to the one where it was chosen.
  lir::OpId op;
  std::size_t stage = 0;
  inspect::RegisterUses reg;

  [[nodiscard]] bool exists() const { return op || span.file; }
};

ResolvedSubject find_subject(const Subject& subject, const inspect::Pipeline& pipeline,
                             const TabFiles& files);
/// Empty if no tab shows the span.
Subject subject_at(const Span& span, const TabFiles& files);
/// The name of a LIR stage of the pipeline, as its column has it.
std::string stage_name(const inspect::Pipeline& pipeline, std::size_t stage);
/// The type and axes of a chosen expression, in words.
std::string stamp_of(const snast::Schema& schema, const ResolvedSubject& chosen);

}  // namespace kumiko::ui
