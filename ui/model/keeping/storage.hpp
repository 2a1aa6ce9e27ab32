#pragma once

#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace kumiko::ui {

/// Its message completes "Your work is not being saved: ...".
class StorageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Texts that outlive the program, by key. Other tabs or windows may use it at the same time.
/// Only writing fails, with a StorageError, and then the old text is still there.
class Storage {
 public:
  virtual ~Storage() = default;

  [[nodiscard]] virtual std::vector<std::string> keys() const = 0;
  [[nodiscard]] virtual std::optional<std::string> read(const std::string& key) const = 0;
  virtual void write(const std::string& key, std::string_view text) = 0;
  virtual void remove(const std::string& key) = 0;

  /// A browser keeps large inputs elsewhere, and answers later: see `FetchLargeInput`.
  virtual void write_large(const std::string& key, std::string_view text) { write(key, text); }
  virtual void remove_large(const std::string& key) { remove(key); }

  /// The workspace that this tab showed before it was reloaded, where the platform can tell.
  [[nodiscard]] virtual std::optional<std::string> last_shown() const { return std::nullopt; }
  virtual void set_last_shown(const std::string& /*id*/) {}
};

/// For when there is nowhere to save.
class MemoryStorage : public Storage {
 public:
  [[nodiscard]] std::vector<std::string> keys() const override {
    std::vector<std::string> all;
    all.reserve(texts.size());
    for (const auto& [key, text] : texts) all.push_back(key);
    return all;
  }
  [[nodiscard]] std::optional<std::string> read(const std::string& key) const override {
    return texts.contains(key) ? std::optional(texts.at(key)) : std::nullopt;
  }
  void write(const std::string& key, std::string_view text) override { texts[key] = text; }
  void remove(const std::string& key) override { texts.erase(key); }

  std::map<std::string, std::string> texts;
};

}  // namespace kumiko::ui
