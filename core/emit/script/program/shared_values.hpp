#pragma once

#include <span>

#include "core/base/listing.hpp"
#include "core/emit/script/program/program.hpp"

/// These functions write the lines that calculate shared declarations from `input`, each into its
/// variable.
namespace kumiko::emit::script {

void calculate(const Program& program, std::span<const lir::DeclarationId> ids, Listing& listing,
               std::size_t depth);
/// Calculates the ones that the body of an output reads.
void calculate_dependencies(const Program& program, lir::DeclarationId output, Listing& listing,
                            std::size_t depth);
/// Writes the body of the function `kCalculateAll`.
void write_body_calculating_all(const Program& program, Listing& listing, std::size_t depth);

}  // namespace kumiko::emit::script
