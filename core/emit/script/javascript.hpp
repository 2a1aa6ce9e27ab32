#pragma once

#include <vector>

#include "core/emit/emit.hpp"
#include "core/emit/script/program/program.hpp"

namespace kumiko::emit::script {

extern const Dialect kJavaScript;

/// What the type declarations have to know of a module.
struct Exports {
  bool streams = false;
  std::vector<bool> may_hold_null;  ///< For each of the program's outputs.
};

Exports write_module(const driver::Compilation& compilation, Program& program, Code& code);

}  // namespace kumiko::emit::script
