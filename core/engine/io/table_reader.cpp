#include "core/engine/io/table_reader.hpp"

#include <algorithm>

#include "core/engine/storage/limit_error.hpp"
#include "core/engine/storage/statistics.hpp"
#include "core/engine/storage/tags.hpp"

namespace kumiko::engine {
namespace {

using Boundary = input::Reader::Boundary;

constexpr std::string_view kWhiteSpace = " \t\r\n";
/// As a multiple of the shortest. A longer piece would not stay in its thread's cache.
constexpr std::size_t kLongestPiece = 2;

/// What stands between two elements: the comma, any brackets, and the first key.
std::string_view separator_at(std::string_view json, std::size_t offset) {
  constexpr std::size_t kLongest = 256;
  const std::string_view next =
      json.substr(std::min(json.find(',', offset), json.size()), kLongest);
  const std::size_t value = std::min(next.find_first_not_of(" \t\r\n[{", 1), next.size());
  const bool has_key = next.substr(0, value).find('{') != std::string_view::npos;
  return next.substr(0, has_key ? next.find(':') : value);
}

/// Makes room for so many parts like this one. Growing by steps would break up huge pages.
void make_room(Table& table, const Table& part, std::size_t parts) {
  for (const FieldId field : part.fields.ids()) {
    const std::size_t size = part.fields[field].values.cells.size();
    if (size > 0) table.fields[field].values.cells.reserve(size * parts);
  }
}

}  // namespace

struct TableReader::Helper {
  explicit Helper(const sema::Inputs& inputs) : sink(inputs, {}, part) {}

