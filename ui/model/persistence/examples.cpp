#include "ui/model/persistence/examples.hpp"

#include <nlohmann/json.hpp>

#include "ui/model/persistence/assets.hpp"
#include "ui/model/persistence/settings_format.hpp"

namespace kumiko::ui {
std::span<const Example> examples() {
  static const std::vector<Example> all = [] {
    std::vector<Example> listed;
    for (const auto& entry : nlohmann::ordered_json::parse(assets().at("examples/index.json"))) {
      listed.push_back({entry.at("name"), entry.value("schema", entry.at("name")),
                        entry.at("group"), entry.at("summary")});
      read_settings(entry, listed.back().settings);
    }
    return listed;
  }();
  return all;
}

Workspace open_example(std::size_t index) {
  ExampleOpener opener(index);
  Budget budget = Budget::unlimited();
  opener.advance(budget);
  return opener.take();
}

bool ExampleOpener::advance(Budget& budget) {
  if (const auto input = assets().find("examples/" + example_->name + "/input.json");
      input != assets().end()) {
    input_ = input->second;
    return true;
  }
  progress_ = generator_.add_to(input_, example_->name, budget);
  return progress_ == 1;
}

Workspace ExampleOpener::take() {
  const std::string folder = "examples/" + example_->schema + "/";
  const std::string name =
      example_->settings.pass_pipeline.is_mlir() ? "program.mlir" : "schema.kumi";
  Workspace workspace(assets().at(folder + name), std::move(input_));
  workspace.schemas.front().name = name;
  for (const auto& [path, text] : assets()) {
    if (path.starts_with(folder) && path.ends_with(".kumi") && path != folder + "schema.kumi")
      workspace.schemas.emplace_back(Language::Kumi, path.substr(folder.size()), text);
  }
  workspace.settings = example_->settings;
  return workspace;
}

}  // namespace kumiko::ui
