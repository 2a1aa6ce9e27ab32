// What kumiko.mjs calls; core.d.mts has the types. No C++ exception may leave these functions.

#include <emscripten/bind.h>

#include <map>

#include "core/base/diagnostic_text.hpp"
#include "core/driver/evaluation.hpp"
#include "core/emit/emit.hpp"
#include "core/sema/snast.hpp"

namespace kumiko::headless {
namespace {

using emscripten::val;
using Strings = std::vector<std::string>;

/// The text asked for, or else the diagnostics, both as JSON and for people.
struct Answer {
  std::string text;
  std::string diagnostics = "[]";
  std::string report;
};

Answer refusal(const Diagnostics& diagnostics, const SourceSet& sources) {
  return {"", diagnostics_json(diagnostics, sources),
          diagnostics_text(diagnostics, sources, false)};
}

Answer refusal(std::string code, std::string message) {
  return refusal({{.code = std::move(code), .message = std::move(message)}}, {});
}

template <class Work>
Answer guarded(const Work& work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return refusal("limit", "there is not enough memory for this schema and input");
  } catch (const std::exception& error) {
    return refusal("internal", std::string("internal fault: ") + error.what());
  }
}

template <class Table>
val names_in(const Table& table) {
  val names = val::array();
  for (const auto& row : table) names.call<void>("push", std::string(row.name));
  return names;
}

val stage_names() { return names_in(driver::stages()); }
val target_names() { return names_in(emit::targets()); }

class Schema {
 public:
  /// The other methods need this one to have succeeded.
  Answer compile(const std::string& name, std::string text, const val& paths, const val& texts) {
    return guarded([&] {
      std::map<std::string, std::string> modules;
      for (unsigned i = 0; i < paths["length"].as<unsigned>(); ++i)
        modules[paths[i].as<std::string>()] = texts[i].as<std::string>();
      const auto load = [modules](const std::string& path) -> std::optional<SourceFile> {
        const auto found = modules.find(path);
        if (found == modules.end()) return std::nullopt;
        return SourceFile{path, decode_text(found->second)};
      };
      compilation_ = driver::compile({name, decode_text(std::move(text))}, load);
      return refusal(compilation_->diagnostics(), compilation_->sources());
    });
  }

  val outputs() const {
    val names = val::array();
    const snast::Schema& schema = compilation_->schema();
    for (const snast::DeclarationId id : schema.outputs) names.call<void>("push", schema[id].name);
    return names;
  }

  Answer run(std::string input, const val& only) const {
    return guarded([&] {
      const Strings names = emscripten::vecFromJSArray<std::string>(only);
      for (const std::string& name : names)
        if (!compilation_->schema().find(name))
          return refusal("usage", "unknown declaration `" + name + "`");
      driver::Evaluation evaluation(compilation_, {"input.json", decode_text(std::move(input))},
                                    names);
      evaluation.advance(Budget::unlimited());
      const driver::Results& results = evaluation.results();
      return results.ok() ? Answer{results.json()} : refusal(results.diagnostics, results.sources);
    });
  }

  Answer dump(const std::string& name) const {
    return guarded([&] {
      const std::optional<std::size_t> stage = driver::find_stage(name);
      if (!stage) return refusal("usage", "unknown stage `" + name + "`");
      return Answer{std::string(compilation_->dump(*stage))};
    });
  }

  Answer generate(const std::string& name, bool parallel, const val& input) const {
    return guarded([&] {
      const emit::Target* target = emit::find_target(name);
      if (target == nullptr) return refusal("usage", "unknown target `" + name + "`");
      emit::Options options{.parallel = parallel};
      if (!input.isNull()) options.input = {"input.json", decode_text(input.as<std::string>())};
      const emit::Code code = emit::generate(*target, *compilation_, options);
      return code.ok() ? Answer{code.listing.text()} : refusal(code.diagnostics, code.sources);
    });
  }

 private:
  std::shared_ptr<const driver::Compilation> compilation_;
};

EMSCRIPTEN_BINDINGS(headless) {
  emscripten::value_object<Answer>("Answer")
      .field("text", &Answer::text)
      .field("diagnostics", &Answer::diagnostics)
      .field("report", &Answer::report);
  // Held by a smart pointer, a schema is freed when JavaScript's collector drops it.
  emscripten::class_<Schema>("Schema")
      .smart_ptr_constructor("SchemaPointer", &std::make_shared<Schema>)
      .function("compile", &Schema::compile)
      .function("outputs", &Schema::outputs)
      .function("run", &Schema::run)
      .function("dump", &Schema::dump)
      .function("generate", &Schema::generate);
  emscripten::function("stages", stage_names);
  emscripten::function("targets", target_names);
}

}  // namespace
}  // namespace kumiko::headless
