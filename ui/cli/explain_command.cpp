#include <fmt/format.h>

#include <charconv>
#include <set>

#include "core/driver/live_run.hpp"
#include "core/inspect/explanation.hpp"
#include "ui/cli/arguments.hpp"
#include "ui/cli/commands.hpp"
#include "ui/files/files.hpp"

namespace kumiko::cli {
namespace {

/// `total[1][0]`, taken apart.
struct Address {
  std::string name;
  std::vector<std::size_t> indexes;
};

Address parse_address(std::string_view text) {
  Address address{std::string(text.substr(0, text.find('[')))};
  for (std::string_view rest = text.substr(address.name.size()); !rest.empty();) {
    const char* end = rest.data() + rest.size();
    const auto [stop, error] =
        std::from_chars(rest.data() + 1, end, address.indexes.emplace_back());
    if (rest.front() != '[' || error != std::errc() || stop == end || *stop != ']')
      throw UsageError(fmt::format("`{}` does not name a result", text),
                       "write a declaration and a position from 0 for each axis: 'total[1][0]'");
    rest = {stop + 1, end};
  }
  return address;
}

void check_address(const Address& address, snast::DeclarationId id, const snast::Schema& schema,
                   inspect::Explainer& explainer) {
  const sema::AxisList& axes = schema[id].axes;
  std::string path = address.name;
  if (address.indexes.size() != axes.size()) {
    for (std::size_t i = 0; i < axes.size(); ++i) path += "[0]";
    throw UsageError(axes.empty()
                         ? fmt::format("`{}` has no axes, so it takes no position", address.name)
                         : fmt::format("`{}` takes a position for each of its axes {}",
                                       address.name, schema.axes.text(axes)),
                     fmt::format("try '{}'", path));
  }
  std::vector<std::size_t> before;
  for (const std::size_t index : address.indexes) {
    const std::size_t length = explainer.length(id, before).value_or(0);
    if (index >= length)
      throw UsageError(fmt::format("there is no `{}[{}]`: `{}` has {} element{}", path, index, path,
                                   length, length == 1 ? "" : "s"),
                       "positions count from 0");
    path += fmt::format("[{}]", index);
    before.push_back(index);
  }
}

class TreeWriter {
 public:
  TreeWriter(inspect::Explainer& explainer, const Options& options)
      : explainer_(explainer), options_(options) {}

  void write(const inspect::Finding& finding, std::size_t depth) {
    const bool is_cut = finding.has_parts && depth == options_.depth;
    const bool is_repeat = finding.has_parts && !is_cut && !shown_.insert(finding.point).second;
    const std::string note = is_repeat ? "as above" : finding.note;
    text += fmt::format(
        "{:{}}{}{}{}{}{}\n", "", 2 * depth, finding.role.empty() ? "" : finding.role + ": ",
        finding.what == finding.value ? "" : finding.what + " = ", finding.value,
        note.empty() ? "" : "   # " + note, is_cut ? "   (deeper with --depth)" : "");
    if (!finding.has_parts || is_repeat || is_cut) return;
    const auto parts = explainer_.parts(finding.point, options_.terms).value();
    for (const inspect::Finding& part : parts.findings) write(part, depth + 1);
    if (parts.terms_left_out > 0)
      text += fmt::format("{:{}}and {} more (shown with --terms)\n", "", 2 * depth + 2,
                          parts.terms_left_out);
  }

  std::string text;

 private:
  inspect::Explainer& explainer_;
  const Options& options_;
  std::set<inspect::Point> shown_;
};

}  // namespace

Status explain_command(const Options& options, Console& console) {
  const Address address = parse_address(options.result);
  const auto compilation = compile_schema(read_file(options.file), options);
  if (!compilation->ok()) return console.report(compilation->diagnostics(), compilation->sources());
  chosen_declarations({.only = {address.name}}, *compilation);

  // A result that fails is the one most worth explaining, so only faulty input stops this.
  driver::LiveRun run(compilation, std::make_shared<SourceFile>(read_input(options)));
  run.advance(Budget::unlimited());
  const driver::Results& outcome = run.outcome();
  if (!outcome.ok() && (outcome.diagnostics.front().span.file == outcome.input_file ||
                        outcome.diagnostics.front().code == "limit"))
    return console.report(outcome.diagnostics, outcome.sources);

  inspect::Explainer explainer(compilation, [&](const engine::Request& request) {
    run.inspect(request);
    run.advance_inspection(Budget::unlimited());
    return run.inspected();
  });
  const snast::DeclarationId id = compilation->schema().find(address.name);
  check_address(address, id, compilation->schema(), explainer);
  TreeWriter writer(explainer, options);
  writer.write(explainer.explain(id, address.indexes).value(), 0);
  Console::print(writer.text);
  return Status::Success;
}

}  // namespace kumiko::cli
