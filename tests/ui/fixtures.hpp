#pragma once

#include <stdexcept>
#include <string>

#include "ui/model/playground.hpp"

namespace kumiko::ui {

inline const std::string kDoubling =
    "schema do\n  input do\n    integer :n\n  end\n  value :twice, input.n * 2\nend\n";

inline void finish_work(Playground& model) {
  do model.work(Milliseconds(100));
  while (model.time_until_work() == Milliseconds(0));
}

inline void apply_and_finish(Playground& model, const Action& action) {
  model.apply(action);
  finish_work(model);
}

inline Playground finished(const std::string& schema, const std::string& input, Host host = {}) {
  Playground model(std::move(host), Workspace(schema, input));
  finish_work(model);
  return model;
}

/// A playground that has worked out `{"twice":42}`.
inline Playground doubling(ModuleLoader loader = {}) {
  return finished(kDoubling, R"({"n": 21})", {.loader = std::move(loader)});
}

inline std::string outputs(const Playground& model) {
  return model.session().outputs_json().value_or(model.session().diagnostics_json());
}

inline std::string banner(const Playground& model) {
  return model.banner() ? model.banner()->text : "";
}

/// A copy, since the action may end the banner.
inline Action offer(const Playground& model) {
  return model.banner().value().offer.value().actions.at(0);
}

/// The first request that is waiting, which must be of this kind.
template <class Kind>
Kind taken(Playground& model) {
  return std::get<Kind>(model.take_requests().at(0));
}

inline Choose choice(const Playground& model, std::string_view label) {
  for (std::size_t index = 0; index < model.dialog().value().item_count(); ++index)
    if (model.dialog()->item(index).label == label) return {index};
  throw std::runtime_error("the dialog does not offer " + std::string(label));
}

inline OpenedFile file(std::string name, std::string text) {
  return {std::make_shared<SourceFile>(SourceFile{std::move(name), std::move(text)})};
}

/// `{"n": 4}`, padded until it is too large for the editor.
inline std::string large_input() { return R"({"n": 4})" + std::string(LargeInput::kSmallest, ' '); }

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

}  // namespace kumiko::ui
