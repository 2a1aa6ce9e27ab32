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

/// The lines of every stage that stand for one piece of source, or for one instruction. An
/// instruction stands for all that it is a copy of, and for all that was merged into it.
class Kin {
 public:
  Kin() = default;
  /// Lines are related by their source alone.
  explicit Kin(std::vector<Span> sources) : sources_(std::move(sources)) {}
  static Kin of_source(const Pipeline& pipeline, std::vector<Span> sources);
  static Kin of_op(const Pipeline& pipeline, std::size_t stage, lir::OpId op);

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
  void add_heirs(const Pipeline& pipeline, std::size_t from_stage);
  void add_forebears(const Pipeline& pipeline, std::size_t from_stage);

  std::vector<Span> sources_;
  bool is_by_source_ = true;
  std::unordered_map<lir::OpId, Member, IdHash> members_;
};

/// Whether the remark says that another op, its cause, took the place of its subject.
bool names_heir(const passes::Remark& remark);

}  // namespace kumiko::inspect
