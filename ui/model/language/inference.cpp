#include "ui/model/language/inference.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/base/ascii.hpp"
#include "core/base/quote.hpp"

namespace kumiko::ui {
namespace {

using Sightings = Inference::Sightings;

/// An object with more keys than this is a table to look things up in, not a record.
constexpr std::size_t kMostKeys = 200;
constexpr std::size_t kDeepestField = 32;

sema::Inputs any_object() {
  sema::Inputs inputs;
  inputs[sema::Inputs::kRoot].demand = sema::Demand::Whole;
  return inputs;
}

bool is_name(std::string_view key) {
  return !key.empty() && !is_digit(key[0]) && std::ranges::all_of(key, is_word_character);
}

std::string element_name(std::string array) {
  const auto drop = [&](std::size_t letters) { return array.substr(0, array.size() - letters); };
  if (array.size() > 4 && array.ends_with("ies")) return drop(3) + "y";
  for (const std::string_view ending : {"sses", "xes", "ches", "shes"})
    if (array.ends_with(ending)) return drop(2);
  const bool is_plural =
      array.size() > 1 && array.ends_with('s') && !array.ends_with("ss") && !array.ends_with("us");
  if (is_plural) return drop(1);
  return array == "item" ? "element" : "item";
}

/// JSON cannot tell a float from a decimal, and an invoice in floats is off by a little.
bool sounds_like_money(std::string_view name) {
  constexpr std::array kWords{"amount", "balance", "cost", "discount", "fee", "price",
                              "rate",   "salary",  "tax",  "total",    "vat"};
  return std::ranges::any_of(
      kWords, [&](std::string_view word) { return name.find(word) != std::string_view::npos; });
}

void write_members(std::string& out, const Sightings& object, std::size_t depth);

void write_field(std::string& out, const Sightings& field, const std::string& name,
                 std::string remark, std::size_t depth) {
  const std::string indent(2 * depth, ' ');
  const bool is_known = field.type != TypeKind::Null && depth < kDeepestField;
  const Type type = is_known ? field.type : TypeKind::Any;
  if (type.is_container() && field.has_null) remark = "sometimes null, which only a scalar may be";
  if (field.has_too_many_keys) remark = "many keys: read one with fn(:fetch, ...)";
  if (remark.empty() && type.is(TypeKind::Float) && sounds_like_money(name))
    remark = "for money, write decimal";
  const bool has_block =
      type.is(TypeKind::Array) ||
      (type.is(TypeKind::Hash) && !field.members.empty() && !field.has_too_many_keys);
  out += fmt::format("{}{} :{}{}{}\n", indent, type.text(), name, has_block ? " do" : "",
                     remark.empty() ? "" : "  # " + remark);
  if (!has_block) return;
  if (type.is(TypeKind::Array)) {
    write_field(out, *field.element, element_name(name), "", depth + 1);
  } else {
    write_members(out, field, depth + 1);
  }
  out += indent + "end\n";
}

void write_members(std::string& out, const Sightings& object, std::size_t depth) {
  for (const Sightings& member : object.members) {
    if (!is_name(member.key)) {
      out += fmt::format("{}# {} is not a name, so no path can reach it\n",
                         std::string(2 * depth, ' '), json_quoted(shortened(member.key)));
      continue;
    }
    const std::size_t missing = object.objects - member.count;
    write_field(out, member, member.key,
                missing == 0 ? "" : fmt::format("missing from {} of {}", missing, object.objects),
                depth);
  }
}

}  // namespace

Inference::Inference(std::shared_ptr<const SourceFile> json)
    : json_(std::move(json)),
      any_object_(any_object()),
      reader_(any_object_, json_->text, FileId{0}, *this) {}

void Inference::see(TypeKind type) {
  if (next_ == nullptr) return;
  ++next_->count;
  if (type == TypeKind::Null) next_->has_null = true;
  if (type != TypeKind::Null && type != next_->type)
    next_->type = next_->type == TypeKind::Null ? type : common_type(next_->type, type).kind();
}

void Inference::open(FieldId /*field*/, bool is_array) {
  see(is_array ? TypeKind::Array : TypeKind::Hash);
  open_.push_back(next_);
  if (next_ == nullptr) return;
  if (!is_array) ++next_->objects;
  if (is_array && !next_->element) next_->element = std::make_unique<Sightings>();
  next_ = next_->element.get();
}

void Inference::undeclared_key(std::string_view key) {
  next_ = nullptr;
  if (open_.back() == nullptr) return;
  Sightings& object = *open_.back();
  auto place = object.member_places.find(key);
  if (place == object.member_places.end()) {
    object.has_too_many_keys = object.members.size() >= kMostKeys;
    if (object.has_too_many_keys) return;
    place = object.member_places.emplace(key, object.members.size()).first;
    object.members.push_back({.key = std::string(key)});
  }
  next_ = &object.members[place->second];
}

void Inference::close(FieldId /*field*/, std::size_t /*size*/) {
  // In an array the next value belongs where this one did; in an object a key comes first.
  next_ = open_.back();
  open_.pop_back();
}

std::string Inference::block() const {
  std::string out = "input do\n";
  write_members(out, root_, 2);
  if (root_.has_too_many_keys) out += fmt::format("    # Only the first {} keys.\n", kMostKeys);
  return out + "  end";
}

}  // namespace kumiko::ui
