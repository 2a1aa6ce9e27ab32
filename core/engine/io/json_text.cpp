#include "core/engine/io/json_text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <utility>

#include "core/base/quote.hpp"
#include "core/engine/storage/heap.hpp"
#include "core/input/word_scan.hpp"
#include "core/kernels/number_text.hpp"
#include "core/kernels/value_text.hpp"

namespace kumiko::engine {
namespace {

constexpr std::size_t kLongestInteger = 20;

char* write_text(char* out, std::string_view text) {
  std::memcpy(out, text.data(), text.size());
  return out + text.size();
}

char* write_integer(char* out, Cell cell) {
  if (cell >= 10)
    return std::to_chars(out, out + kLongestInteger, static_cast<std::int64_t>(cell)).ptr;
  *out = static_cast<char>('0' + cell);
  return out + 1;
}

char* write_json_float(char* out, double value) {
  if (std::isfinite(value)) return write_float(out, value);
  return write_text(write_float(write_text(out, "\""), value), "\"");
}

bool needs_escape(char c) { return static_cast<unsigned char>(c) < ' ' || c == '"' || c == '\\'; }

}  // namespace

inline char* JsonText::begin_item() {
  if (staged_ + kLongestItem >= stage_.size()) flush();
  stage_[staged_] = ',';
  return &stage_[staged_ + (needs_comma_ ? 1 : 0)];
}

inline void JsonText::end_item(const char* end) {
  staged_ = static_cast<std::size_t>(end - stage_.data());
  needs_comma_ = true;
}

void JsonText::open(char bracket) {
  end_item(write_text(begin_item(), {&bracket, 1}));
  needs_comma_ = false;
}

void JsonText::close(char bracket) {
  needs_comma_ = false;
  end_item(write_text(begin_item(), {&bracket, 1}));
}

void JsonText::key(std::string_view quoted) {
  if (quoted.size() <= kLongestItem) {
    end_item(write_text(begin_item(), quoted));
  } else {
    end_item(begin_item());
    flush();
    text_ += quoted;
  }
  needs_comma_ = false;
}

/// The place stays in a local variable, which the compiler can keep in a register.
template <class Write>
void JsonText::short_items(std::span<const Cell> cells, const Write& write) {
  const char* full = stage_.data() + stage_.size() - kLongestItem;
  for (auto cell = cells.begin(); cell != cells.end();) {
    char* out = begin_item();
    do {
      out = write(out, *cell++);
      *out++ = ',';
    } while (cell != cells.end() && out < full);
    end_item(out - 1);
  }
}

void JsonText::cells(const Cell* cells, std::size_t count, Kind kind) {
  const std::span<const Cell> all(cells, count);
  switch (kind) {
    case Kind::Integer:
      return short_items(all, [](char* out, Cell cell) { return write_integer(out, cell); });
    case Kind::Float:
      return short_items(all, [](char* out, Cell cell) {
        return write_json_float(out, std::bit_cast<double>(cell));
      });
    case Kind::Boolean:
      return short_items(all, [](char* out, Cell cell) {
        // A branch would be guessed wrongly half the time.
        const std::size_t truth = cell & 1;
        return write_text(out, {&"falsetrue,"[5 * truth], 5}) - truth;
      });
    case Kind::String:
      for (const Cell& cell : all) string_cell(cell);
      return;
    default:
      for (const Cell cell : all) string(decimal_in(cell).text());
  }
}

void JsonText::string_cell(const Cell& cell) {
  const std::string_view text = string_in(cell);
  const Cell bytes = cell >> 8;
  if (is_in_heap(cell) || input::word::leading_plain_text(bytes) < std::ssize(text))
    return string(text);
  char* out = write_text(begin_item(), "\"");
  std::memcpy(out, &bytes, sizeof(bytes));
  end_item(write_text(out + text.size(), "\""));
}

void JsonText::string(std::string_view text) {
  if (text.size() + 2 <= kLongestItem && std::ranges::none_of(text, needs_escape))
    return end_item(write_text(write_text(write_text(begin_item(), "\""), text), "\""));
  end_item(begin_item());
  flush();
  append_json_string(text_, text);
}

void JsonText::value(const Value& value) {
  end_item(begin_item());
  flush();
  append_json(text_, value);
}

std::string JsonText::take() {
  flush();
  needs_comma_ = false;
  return std::exchange(text_, {});
}

void JsonText::flush() { text_.append(stage_.data(), std::exchange(staged_, 0)); }

}  // namespace kumiko::engine
