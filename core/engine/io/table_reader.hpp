#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/engine/storage/table.hpp"
#include "core/input/reader.hpp"
#include "core/input/value_builder.hpp"

namespace kumiko::engine {

/// Fills a table from JSON text, which must outlive the table.
class TableReader final : private input::Sink {
 public:
  /// Every demanded scalar gets a column. Of the arrays and hashes, only `boxed` do.
  TableReader(const sema::Inputs& inputs, std::span<const FieldId> boxed, std::string_view json,
              FileId file, Table& table);

  /// True once the table is complete, or there is an error.
  bool advance(Budget& budget);
  const std::optional<Diagnostic>& error() const { return error_; }
  double progress() const { return reader_.progress(); }

 private:
  void null(FieldId field, const Span& span) override;
  void missing(FieldId field, FieldId holder, const Span& span) override;
  void integer(FieldId field, std::int64_t value) override;
  void floating(FieldId field, double value) override;
  void decimal(FieldId field, const Decimal& value) override;
  void string(FieldId field, std::string_view value) override;
  void boolean(FieldId field, bool value) override;
  void open(FieldId field, bool is_array) override;
  void undeclared_key(std::string_view key) override;
  void close(FieldId field, std::size_t size) override;
  bool takes_columns(FieldId element) const override { return !needs_value(element); }
  void numbers(FieldId field, std::span<const Cell> bits) override;

  enum class Storage : std::uint8_t { None, Typed, Boxed };
  Storage storage(FieldId field) const { return field ? storage_[field] : Storage::None; }
  /// Whether the value is, or is part of, one that is boxed.
  bool needs_value(FieldId field) const {
    return builder_.is_building() || storage(field) == Storage::Boxed;
  }
  void append(FieldId field, Cell cell) { table_.fields[field].values.cells.push_back(cell); }
  void append_if_boxed(FieldId field);
  void finish();

  const sema::Inputs& inputs_;
  Table& table_;
  IdVector<FieldId, Storage> storage_;
  input::ValueBuilder builder_;
  input::Reader reader_;
  std::optional<Diagnostic> error_;
};

}  // namespace kumiko::engine
