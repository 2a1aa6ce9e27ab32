// The bodies that named ops and the short forms stand for.

#include "core/mlir/ir/structure.hpp"

namespace kumiko::mlir {
namespace {

using K = OpKind;

class BodyWriter {
 public:
  BodyWriter(Module& module, Op& op)
      : module_(module),
        op_(op),
        builder_(module, op),
        inputs_(structure_of(module, op).inputs),
        type_(module.type(op.operands.back()).element) {
    const std::size_t count = op.kind() == K::Map ? inputs_ : op.operands.size();
    for (std::size_t i = 0; i < count; ++i)
      builder_.argument(body_, module.type(op.operands[i]).element, "");
  }

  ValueId implied() {
    const Values& elements = body_.arguments;
    const OpKind operation = op_.info->operation;
    if (op_.kind() == K::Elementwise) {
      for (const Use& use : op_.operands)
        if (module_.type(use).element != type_)
          module_.refuse_use(op_, use, "needs the same element type throughout");
      return calculate(operation, Values(elements.begin(), elements.end() - 1));
    }
    const ValueId first = cast(0);
    if (op_.kind() == K::Contraction)
      return calculate(K::AddF, {elements[2], calculate(K::MulF, {first, cast(1)})});
    if (op_.kind() != K::Pooling) return first;
    if (op_.form() == Form::Named || operation == K::AddF)
      return calculate(operation, {elements[2], first});
    // In 2021 there was no op for the greater of two numbers.
    const std::string predicate =
        std::string(is_float(type_) ? "o" : "s") + (operation == K::MaximumF ? "gt" : "lt");
    const ValueId keeps = builder_.compare(body_.ops, predicate, elements[2], first);
    return builder_.add(body_.ops, K::Select, {keeps, elements[2], first}, type_);
  }

  ValueId payload(const Op& written) {
    const Form form = written.form();
    if (form != Form::Unary && form != Form::Binary && form != Form::Select &&
        form != Form::Convert)
      written.refuse("cannot be the body of `" + std::string(op_.info->name) + "`");
    Values operands = body_.arguments;
    // The accumulator comes first here, though it is the body's last argument.
    if (op_.kind() == K::Reduce) std::swap(operands.front(), operands.back());
    const ValueId result = builder_.add(body_.ops, written.kind(), operands, type_);
    Op& added = body_.ops.back();
    added.attributes = written.attributes;
    added.is_of_2021 = written.is_of_2021;
    added.is_generic = !written.attributes.empty();
    added.name_span = written.name_span;
    return result;
  }

  void finish(ValueId result) {
    body_.ops.push_back(builder_.make(K::LinalgYield, {result}));
    op_.regions.push_back(std::move(body_));
  }

 private:
  /// To the output's type, keeping the sign.
  ValueId cast(std::size_t input) {
    const ValueId element = body_.arguments[input];
    const Scalar from = module_.type(element).element;
    if (from == type_) return element;
    const bool widens = bit_width(from) < bit_width(type_);
    OpKind kind = widens ? K::ExtSI : K::TruncI;
    if (is_float(from) && is_float(type_)) kind = widens ? K::ExtF : K::TruncF;
    if (is_float(from) != is_float(type_)) kind = is_float(from) ? K::FPToSI : K::SIToFP;
    if (from == Scalar::Index) kind = K::IndexCast;
    if (type_ == Scalar::Index || (from == Scalar::Index && is_float(type_)))
      module_.refuse_use(op_, op_.operands[input],
                         "cannot cast these elements to " + std::string(scalar_name(type_)));
    return builder_.add(body_.ops, kind, {element}, type_);
  }

  ValueId calculate(OpKind on_floats, const Values& operands) {
    return builder_.add(body_.ops, is_float(type_) ? on_floats : on_integers(on_floats), operands,
                        type_);
  }

  OpKind on_integers(OpKind on_floats) const {
    switch (on_floats) {
      case K::AddF: return type_ == Scalar::I1 ? K::OrI : K::AddI;
      case K::MulF: return type_ == Scalar::I1 ? K::AndI : K::MulI;
      case K::SubF: return K::SubI;
      case K::DivF: return K::DivSI;
      case K::MaximumF: return K::MaxSI;
      case K::MinimumF: return K::MinSI;
      default: module_.refuse_use(op_, op_.operands[0], "works on floats");
    }
  }

  Module& module_;
  Op& op_;
  Builder builder_;
  std::size_t inputs_;
  Scalar type_;
  Region body_;
};

}  // namespace

void add_implied_body(Module& module, Op& op) {
  BodyWriter writer(module, op);
  writer.finish(writer.implied());
}

void add_payload_body(Module& module, Op& op, const Op& payload) {
  BodyWriter writer(module, op);
  writer.finish(writer.payload(payload));
}

}  // namespace kumiko::mlir
