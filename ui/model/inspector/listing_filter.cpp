#include "ui/model/inspector/listing_filter.hpp"

#include <optional>

namespace kumiko::ui {
namespace {

void copy_line(const Listing& from, std::size_t line, Listing& to) {
  to.add_line(0, from.line(line), from.lines()[line].source, from.lines()[line].subject);
}

}  // namespace

Listing only_declaration(const Listing& listing, const snast::Schema& schema,
                         std::string_view name) {
  const snast::DeclarationId id = schema.find(name);
  if (!id) return listing;
  // The lines that open and close a declaration both point at it.
  std::optional<std::size_t> first;
  std::size_t last = 0;
  for (std::size_t line = 0; line < listing.lines().size(); ++line) {
    if (listing.lines()[line].source != schema[id].span) continue;
    first = first.value_or(line);
    last = line;
  }
  if (!first) return listing;
  // The reading form has no closing line, so there the indentation shows where it ends.
  const auto indent = [&](std::size_t line) { return listing.line(line).find_first_not_of(' '); };
  while (last + 1 < listing.lines().size() && indent(last + 1) > indent(*first)) ++last;
  Listing part;
  for (std::size_t line = *first; line <= last; ++line) copy_line(listing, line, part);
  return part;
}

Listing only_declaration(const Listing& listing, const inspect::Code& code, std::string_view name) {
  const lir::DeclarationId id = code.module.find(name);
  if (!id) return listing;
  Listing part;
  bool is_inside = false;  // A line that comes from nowhere goes with the one before.
  for (std::size_t line = 0; line < listing.lines().size(); ++line) {
    const ListingLine& origin = listing.lines()[line];
    if (const auto* entry = code.index().find(lir::OpId(origin.subject))) {
      is_inside = entry->declaration == id;
    } else if (origin.source.file) {
      is_inside = origin.source == code.module[id].span;
    } else if (listing.line(line) == ")") {
      is_inside = false;
    }
    if (is_inside) copy_line(listing, line, part);
  }
  return part.lines().empty() ? listing : part;
}

}  // namespace kumiko::ui
