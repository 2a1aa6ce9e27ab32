// Workspaces, as a file, a link, a stored record or a journal holds them. link.mjs tries the link's
// packing.

#include "tests/fuzz/targets.hpp"
#include "ui/model/persistence/format.hpp"
#include "ui/model/persistence/journal.hpp"

namespace kumiko::fuzz {
namespace {

/// Gives whether the text could be read.
template <class Read>
bool reads(const Read& read) {
  try {
    read();
    return true;
  } catch (const ui::FormatError&) {
    return false;
  }
}

void expect_same_files(const ui::Workspace& a, const ui::Workspace& b) {
  expect(a.schemas.size() == b.schemas.size(), "saving keeps every schema");
  for (std::size_t i = 0; i < a.schemas.size(); ++i)
    expect(a.schemas[i].document.text() == b.schemas[i].document.text(), "saving keeps a schema");
  expect(a.input.document.text() == b.input.document.text(), "saving keeps the input");
}

}  // namespace

bool run_workspace(std::string_view bytes) {
  ui::Appearance appearance;
  ui::read_appearance(bytes, appearance);
  ui::write_appearance(appearance);
  reads([&] { ui::summarise_record(bytes); });
  reads([&] {
    ui::Workspace stored = ui::read_record(bytes);
    ui::make_record(stored, 0);
  });
  reads([&] { ui::read_journal("journal.tab.1", bytes); });

  std::optional<ui::Workspace> opened;
  if (!reads([&] { opened = ui::read_workspace(bytes); })) return false;
  for (const ui::File& schema : opened->schemas)
    expect(schema.path.empty(), "a link cannot say where to save");
  expect_same_files(*opened, ui::read_workspace(ui::write_workspace(*opened)));
  const ui::Record record = ui::make_record(*opened, 0);
  ui::Workspace stored = ui::read_record(record.text);
  if (record.input) stored.take_fetched_input(record.input->text);
  expect_same_files(*opened, stored);
  return true;
}

Seeds workspace_seeds() {
  Seeds seeds = contents_of(project_files("tests/formats", ".json"));
  for (const char* extension : {".kumiko", ".txt"})
    for (std::string& file : contents_of(project_files("tests/formats", extension)))
      seeds.push_back(std::move(file));
  seeds.push_back(ui::write_workspace(ui::Workspace::blank()));
  return seeds;
}

}  // namespace kumiko::fuzz
