// `kumiko run --output csv`: the results as one table.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/base/csv.hpp"
#include "core/driver/live_run.hpp"
#include "core/kernels/value_text.hpp"
#include "core/sema/trees/snast.hpp"
#include "ui/cli/arguments.hpp"
#include "ui/cli/commands.hpp"
#include "ui/cli/input_files.hpp"
#include "ui/files/files.hpp"

namespace kumiko::cli {
namespace {

Diagnostics check_axes(const snast::Schema& schema, const std::vector<std::string>& only) {
  std::vector<snast::DeclarationId> chosen =
      only.empty() ? schema.outputs : std::vector<snast::DeclarationId>();
  for (const std::string& name : only) chosen.push_back(schema.find(name));
  Diagnostics found;
  for (const snast::DeclarationId id : chosen) {
    const snast::Declaration& first = schema[chosen.front()];
    const snast::Declaration& other = schema[id];
    if (other.axes == first.axes) continue;
    report(
        found, "not-one-table", other.span,
        fmt::format("`{}` has the axes {} and `{}` has {}, so they are not one table", other.name,
                    schema.axes.text(other.axes), first.name, schema.axes.text(first.axes)))
        .help("choose results that share their axes, with `--only`");
    break;
  }
  return found;
}

/// A member goes by its own key, unless another column has that name too.
std::string heading(const engine::Part& column, const std::vector<const engine::Part*>& columns) {
  const auto short_name = [](const engine::Part* part) {
    return part->key.empty() ? part->name : part->key;
  };
  return std::ranges::count(columns, short_name(&column), short_name) == 1 ? short_name(&column)
                                                                           : column.name;
}

void print_table(const engine::Snapshot& snapshot) {
  std::vector<const engine::Part*> columns;
  for (const engine::Result& result : snapshot.results)
    for (const engine::Part* column : result.values.columns()) columns.push_back(column);
  if (columns.empty()) return;
  std::string text;
  const auto add_row = [&](const auto& cell_of) {
    const std::size_t start = text.size();
    for (const engine::Part* column : columns) (text += cell_of(*column)) += ',';
    text.pop_back();
    // Readers pass over an empty line.
    text += text.size() == start ? "\"\"\r\n" : "\r\n";
    if (text.size() > Console::kMostUnprinted) Console::print(std::exchange(text, ""));
  };
  add_row([&](const engine::Part& column) { return csv_text(heading(column, columns)); });
  for (std::size_t row = 0; row < snapshot.results.front().shape->size(); ++row)
    add_row([&](const engine::Part& column) { return csv_cell(column.at(row)); });
  Console::print(text);
}

}  // namespace

Status run_table_command(const Options& options, Console& console) {
  if (options.lines || options.analyze || options.count || options.passes || !options.stage.empty())
    throw UsageError(
        "`--output csv` does not go with `--lines`, `--analyze` or the LIR interpreter");
  const auto compilation = compile_schema(read_file(options.file), options);
  if (!compilation->ok()) return console.report(compilation->diagnostics(), compilation->sources());
  const std::vector<std::string> only = chosen_declarations(options, *compilation);
  if (const Diagnostics mistakes = check_axes(compilation->schema(), only); !mistakes.empty())
    return console.report(mistakes, compilation->sources());
  std::optional<SourceFile> document =
      InputFiles(options, compilation->schema().inputs).document(console);
  if (!document) return Status::UserFault;

  driver::LiveRun run(compilation, std::make_shared<SourceFile>(std::move(*document)), nullptr,
                      engine_options(options), only);
  run.advance(Budget::unlimited());
  if (!run.outcome().ok()) return console.report(run.outcome().diagnostics, run.outcome().sources);
  print_table(*run.snapshot());
  return Status::Success;
}

}  // namespace kumiko::cli
