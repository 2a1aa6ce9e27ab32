#include "core/emit/mlir/mlir.hpp"

#include "core/emit/mlir/main_function.hpp"
#include "core/input/document.hpp"

namespace kumiko::emit::mlir {

void write_module(const snast::Schema& schema, const lir::Module& module, const Options& options,
                  Code& code) {
  Cells cells(schema.inputs.size());
  if (options.input) {
    const FileId file = code.sources.add(*options.input);
    const std::optional<Value> document =
        input::read_document(schema.inputs, code.sources[file].text, file, code.diagnostics);
    if (!document) return;
    cells = flatten(schema.inputs, *document);
  }
  const InputColumns input(schema.inputs);
  const std::optional<Signature> signature = write_schema_function(
      schema, module, input, options.parallel, code.listing, code.diagnostics);
  if (signature && options.input) write_main_function(*signature, input, cells, code.listing);
}

}  // namespace kumiko::emit::mlir
