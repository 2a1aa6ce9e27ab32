#include <algorithm>

#include "core/mlir/interp/arguments.hpp"
#include "core/mlir/ir/dependence.hpp"
#include "core/mlir/ir/structure.hpp"

namespace kumiko::mlir {
namespace {

/// For a dimension that nothing settles, and for an `index`, which is often a bound.
constexpr std::int64_t kUsualSize = 4;
constexpr std::int64_t kMostNumbers = 1'000'000;

using Shapes = std::map<ValueId, Integers>;

/// Gives the `?` dimensions of the arguments the sizes that a linalg op needs of them.
void fit_shapes(const Module& module, const Op& op, Shapes& shapes) {
  const Structure structure = structure_of(module, op);
  Integers last(structure.is_reduction.size(), kUsualSize - 1);
  for (const bool is_settling : {false, true}) {
    for (std::size_t i = 0; i < op.operands.size(); ++i) {
      Integers& shape =
          shapes.try_emplace(op.operands[i].value, module.type(op.operands[i]).shape).first->second;
      for (std::size_t d = 0; d < shape.size(); ++d) {
        const AffineExpr& subscript = structure.maps[i].results[d];
        if (!is_settling && shape[d] != kDynamic && subscript.is_input())
          last[subscript.position()] = shape[d] - 1;
        if (is_settling && shape[d] == kDynamic)
          shape[d] =
              std::clamp<std::int64_t>(subscript.evaluate(last).value_or(0), -1, kMostNumbers) + 1;
      }
    }
  }
}

void append_items(std::string& json, std::span<const std::int64_t> shape,
                  const std::function<std::int64_t()>& next) {
  if (shape.empty()) {
    json += std::to_string(next());
    return;
  }
  json += '[';
  for (std::int64_t i = 0; i < shape[0]; ++i) {
    if (i > 0) json += ", ";
    append_items(json, shape.subspan(1), next);
  }
  json += ']';
}

}  // namespace

std::string example_arguments(const Module& module, const Op& function) {
  const Memory memory(module);
  std::vector<bool> is_written(module.values.size());
  std::vector<bool> is_read(module.values.size());
  for (const Access& access : accesses_of(module, function)) {
    if (!access.memref) continue;
    // What is read before anything writes it is an input, but a sum reads its own result too.
    const ValueId root = memory.root_of(*access.memref);
    if (access.writes) is_written[root] = true;
    if (!access.writes && !is_written[root] && is_structured(access.op->form()))
      is_read[root] = true;
  }
  Shapes shapes;
  walk(function, [&](const Op& op) {
    if (is_structured(op.form())) fit_shapes(module, op, shapes);
    // Room for what the usual sizes make of a view.
    if (op.form() == Form::View && module.type(op.operands[0]).shape[0] == kDynamic)
      shapes[op.operands[0].value] = {8 * kUsualSize * kUsualSize};
  });

  std::string json;
  std::int64_t total = 0;
  std::int64_t seed = 0;
  for (const ValueId argument : function.body().arguments) {
    const Type& type = module.type(argument);
    Integers shape = shapes.contains(argument) ? shapes[argument] : type.shape;
    std::ranges::replace(shape, kDynamic, kUsualSize);
    std::int64_t count = 1;
    for (const std::int64_t size : shape)
      count = static_product(count, std::max<std::int64_t>(size, 1));
    total = static_sum(total, count);
    if (total == kDynamic || total > kMostNumbers) return "";
    json += json.empty() ? "[\n  " : ",\n  ";
    std::int64_t position = 0;
    append_items(json, shape, [&]() -> std::int64_t {
      if (is_written[argument] && !is_read[argument]) return 0;
      // A row of indexes may be offsets, so it rises from 0.
      if (type.element == Scalar::Index) return type.is_scalar() ? kUsualSize : position++;
      return type.element == Scalar::I1 ? ++position % 2 : 1 + (seed + position++) % 9;
    });
    seed += 2;
  }
  return json.empty() ? "[]\n" : json + "\n]\n";
}

}  // namespace kumiko::mlir
