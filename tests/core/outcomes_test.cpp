// The analysis of what may be null or fail: its rules, and whether the interpreter bears them out.

#include "core/lir/outcomes.hpp"

#include <doctest/doctest.h>

#include <limits>

#include "core/driver/stages.hpp"
#include "core/input/document.hpp"
#include "core/interp/interpreter.hpp"
#include "core/kernels/accumulator.hpp"
#include "core/kernels/apply.hpp"
#include "core/kernels/run_error.hpp"
#include "core/kernels/signature.hpp"
#include "tests/core/schema_generator.hpp"

namespace kumiko::testing {
namespace {

using lir::Outcomes;

constexpr Outcomes kOrdinary;
constexpr Outcomes kMayBeNull{.null = true};
constexpr Outcomes kMayFail{.failure = true};

Outcomes outcomes_seen_in(const Value& value) {
  const bool has_failed = value.is(ValueKind::Fault);
  return {value.is(ValueKind::Null), has_failed, !has_failed && value.first_fault() != nullptr};
}

bool allows(const Outcomes& predicted, const Value& value) {
  Outcomes with_value = predicted;
  with_value.add(outcomes_seen_in(value));
  return with_value == predicted;
}

lir::OutcomeAnalysis analysis_of(const lir::Module& module) {
  lir::OutcomeAnalysis analysis(module);
  for (const lir::Declaration& declaration : module.declarations)
    lir::for_each_op(declaration.body, [&](const lir::Op& op) { analysis.add(op); });
  return analysis;
}

/// What the analysis says of the expression, before any pass has run.
Outcomes predicted_for(const std::string& expression) {
  const auto compilation = compile(schema(
      "float :f; integer :n; boolean :b; float :maybe, optional: true; float :filled, default: 1.0;"
      "hash :h, optional: true do float :inner end; array :xs do hash :x do float :f end end",
      "value :v, " + expression));
  REQUIRE(compilation->ok());
  const lir::Module& module = compilation->lir(driver::find_stage("lir_00_unoptimized").value());
  lir::Reg yielded;
  lir::for_each_op(module[module.find("v")].body, [&](const lir::Op& op) {
    if (op.is(lir::Opcode::Yield)) yielded = op.operands.front();
  });
  return analysis_of(module)[yielded];
}

/// Values of each scalar type, among them those on which functions fail.
std::vector<std::pair<TypeKind, Value>> awkward_values() {
  std::vector<std::pair<TypeKind, Value>> values;
  const auto add = [&](TypeKind kind, std::initializer_list<Value> ordinary) {
    for (const Value& value : ordinary) values.emplace_back(kind, value);
    values.emplace_back(kind, Value());
    values.emplace_back(kind, fault_at({}, "it failed"));
  };
  add(TypeKind::Integer, {Value::integer(0), Value::integer(-3),
                          Value::integer(std::numeric_limits<std::int64_t>::min())});
  add(TypeKind::Float,
      {Value::floating(0), Value::floating(std::numeric_limits<double>::quiet_NaN())});
  add(TypeKind::Decimal, {Value::decimal(Decimal(0)), Value::decimal(Decimal(2))});
  add(TypeKind::String, {Value::string("x")});
  add(TypeKind::Boolean, {Value::boolean(false), Value::boolean(true)});
  return values;
}

}  // namespace

TEST_CASE("an input may be null only if it, or a hash around it, is optional") {
  CHECK(predicted_for("input.f") == kOrdinary);
  CHECK(predicted_for("input.filled") == kOrdinary);
  CHECK(predicted_for("input.xs.x.f") == kOrdinary);
  CHECK(predicted_for("input.maybe") == kMayBeNull);
  CHECK(predicted_for("input.h.inner") == kMayBeNull);
}

TEST_CASE("a call may fail by itself, or by an argument that it refuses") {
  CHECK(predicted_for("input.f + input.f") == kOrdinary);
  CHECK(predicted_for("input.n + input.n") == kMayFail);
  CHECK(predicted_for("input.f + input.maybe") == kMayFail);
  CHECK(predicted_for("input.f == input.maybe") == kOrdinary);
  CHECK(predicted_for("input.b & (input.n + 1 > 0)") == kMayFail);
  CHECK(predicted_for("select(input.b, input.f, input.maybe)") == kMayBeNull);
}

TEST_CASE("a reducer's outcomes include those for no values") {
  CHECK(predicted_for("fn(:sum, input.xs.x.f)") == kOrdinary);
  CHECK(predicted_for("fn(:max, input.xs.x.f)") == kMayBeNull);
  CHECK(predicted_for("fn(:count, input.xs.x.f % 0)") == kOrdinary);
}

TEST_CASE("each function's row is true of its kernel") {
  const auto samples = awkward_values();
  for (const FunctionInfo& row : functions()) {
    INFO(std::string(row.id));
    for (const auto& first : samples) {
      if (const std::optional<Type> type = reduction_type(row.function, first.first)) {
        const Outcomes given = outcomes_seen_in(first.second);
        const Outcomes predicted = lir::outcomes_of_reduction(row.function, type->kind(), given);
        Accumulator accumulator(row.function, type->kind(), {});
        CHECK(allows(predicted, accumulator.result()));
        for (int i = 0; i < 2; ++i) accumulator.add(first.second);
        CHECK(allows(predicted, accumulator.result()));
        if (given.overlaps(lir::refused_by(row.function, 0)))
          CHECK(accumulator.result().is(ValueKind::Fault));
      }
      for (const auto& others : samples) {
        std::vector<Type> types(row.arity, others.first);
        std::vector<Value> arguments(row.arity, others.second);
        types.front() = first.first;
        arguments.front() = first.second;
        const std::optional<Type> type = call_type(row.function, types);
        if (!type) continue;
        const Value result = kumiko::apply(row.function, type->kind(), arguments, {});
        std::vector<Outcomes> given;
        for (std::size_t i = 0; i < arguments.size(); ++i) {
          given.push_back(outcomes_seen_in(arguments[i]));
          if (given[i].overlaps(lir::refused_by(row.function, i)))
            CHECK(result.is(ValueKind::Fault));
        }
        CHECK(allows(lir::outcomes_of_call(row.function, type->kind(), given), result));
      }
    }
  }
}

TEST_CASE("no register of a random schema is null or fails unless the analysis allows it") {
  std::size_t ruled_out = 0;
  Outcomes seen;
  for (std::uint32_t seed = 1; seed <= setting("KUMIKO_SCHEMAS", 200); ++seed) {
    SchemaGenerator generator(seed);
    const std::string text = generator.make_schema();
    const std::string json = generator.make_input();
    INFO(text, json);
    const auto compilation = compile(text, SchemaGenerator::modules());
    REQUIRE(compilation->ok());
    Diagnostics data_errors;
    const std::optional<Value> document =
        input::read_document(compilation->schema().inputs, json, {}, data_errors);
    if (!document) continue;
    for (const char* stage : {"lir_00_unoptimized", "lir_06_const_prop"}) {
      const lir::Module& module = compilation->lir(driver::find_stage(stage).value());
      const lir::OutcomeAnalysis analysis = analysis_of(module);
      interp::Interpreter interpreter(module, *document, module.declarations.ids());
      while (const lir::Op* op = interpreter.next_op()) {
        interpreter.step();
        if (!op->result) continue;
        const Value value = interpreter.value_of(op->result);
        if (!allows(analysis[op->result], value))
          FAIL(module[op->result], " in ", std::string(stage));
        seen.add(outcomes_seen_in(value));
        if (analysis[op->result] == kOrdinary) ++ruled_out;
      }
    }
  }
  // The check would prove little if nothing went wrong, or if the analysis allowed everything.
  CHECK(seen == Outcomes::unknown());
  CHECK(ruled_out > 1000);
}

}  // namespace kumiko::testing
