#pragma once

#include <string>

#include "ui/model/playground.hpp"

namespace kumiko::ui {

inline const std::string kDoubling =
    "schema do\n  input do\n    integer :n\n  end\n  value :twice, input.n * 2\nend\n";

inline void finish_work(Playground& model) {
  while (model.session().is_busy()) model.work(Milliseconds(100));
}

inline void apply_and_finish(Playground& model, const Action& action) {
  model.apply(action);
  finish_work(model);
}

/// A playground that has worked out `{"twice":42}`.
inline Playground doubling(ModuleLoader loader = {}) {
  Playground model({kDoubling, R"({"n": 21})"}, Keyboard::Pc, std::move(loader));
  finish_work(model);
  return model;
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

}  // namespace kumiko::ui
