#include "core/emit/golden_case.hpp"

#include "core/driver/evaluation.hpp"

namespace kumiko::emit {

GoldenFiles golden_case(const std::shared_ptr<const driver::Compilation>& compilation,
                        const SourceFile& input, std::span<const SourceFile> modules) {
  driver::Evaluation evaluation(compilation, input);
  evaluation.advance(Budget::unlimited());
  const driver::Results& results = evaluation.results();
  GoldenFiles golden{.diagnostics = results.diagnostics, .sources = results.sources};
  if (!golden.ok()) return golden;

  golden.files = {{"schema.kumi", compilation->sources()[driver::Compilation::kSchemaFile].text},
                  {"input.json", input.text},
                  {"expected.json", results.json() + "\n"}};
  for (std::size_t stage = 0; stage < driver::stages().size(); ++stage) {
    if (!driver::stages()[stage].is_in_golden_files) continue;
    golden.files.push_back({"expected/" + std::string(driver::stages()[stage].name) + ".txt",
                            std::string(compilation->dump(stage))});
  }
  for (const SourceFile& module : modules) {
    if (module.name != golden.files.front().name) {
      golden.files.push_back(module);
      continue;
    }
    golden.files.clear();
    report(golden.diagnostics, "golden", {}, "a golden case cannot hold a module named `Schema`")
        .help("rename the module; schema.kumi is the case's own schema");
    break;
  }
  return golden;
}

}  // namespace kumiko::emit
