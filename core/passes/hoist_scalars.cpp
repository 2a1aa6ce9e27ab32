// A declaration without axes has one value, so reading it inside a loop is a waste. Moving the read
// out first also decides where inlining will put the declaration's code.

#include "core/passes/passes.hpp"

namespace kumiko::passes {
namespace {

using namespace lir;

constexpr Reason kScalarHoisted{
    .code = "scalar-hoisted",
    .effect = Effect::Moved,
    .message = "`{subject}` has no axes, so it is read once, before the loop over `{name}`",
    .phrase = "hoisted out of {name}"};
constexpr Reason kHasAxes{
    .code = "has-axes",
    .message = "not hoisted: `{subject}` has a value for each element of `{name}`"};

class Hoister {
 public:
  Hoister(const Module& module, Remarks& remarks) : module_(module), remarks_(remarks) {}

  void run(Block& body) {
    Block top;
    top.reserve(body.size());
    for (Op& op : body) {
      take_scalar_loads(op.body, op, top);
      top.push_back(std::move(op));
    }
    body = std::move(top);
  }

 private:
  void take_scalar_loads(Block& block, const Op& outermost, Block& taken) {
    std::size_t kept = 0;
    for (Op& op : block) {
      take_scalar_loads(op.body, outermost, taken);
      if (op.is(Opcode::LoadDecl) && try_to_hoist(op, outermost)) {
        taken.push_back(std::move(op));
      } else if (Op& place = block[kept++]; &place != &op) {
        place = std::move(op);
      }
    }
    block.resize(kept);
  }

  bool try_to_hoist(const Op& load, const Op& loop) {
    const std::vector<AxisId>& axes = module_[load.callee].axes;
    if (axes.empty())
      return remarks_.apply(kScalarHoisted, load, &loop, module_.axes[loop.axis].name);
    remarks_.decline(kHasAxes, load, nullptr, module_.axes[axes.back()].name);
    return false;
  }

  const Module& module_;
  Remarks& remarks_;
};

}  // namespace

void hoist_scalars(Module& module, Remarks& remarks) {
  for_each_declaration(module, remarks, [&](Declaration& declaration) {
    Hoister(module, remarks).run(declaration.body);
  });
}

}  // namespace kumiko::passes
