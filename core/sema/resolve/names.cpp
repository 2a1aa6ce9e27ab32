#include "core/sema/resolve/names.hpp"

#include <fmt/format.h>

namespace kumiko::sema {

Names::Names(const ast::Schema& schema, Diagnostics& diagnostics) {
  for (std::size_t i = 0; i < schema.imports.size(); ++i)
    for (const ast::Name& name : schema.imports[i].names) add(name, true, i, diagnostics);
  for (std::size_t i = 0; i < schema.declarations.size(); ++i)
    add(schema.declarations[i].name, false, i, diagnostics);
}

void Names::add(const ast::Name& name, bool is_import, std::size_t index,
                Diagnostics& diagnostics) {
  const auto [entry, is_new] = entries_.try_emplace(name.text, Entry{is_import, index, name.span});
  if (is_new) {
    (is_import ? imported_ : declared_).emplace_back(name.text);
    return;
  }
  const std::string_view verb = entry->second.is_import ? "imported" : "declared";
  report(diagnostics, "duplicate", name.span, fmt::format("`{}` is already {}", name.text, verb))
      .note(entry->second.span, fmt::format("first {} here", verb))
      .help("values, lets, traits and imports share one set of names");
}

const Names::Entry* Names::find(std::string_view name) const {
  const auto found = entries_.find(name);
  return found == entries_.end() ? nullptr : &found->second;
}

std::vector<ast::NodeId> nodes_of(const ast::Schema& schema, std::size_t declaration) {
  std::uint32_t next = declaration == 0 ? 0 : schema.declarations[declaration - 1].body.index + 1;
  std::vector<ast::NodeId> ids;
  while (next <= schema.declarations[declaration].body.index) ids.push_back({next++});
  return ids;
}

}  // namespace kumiko::sema