  Table part;
  ColumnSink sink;
  std::optional<std::size_t> elements;
  input::TableConverter::Piece piece;
};

TableReader::TableReader(const sema::Inputs& inputs, std::span<const FieldId> boxed, Table& table,
                         const Runtime& runtime)
    : inputs_(inputs),
      table_(table),
      // A boxed container is built in one piece.
      threads_(boxed.empty() && runtime.thread_count() > 1 ? runtime.threads : nullptr),
      shortest_piece_(runtime.lanes * 8),
      sink_(inputs, boxed, table) {}

TableReader::~TableReader() = default;

void TableReader::start(std::string_view json, FileId file,
                        std::span<input::TableConverter> tables) {
  tables_ = tables;
  table_.heap.clear();
  table_.other_heaps.clear();
  sink_.restart(json, file, table_.heap);
  may_share_ = threads_ != nullptr && json.size() > 32 * shortest_piece_;
  error_.reset();
}

bool TableReader::advance(Budget& budget) {
  try {
    if (!read(budget)) return false;
    error_ = sink_.reader.error();
    for (input::TableConverter& rows : tables_)
      if (!error_ && !read_rows(rows))
        error_ = {.code = "table", .message = "a table needs to be read as a whole"};
    if (!error_) finish();
  } catch (const LimitError& limit) {
    error_ = {.code = "limit",
              .message = std::string("in the input: ") + limit.what(),
              .span = {table_.file}};
  }
  return true;
}

bool TableReader::read(Budget& budget) {
  input::Reader& reader = sink_.reader;
  while (may_share_ && !budget.exhausted()) {
    const std::size_t before = reader.offset();
    Budget little(static_cast<std::int64_t>(shortest_piece_));
    if (const std::optional<Boundary> boundary = reader.boundary(shortest_piece_);
        (!boundary || !read_in_parallel(*boundary)) && reader.advance(little))
      return true;
    budget.spend(2 * static_cast<std::int64_t>(reader.offset() - before));
  }
  return !may_share_ && reader.advance(budget);
}

/// The pieces grow with the array, so little is wasted when it ends. The last offset ends the last
/// piece.
std::vector<std::size_t> TableReader::guess_boundaries(const Boundary& first) const {
  const std::string_view json = table_.json;
  const std::string_view separator = separator_at(json, first.offset);
  const std::size_t piece =
      std::min(first.offset - first.array_start, kLongestPiece * shortest_piece_);
  std::vector<std::size_t> offsets{first.offset};
  while (offsets.size() < threads_->size()) {
    const std::size_t from = std::min(offsets.back() + piece, json.size());
    const std::size_t found = json.substr(from, piece).find(separator);
    if (found == std::string_view::npos || separator.empty()) break;
    offsets.push_back(
        std::max(json.find_last_not_of(kWhiteSpace, from + found - 1), offsets.back()) + 1);
  }
  offsets.push_back(offsets.back() + piece);
  return offsets;
}

bool TableReader::read_in_parallel(const Boundary& first) {
  const std::vector<std::size_t> offsets = guess_boundaries(first);
  const std::size_t count = offsets.size() - 1;
  make_helpers(count);
  threads_->run(count, [&](std::size_t i) {
    Boundary from = first;
    from.offset = offsets[i];
    Helper& helper = *helpers_[i];
    helper.sink.restart(table_.json, table_.file, *table_.other_heaps[i]);
    helper.elements = helper.sink.reader.read_elements(from, offsets[i + 1]);
  });
  may_share_ = helpers_[0]->elements.has_value();
  for (std::size_t i = 0; i < count && sink_.reader.offset() == offsets[i]; ++i) {
    const Helper& helper = *helpers_[i];
    if (!helper.elements) break;
    adopt(helper.part);
    sink_.reader.skip_elements(*helper.elements, helper.sink.reader.offset());
  }
  return sink_.reader.offset() > first.offset;
}

bool TableReader::read_rows(input::TableConverter& rows) try {
  const std::size_t most = threads_ ? threads_->size() : 1;
  make_helpers(most);
  for (std::size_t first = 0; first < rows.piece_count(); first += most) {
    const auto read_piece = [&](std::size_t i) {
      Helper& helper = *helpers_[i];
      helper.sink.restart({}, table_.file, *table_.other_heaps[i]);
      helper.elements = rows.read(first + i, helper.piece, helper.sink.reader);
      // A null's place in a piece means nothing in the document.
      for (FieldColumns& field : helper.part.fields)
        for (std::size_t at = 0; at < field.values.tags.size(); ++at)
          field.values.tags[at] &= kNull;
    };
    const std::size_t count = std::min(most, rows.piece_count() - first);
    threads_ ? threads_->run(count, read_piece) : read_piece(0);
    for (std::size_t i = 0; i < count; ++i) {
      const Helper& helper = *helpers_[i];
      rows.learn_from(helper.piece);
      adopt(helper.part);
      table_.fields[rows.array()].lengths.cells[0] += *helper.elements;
    }
    if (first == 0) make_room(table_, helpers_[0]->part, rows.piece_count() + 1);
  }
  return !rows.settle();
} catch (const input::DataError&) {
  return false;
}

void TableReader::make_helpers(std::size_t count) {
  while (helpers_.size() < count) helpers_.push_back(std::make_unique<Helper>(inputs_));
  while (table_.other_heaps.size() < count) table_.other_heaps.push_back(std::make_unique<Heap>());
}

void TableReader::adopt(const Table& part) {
  const Tag first_missing = origin_at(static_cast<std::uint32_t>(table_.json.size()));
  const Tag renumbering = origin_at(static_cast<std::uint32_t>(table_.missing_keys.size()));
  table_.missing_keys.insert(table_.missing_keys.end(), part.missing_keys.begin(),
                             part.missing_keys.end());
  for (const FieldId field : part.fields.ids()) {
    const FieldColumns& from = part.fields[field];
    Column& values = table_.fields[field].values;
    const std::size_t first = values.cells.size();
    values.cells.append(from.values.cells.data(), from.values.cells.size());
    table_.fields[field].lengths.cells.append(from.lengths.cells.data(), from.lengths.cells.size());
    const std::size_t tags = std::min(from.values.tags.size(), from.values.cells.size());
    for (std::size_t i = 0; i < tags; ++i) {
      const Tag tag = from.values.tags[i];
      values.set_tag(first + i, tag >= first_missing ? tag + renumbering : tag);
    }
  }
}

void TableReader::finish() {
  for (std::size_t i = 0; i < table_.fields.size(); ++i) {
    FieldColumns& field = table_.fields[FieldId::at(i)];
    const Cells& lengths = field.lengths.cells;
    if (lengths.size() > 0) field.starts.cells.resize(lengths.size());
    Cell start = 0;
    Cell differences = 0;
    for (std::size_t row = 0; row < lengths.size(); start += lengths[row++]) {
      field.starts.cells[row] = start;
      differences |= lengths[row] ^ lengths[0];
    }
    field.has_one_length = differences == 0;
    field.starts.has_statistics = field.lengths.has_statistics = true;

    for (Column* column : {&field.values, &field.starts, &field.lengths}) {
      if (column->tagged.any()) column->tags.extend(column->cells.size());
      if (column->cells.size() == 1) column->spread_single_value();
    }
    gather_statistics(field.values, kind_of(inputs_[FieldId::at(i)].type.kind()));
  }
}

}  // namespace kumiko::engine
