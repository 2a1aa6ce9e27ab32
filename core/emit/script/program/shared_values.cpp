#include "core/emit/script/program/shared_values.hpp"

#include <algorithm>

namespace kumiko::emit::script {

using lir::DeclarationId;

void calculate(const Program& program, std::span<const DeclarationId> ids, Listing& listing,
               std::size_t depth) {
  for (const DeclarationId id : ids) {
    const Shared& shared = program.shared[id];
    const std::string call = fill("$0($1)", {shared.function, program.parameters(id)});
    listing.add_line(depth, fill(program.style.dialect.constant, {shared.variable, call}),
                     program.module[id].span);
  }
}

void calculate_dependencies(const Program& program, DeclarationId output, Listing& listing,
                            std::size_t depth) {
  if (const auto few = program.few_dependencies(output))
    return calculate(program, *few, listing, depth);
  const Phrase constant = program.style.dialect.constant;
  listing.add_line(depth, fill(constant, {"shared", fill("$0(input)", {kCalculateAll})}),
                   program.module[output].span);
  for (const DeclarationId id : program.callees(output)) {
    const auto place =
        std::ranges::lower_bound(program.shared_order, id) - program.shared_order.begin();
    const std::string value = fill("shared[$0]", {std::to_string(place)});
    listing.add_line(depth, fill(constant, {program.shared[id].variable, value}),
                     program.module[id].span);
  }
}

void write_body_calculating_all(const Program& program, Listing& listing, std::size_t depth) {
  calculate(program, program.shared_order, listing, depth);
  std::string list;
  for (const DeclarationId id : program.shared_order)
    list += (list.empty() ? "" : ", ") + program.shared[id].variable;
  listing.add_line(depth, fill(program.style.dialect.result, {"[" + list + "]"}));
}

}  // namespace kumiko::emit::script
