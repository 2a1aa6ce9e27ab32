#pragma once

#include "core/input/sink.hpp"

namespace kumiko::input {

/// The place in a document where something is absent: a `null`, or an object that lacks a key.
struct Gap {
  FieldId field;  ///< The field of that null or object.
  Span span;
};

/// Hands on what a field reads as when it is missing or null: its default, null, an empty array, or
/// a hash of such.
void fill_in(const sema::Inputs& inputs, FieldId id, const Gap& gap, Sink& sink);

}  // namespace kumiko::input
