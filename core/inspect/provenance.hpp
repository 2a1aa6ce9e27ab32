#pragma once

#include <unordered_map>
#include <vector>

#include "core/inspect/pipeline.hpp"

namespace kumiko::inspect {

enum class Closeness : std::uint8_t {
  None,
  Part,  ///< It comes from a part of what was chosen.
  Same,
};

/// The provenance of a piece of source, or of an instruction, is the lines that stand for it in
/// every stage. An instruction stands for its original if it is a copy, and for all that was merged
/// into it.
class Provenance {
 public:
  Provenance() = default;
  /// Lines are related by their source alone.
  explicit Provenance(std::vector<Span> sources) : sources_(std::move(sources)) {}
  static Provenance of_source(const Pipeline& pipeline, std::vector<Span> sources);
  static Provenance of_op(const Pipeline& pipeline, std::size_t stage, lir::OpId op);

  /// The source that it all comes from. The nearest is first.
  const std::vector<Span>& sources() const { return sources_; }
  /// For a line of a tree.
  Closeness of(const Span& source) const;
  /// For an instruction as it stands in a stage.
  Closeness of(const Span& source, lir::OpId op, std::size_t stage) const;

 private:
  struct Member {
    Closeness closeness;
    std::size_t first_stage;
    std::size_t last_stage;
  };

  void add(lir::OpId op, const Member& member);
  void add_replacements(const Pipeline& pipeline, std::size_t from_stage);
  void add_originals(const Pipeline& pipeline, std::size_t from_stage);

  std::vector<Span> sources_;
  bool is_by_source_ = true;
  std::unordered_map<lir::OpId, Member, IdHash> members_;
};

/// Whether the remark says that another op, its cause, took the place of its subject.
bool names_replacement(const passes::Remark& remark);

}  // namespace kumiko::inspect
