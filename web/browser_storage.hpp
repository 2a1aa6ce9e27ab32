#pragma once

#include <emscripten/val.h>

#include "ui/model/keeping/storage.hpp"

namespace kumiko::ui {

/// The bytes of a text, to be copied before anything else runs: growing memory would detach them.
inline emscripten::val bytes_of(std::string_view text) {
  return emscripten::val(emscripten::typed_memory_view(
      text.size(), reinterpret_cast<const std::uint8_t*>(text.data())));
}

/// Hands each call on to storage.js.
class BrowserStorage final : public Storage {
 public:
  explicit BrowserStorage(emscripten::val script) : script_(std::move(script)) {}

  [[nodiscard]] std::vector<std::string> keys() const override {
    return emscripten::vecFromJSArray<std::string>(script_.call<emscripten::val>("keys"));
  }
  [[nodiscard]] std::optional<std::string> read(const std::string& key) const override {
    return text_or_nothing(script_.call<emscripten::val>("read", key));
  }
  void write(const std::string& key, std::string_view text) override {
    const auto failure =
        text_or_nothing(script_.call<emscripten::val>("write", key, std::string(text)));
    if (failure) throw StorageError(*failure);
  }
  void remove(const std::string& key) override { script_.call<void>("remove", key); }

  void write_large(const std::string& key, std::string_view text) override {
    script_.call<void>("writeLarge", emscripten::val(key), bytes_of(text));
  }
  void remove_large(const std::string& key) override { script_.call<void>("removeLarge", key); }

  [[nodiscard]] std::optional<std::string> last_shown() const override {
    return text_or_nothing(script_.call<emscripten::val>("lastShown"));
  }
  void set_last_shown(const std::string& id) override { script_.call<void>("setLastShown", id); }

 private:
  static std::optional<std::string> text_or_nothing(const emscripten::val& value) {
    return value.isNull() ? std::nullopt : std::optional(value.as<std::string>());
  }

  emscripten::val script_;
};

}  // namespace kumiko::ui
