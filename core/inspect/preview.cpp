#include "core/inspect/preview.hpp"

#include "core/base/quote.hpp"
#include "core/base/utf8.hpp"
#include "core/kernels/value_text.hpp"

namespace kumiko::inspect {
namespace {

/// Stops once the text is long enough, however large the value is.
class Previewer {
 public:
  explicit Previewer(std::size_t room) : room_(room) {}

  void add(const Value& value) {
    switch (value.kind()) {
      case ValueKind::Null: text_ += "null"; return;
      case ValueKind::Fault: text_ += "<" + value.as_fault().reason + ">"; return;
      case ValueKind::String: return add_string(value.as_string());
      case ValueKind::List:
        return add_items('[', ']', value.items().size(), [&](auto i) { add(value.items()[i]); });
      case ValueKind::Object:
        return add_items('{', '}', value.members().size(), [&](auto i) {
          add_string(value.members()[i].first);
          text_ += ": ";
          add(value.members()[i].second);
        });
      default: text_ += literal_text(value);
    }
  }

  void add(const engine::Result& result, std::size_t level, std::size_t index) {
    if (level == result.shape->rank()) return add(result.values.at(index));
    const std::size_t first = result.shape->starts[level][index];
    add_items('[', ']', result.shape->length(level, index),
              [&](std::size_t i) { add(result, level + 1, first + i); });
  }

  std::string finish() && {
    if (text_.size() > room_) text_ = std::string(utf8::start_of(text_, room_)) + "…";
    return std::move(text_);
  }

 private:
  void add_string(std::string_view text) {
    append_json_string(text_, utf8::start_of(text, room_ + 4));
  }

  template <class AddItem>
  void add_items(char opener, char closer, std::size_t count, const AddItem& add_item) {
    text_ += opener;
    for (std::size_t i = 0; i < count && text_.size() <= room_; ++i) {
      if (i > 0) text_ += ", ";
      add_item(i);
    }
    text_ += closer;
  }

  std::size_t room_;
  std::string text_;
};

}  // namespace

std::string preview(const Value& value, std::size_t room) {
  Previewer previewer(room);
  previewer.add(value);
  return std::move(previewer).finish();
}

std::string preview(const engine::Result& result, std::size_t level, std::size_t index,
                    std::size_t room) {
  Previewer previewer(room);
  previewer.add(result, level, index);
  return std::move(previewer).finish();
}

}  // namespace kumiko::inspect
