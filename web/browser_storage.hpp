#pragma once

#include <emscripten/val.h>

#include <map>
#include <utility>

#include "ui/model/persistence/storage.hpp"

namespace kumiko::ui {

/// The bytes of a text, to be copied before anything else runs: growing memory would detach them.
inline emscripten::val bytes_of(std::string_view text) {
  return emscripten::val(emscripten::typed_memory_view(
      text.size(), reinterpret_cast<const std::uint8_t*>(text.data())));
}

/// Hands each call on to storage.js, and its answers back to the library.
class BrowserStorage final : public Storage {
 public:
  using Value = emscripten::val;

  explicit BrowserStorage(Value script) : script_(std::move(script)) {}

  void transact(Decide decide, Done done) override {
    decide_ = std::move(decide);
    done_ = std::move(done);
    script_.call<void>("transact");
  }
  void fetch_input(const std::string& key, Fetched fetched) override {
    fetches_.emplace(key, std::move(fetched));
    script_.call<void>("fetchInput", key);
  }

  [[nodiscard]] std::vector<std::string> local_keys() override {
    return strings_of(checked(script_.call<Value>("localKeys")));
  }
  [[nodiscard]] std::optional<std::string> read_local(const std::string& key) override {
    return text_or_nothing(checked(script_.call<Value>("readLocal", key)));
  }
  void write_local(const std::string& key, std::string_view text) override {
    checked(script_.call<Value>("writeLocal", Value(key), bytes_of(text)));
  }
  void remove_local(const std::string& key) override { script_.call<void>("removeLocal", key); }

  void hold(const std::string& name) override { script_.call<void>("hold", name); }
  void release(const std::string& name) override { script_.call<void>("release", name); }

  [[nodiscard]] std::string read_session(const std::string& key) override {
    return script_.call<std::string>("readSession", key);
  }
  void write_session(const std::string& key, const std::string& text) override {
    script_.call<void>("writeSession", key, text);
  }

  void ask_for_persistence() override { script_.call<void>("askForPersistence"); }
  [[nodiscard]] Persistence persistence() const override {
    const Value answer = script_["isPersistent"];
    if (answer.isNull()) return Persistence::Unknown;
    return answer.isTrue() ? Persistence::Granted : Persistence::Refused;
  }

  // The script's answers. database.js describes the objects.

  Value decide(const Value& found) {
    DatabaseState state;
    for (const Value& record : emscripten::vecFromJSArray<Value>(found["records"]))
      state.records[record["key"].as<std::string>()] = text_or_nothing(record["text"]);
    for (const std::string& key : strings_of(found["inputs"])) state.inputs.insert(key);
    for (const std::string& name : strings_of(found["held"])) state.held.insert(name);

    const DatabaseChanges decided = decide_(std::move(state));
    Value changes = Value::object();
    changes.set("inputKey", decided.input_key);
    changes.set("input",
                decided.input ? bytes_of(decided.input->text).call<Value>("slice") : Value::null());
    changes.set("recordKey", decided.record_key);
    changes.set("record", decided.record);
    changes.set("removals", Value::array(decided.removals));
    return changes;
  }
  void finish_transaction(const Failure& failure) {
    decide_ = nullptr;
    std::exchange(done_, nullptr)(failure);
  }
  void finish_fetch(const std::string& key, std::optional<std::string> text,
                    const Failure& failure) {
    fetches_.extract(key).mapped()(std::move(text), failure);
  }

 private:
  static Value checked(const Value& attempt) {
    if (attempt["failure"].isString()) throw StorageError(attempt["failure"].as<std::string>());
    return attempt["value"];
  }
  static std::optional<std::string> text_or_nothing(const Value& value) {
    return value.isNull() ? std::nullopt : std::optional(value.as<std::string>());
  }
  static std::vector<std::string> strings_of(const Value& array) {
    return emscripten::vecFromJSArray<std::string>(array);
  }

  Value script_;
  Decide decide_;
  Done done_;
  std::multimap<std::string, Fetched> fetches_;
};

}  // namespace kumiko::ui
