#pragma once

#include "core/mlir/interp/runtime_value.hpp"

/// Arguments and results as JSON: a number for a scalar, and nested arrays for a memref or tensor.
namespace kumiko::mlir {

/// Reads one array with an item for each argument. Throws a Failure or a DataError.
std::vector<RuntimeValue> read_arguments(const Module& module, const Op& function,
                                         std::string_view json, FileId file, const Heap& heap);

/// `function` and `name` are for the Failure at an element that was never written.
std::string value_json(const RuntimeValue& value, Scalar element, const Op& function,
                       const std::string& name);

/// Arguments that fit the function: small numbers for what it reads, and zeros for what it writes.
std::string example_arguments(const Module& module, const Op& function);

}  // namespace kumiko::mlir
