#include "core/engine/io/table_reader.hpp"

#include <algorithm>

#include "core/engine/storage/limit_error.hpp"
#include "core/engine/storage/tags.hpp"

namespace kumiko::engine {

TableReader::TableReader(const sema::Inputs& inputs, std::span<const FieldId> boxed,
                         std::string_view json, FileId file, Table& table)
    : inputs_(inputs),
      table_(table),
      storage_(inputs.size(), Storage::None),
      builder_(inputs),
      reader_(inputs, json, file, *this) {
  table.fields.resize(inputs.size());
  table.json = json;
  table.file = file;
  for (const FieldId field : inputs.ids()) {
    const Type& type = inputs[field].type;
    if (!type.is_container())
      storage_[field] = type.is(TypeKind::Any) ? Storage::Boxed : Storage::Typed;
  }
  for (const FieldId field : boxed) storage_[field] = Storage::Boxed;
}

bool TableReader::advance(Budget& budget) {
  try {
    if (!reader_.advance(budget)) return false;
    error_ = reader_.error();
    if (!error_) finish();
  } catch (const LimitError& limit) {
    error_ = {.code = "limit",
              .message = std::string("in the input: ") + limit.what(),
              .span = {table_.file}};
  }
  return true;
}

void TableReader::null(FieldId field, const Span& span) {
  if (builder_.is_building()) builder_.null(field, span);
  if (storage(field) == Storage::None) return;
  append(field, 0);
  Column& column = table_.fields[field].values;
  column.set_tag(column.cells.size() - 1, kNull | origin_at(span.begin));
}

void TableReader::missing(FieldId field, FieldId holder, const Span& span) {
  const auto origin = static_cast<std::uint32_t>(table_.json.size() + table_.missing_keys.size());
  table_.missing_keys.push_back({field, holder, span.begin});
  null(field, {span.file, origin, origin});
}

void TableReader::integer(FieldId field, std::int64_t value) {
  if (storage(field) == Storage::Typed) append(field, static_cast<Cell>(value));
  if (!needs_value(field)) return;
  builder_.integer(field, value);
  append_if_boxed(field);
}

void TableReader::floating(FieldId field, double value) {
  if (storage(field) == Storage::Typed) append(field, std::bit_cast<Cell>(value));
  if (!needs_value(field)) return;
  builder_.floating(field, value);
  append_if_boxed(field);
}

void TableReader::decimal(FieldId field, const Decimal& value) {
  append(field, table_.heap.decimal(value));
  if (builder_.is_building()) builder_.decimal(field, value);
}

void TableReader::string(FieldId field, std::string_view value) {
  if (storage(field) == Storage::Typed) append(field, table_.heap.string(value));
  if (!needs_value(field)) return;
  builder_.string(field, value);
  append_if_boxed(field);
}

void TableReader::boolean(FieldId field, bool value) {
  if (storage(field) == Storage::Typed) append(field, value ? kTrue : 0);
  if (!needs_value(field)) return;
  builder_.boolean(field, value);
  append_if_boxed(field);
}

void TableReader::open(FieldId field, bool is_array) {
  if (needs_value(field)) builder_.open(field, is_array);
}

void TableReader::undeclared_key(std::string_view key) {
  if (builder_.is_building()) builder_.undeclared_key(key);
}

void TableReader::close(FieldId field, std::size_t size) {
  if (field && inputs_[field].type.is(TypeKind::Array))
    table_.fields[field].lengths.cells.push_back(size);
  if (!builder_.is_building()) return;
  builder_.close(field, size);
  append_if_boxed(field);
}

void TableReader::numbers(FieldId field, std::span<const Cell> bits) {
  Cells& cells = table_.fields[field].values.cells;
  cells.resize(cells.size() + bits.size());
  std::ranges::copy(bits, cells.data() + cells.size() - bits.size());
}

void TableReader::append_if_boxed(FieldId field) {
  if (storage(field) == Storage::Boxed) append(field, table_.heap.box(builder_.latest()));
}

void TableReader::finish() {
  for (FieldColumns& field : table_.fields) {
    const Cells& lengths = field.lengths.cells;
    field.starts.cells.resize(lengths.size());
    Cell start = 0;
    for (std::size_t i = 0; i < lengths.size(); start += lengths[i++])
      field.starts.cells[i] = start;

    for (Column* column : {&field.values, &field.starts, &field.lengths}) {
      if (column->tags.is_allocated()) column->tags.extend(column->cells.size());
      if (column->cells.size() == 1) column->spread_single_value();
    }
  }
}

}  // namespace kumiko::engine
