#include "core/engine/io/writer.hpp"

#include <algorithm>

#include "core/base/quote.hpp"
#include "core/engine/plan/record.hpp"
#include "core/input/json_path.hpp"
#include "core/kernels/run_error.hpp"

namespace kumiko::engine {
namespace {

constexpr std::int64_t kUnitsPerByte = 8;
constexpr double kLargestGuess = 1 << 27;
constexpr std::size_t kCellsBetweenPauses = 512;

/// Works out the path of a null from the origin that its tag kept.
NullOrigin locate_null(const Table& table, const sema::Inputs& inputs, const Span& origin) {
  if (origin.begin < table.json.size()) return {input::path_at(table.json, origin.begin), origin};
  const MissingKey& missing = table.missing_keys.at(origin.begin - table.json.size());
  std::string path = input::path_at(table.json, missing.offset);
  const std::vector<FieldId> chain = inputs.chain(missing.field);
  for (const FieldId step : std::span(chain).subspan(inputs.chain(missing.holder).size()))
    input::append_key(path, inputs[step].name);
  return {std::move(path), {table.file, missing.offset, missing.offset + 1}};
}

}  // namespace

bool Writer::advance(Budget& budget) {
  const std::vector<Request>& requests = store_.plan.requests;
  while (!error_ && texts_.size() < requests.size()) {
    if (budget.exhausted()) return false;
    const Request& request = requests[texts_.size()];
    const std::size_t before = bytes_finished_ + text_.size();
    step();
    const std::size_t bytes = bytes_finished_ + text_.size();
    budget.spend(kUnitsPerByte * static_cast<std::int64_t>(bytes - before));
    if (!error_ && bytes > limits::kResultBytes)
      error_ = result_too_large(request.name, request.span);
  }
  return true;
}

Writer::Layout Writer::layout_of(PlanNodeId id) const {
  const Graph& graph = store_.plan.graph;
  const PlanNode& node = graph[id];
  if (node.op != Op::Record) return {.kind = node.kind, .column = &store_.column(id)};
  Layout record{.is_record = true, .is_hash = node.is_hash};
  if (!is_always_present(graph, node)) record.column = &store_.column(presence_of(node));
  for (const PlanNodeId member : members_of(node)) record.members.push_back(layout_of(member));
  for (std::size_t i = 0; i < node.keys.size(); ++i)
    record.members[i].key = json_quoted(node.keys[i]) + ":";
  return record;
}

std::uint64_t Writer::bulk_of_boxes(const Layout& layout, std::size_t positions) {
  std::uint64_t bytes = 0;
  if (!layout.is_record) {
    for (std::size_t place = 0; layout.kind == Kind::Boxed && place < positions; ++place)
      bytes += value_in(layout.column->cells[place], Kind::Boxed).bulk();
  } else if (layout.column == nullptr) {
    for (const Layout& member : layout.members) bytes += bulk_of_boxes(member, positions);
  }
  return bytes;
}

void Writer::begin_result() {
  const PlanNodeId result = store_.plan.results[texts_.size()];
  const DomainId domain = store_.plan.graph[result].domain;
  layout_ = layout_of(result);
  // One large array may stand at every position, and writing up to the limit would take long.
  if (bulk_of_boxes(layout_, static_cast<std::size_t>(store_.extents.size(domain))) >
      limits::kResultBytes) {
    const Request& request = store_.plan.requests[texts_.size()];
    error_ = result_too_large(request.name, request.span);
    return;
  }
  domain_ = &store_.extents[domain];
  rows_.emplace(store_.extents, domain_->outer ? domain_->outer : IterationDomains::kScalar);
  place_ = row_end_ = 0;
  // Growing the text would copy it, so guess its size. Room that stays unused costs next to
  // nothing.
  const double guess = store_.extents.size(domain) * (layout_.kind == Kind::Float ? 20 : 6);
  text_.reserve(static_cast<std::size_t>(std::min(guess, kLargestGuess)));
}

void Writer::step() {
  if (!rows_) return begin_result();
  if (place_ < row_end_) return write_part_of_row();
  switch (rows_->next()) {
    case Odometer::Event::Open: return text_.open('[');
    case Odometer::Event::Close: return text_.close(']');
    case Odometer::Event::Position:
      if (domain_->levels.empty()) return write_position(layout_, 0);
      text_.open('[');
      row_end_ += static_cast<std::size_t>(
          store_.extents.range(domain_->levels.back(), rows_->at()).length);
      return write_part_of_row();
    case Odometer::Event::End:
      bytes_finished_ += texts_.emplace_back(text_.take()).size();
      rows_.reset();
  }
}

void Writer::write_part_of_row() {
  const bool is_plain = layout_.kind != Kind::Boxed && !layout_.column->tags.is_allocated();
  std::size_t count = is_plain ? std::min(row_end_ - place_, kCellsBetweenPauses) : 0;
  const Cell* cells = is_plain ? layout_.column->cells.data() + place_ : nullptr;
  // What lies in a heap may be of any length, so it is written alone.
  if (uses_heap(layout_.kind))
    count = static_cast<std::size_t>(std::find_if(cells, cells + count, is_in_heap) - cells);
  if (count > 0) {
    text_.cells(cells, count, layout_.kind);
    place_ += count;
  } else if (place_ < row_end_) {
    write_position(layout_, place_++);
  }
  if (place_ == row_end_) text_.close(']');
}

void Writer::write_position(const Layout& layout, std::size_t place) {
  if (const Tag tag = layout.column != nullptr ? layout.column->tag(place) : 0; tag != 0)
    return write_value(is_null(tag) ? Value() : store_.tags.value(tag));
  if (!layout.is_record) {
    const Cell& cell = layout.column->cells[place];
    if (layout.kind == Kind::Boxed || (layout.kind == Kind::Decimal && is_in_heap(cell)))
      return write_value(value_in(cell, layout.kind));
    return text_.cells(&cell, 1, layout.kind);
  }
  text_.open(layout.is_hash ? '{' : '[');
  for (const Layout& member : layout.members) {
    if (error_ || text_.size() > limits::kResultBytes) return;
    if (layout.is_hash) text_.key(member.key);
    write_position(member, place);
  }
  text_.close(layout.is_hash ? '}' : ']');
}

void Writer::write_value(const Value& value) {
  std::optional<Fault> fault = fault_in_result(value, store_.plan.requests[texts_.size()].span);
  if (!fault) return text_.value(value);
  const snast::Schema& schema = store_.plan.schema;
  if (fault->null_origin) {
    fault->null_origin = std::make_shared<const NullOrigin>(
        locate_null(store_.table, schema.inputs, fault->null_origin->span));
  }
  error_ = run_error(*fault, schema.declaration_spans);
}

}  // namespace kumiko::engine
