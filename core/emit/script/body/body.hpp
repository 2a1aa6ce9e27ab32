#pragma once

#include <cstdint>

#include "core/base/listing.hpp"
#include "core/emit/script/program/program.hpp"

namespace kumiko::emit::script {

enum class Purpose : std::uint8_t {
  Shared,  ///< For other functions: failures and decimals stay as they are.
  Output,  ///< For the caller: plain data, or an exception.
  Stream,  ///< Like that, but written into `target`. JavaScript only.
};

/// Writes what stands inside a declaration's function, and gives what is known of its elements.
/// It reads `input`, which has been checked, and the variables of the declaration's callees. The
/// functions of `shared_order` have to be written first, in that order.
Operand write_body(Program& program, lir::DeclarationId id, Purpose purpose, Listing& listing,
                   std::size_t depth);

}  // namespace kumiko::emit::script
