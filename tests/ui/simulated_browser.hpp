#pragma once

#include <algorithm>
#include <deque>
#include <random>
#include <set>

#include "tests/ui/fixtures.hpp"
#include "ui/model/view/save_status.hpp"

// A browser's storage that answers only when a test lets it, and fails when a test wants it to.

namespace kumiko::ui {

class TabStorage;

/// What all tabs share.
struct Origin {
  /// Ways to break what `Storage` promises, to show that the simulation notices.
  enum class Defect { None, ConfirmsRefusedWrite, DoesNotIsolate, HidesUnreadableRecord };

  bool happens(double chance) { return static_cast<double>(random() % 1000) < chance * 1000; }
  [[nodiscard]] std::size_t count(std::string_view prefix) const {
    std::size_t found = 0;
    for (const auto* store : {&contents.database, &contents.local})
      for (const auto& [key, text] : *store) found += key.starts_with(prefix) ? 1 : 0;
    return found;
  }

  MemoryStorage::Contents contents;
  std::set<std::pair<std::string, const TabStorage*>> holds;
  const TabStorage* transacting_tab = nullptr;
  std::int64_t time = 1'800'000'000'000;
  std::uint32_t seed = 1;
  std::mt19937 random{seed};

  bool database_is_full = false;
  bool local_store_is_full = false;
  double read_failure_chance = 0;
  /// As on the desktop, where a commit is several renames and may stop between them.
  bool commits_in_steps = false;
  /// False as for a page that is served over plain HTTP.
  bool has_locks = true;
  Persistence persistence = Persistence::Unknown;
  Persistence answer_on_persistence = Persistence::Granted;
  Defect defect = Defect::None;
};

class TabStorage final : public Storage {
 public:
  using Session = std::map<std::string, std::string>;

  TabStorage(Origin& origin, Session& session) : origin_(origin), session_(session) {}
  TabStorage(const TabStorage&) = delete;
  TabStorage& operator=(const TabStorage&) = delete;
  /// A transaction whose tab has gone may still commit.
  ~TabStorage() override {
    if (phase_ == Phase::Decided) commit(origin_.happens(0.5));
    std::erase_if(origin_.holds, [&](const auto& hold) { return hold.second == this; });
  }

  /// Takes one step of what is under way, and gives whether there was one to take.
  bool step() {
    if (!fetches_.empty() && (phase_ == Phase::Idle || origin_.happens(0.5))) return answer_fetch();
    switch (phase_) {
      case Phase::Idle: return false;
      case Phase::Asked: return start();
      case Phase::Decided: commit(false); return true;
      case Phase::Ended: phase_ = Phase::Idle; std::exchange(done_, nullptr)(Failure(failure_));
    }
    return true;
  }

  void transact(Decide decide, Done done) override {
    if (phase_ != Phase::Idle) throw std::logic_error("two transactions at once");
    decide_ = std::move(decide);
    done_ = std::move(done);
    phase_ = Phase::Asked;
    // A browser is asked for its locks beforehand, so they may be out of date.
    held_.clear();
    for (const auto& [name, tab] : origin_.holds)
      if (tab != this && origin_.has_locks) held_.insert(name);
  }
  void fetch_input(const std::string& key, Fetched fetched) override {
    fetches_.emplace_back(key, std::move(fetched));
  }

  std::vector<std::string> local_keys() override {
    if (read_fails()) throw StorageError("it cannot be read");
    std::vector<std::string> keys;
    keys.reserve(origin_.contents.local.size());
    for (const auto& [key, text] : origin_.contents.local) keys.push_back(key);
    return keys;
  }
  std::optional<std::string> read_local(const std::string& key) override {
    if (read_fails()) throw StorageError("it cannot be read");
    const auto& local = origin_.contents.local;
    return local.contains(key) ? std::optional(local.at(key)) : std::nullopt;
  }
  void write_local(const std::string& key, std::string_view text) override {
    if (origin_.local_store_is_full) throw StorageError("it is full");
    origin_.contents.local[key] = text;
  }
  void remove_local(const std::string& key) override { origin_.contents.local.erase(key); }

  void hold(const std::string& name) override { origin_.holds.emplace(name, this); }
  void release(const std::string& name) override { origin_.holds.erase({name, this}); }
  std::string read_session(const std::string& key) override { return session_[key]; }
  void write_session(const std::string& key, const std::string& text) override {
    session_[key] = text;
  }
  void ask_for_persistence() override { origin_.persistence = origin_.answer_on_persistence; }
  [[nodiscard]] Persistence persistence() const override { return origin_.persistence; }
  [[nodiscard]] std::int64_t now() const override { return origin_.time; }
  std::string new_id() override { return std::to_string(origin_.random()); }

 private:
  enum class Phase { Idle, Asked, Decided, Ended };

  bool read_fails() { return origin_.happens(origin_.read_failure_chance); }

  bool answer_fetch() {
    const auto [key, fetched] = std::move(fetches_.front());
    fetches_.pop_front();
    const auto& database = origin_.contents.database;
    if (read_fails()) {
      fetched(std::nullopt, "it cannot be read");
    } else {
      fetched(database.contains(key) ? std::optional(database.at(key)) : std::nullopt, "");
    }
    return true;
  }

  bool start() {
    if (origin_.transacting_tab != nullptr && origin_.defect != Origin::Defect::DoesNotIsolate)
      return false;
    if (read_fails()) {
      failure_ = "it cannot be read";
      phase_ = Phase::Ended;
      return true;
    }
    DatabaseState state = origin_.contents.state();
    state.held = held_;
    for (auto& [key, text] : state.records)
      if (read_fails()) text.reset();
    if (origin_.defect == Origin::Defect::HidesUnreadableRecord)
      std::erase_if(state.records, [](const auto& record) { return !record.second; });
    origin_.transacting_tab = this;
    changes_ = decide_(std::move(state));
    phase_ = Phase::Decided;
    return true;
  }

  void commit(bool is_cut_short) {
    const bool is_refused =
        origin_.database_is_full && (changes_.input || !changes_.record_key.empty());
    failure_ =
        is_refused && origin_.defect != Origin::Defect::ConfirmsRefusedWrite ? "it is full" : "";
    if (is_refused || is_cut_short) {
      changes_.removals.clear();
      if (!origin_.commits_in_steps || origin_.happens(0.5)) changes_.record_key.clear();
      if (changes_.record_key.empty() && !(origin_.commits_in_steps && origin_.happens(0.5)))
        changes_.input.reset();
    }
    origin_.contents.commit(changes_);
    origin_.transacting_tab = nullptr;
    phase_ = Phase::Ended;
  }

  Origin& origin_;
  Session& session_;
  Phase phase_ = Phase::Idle;
  Decide decide_;
  Done done_;
  std::set<std::string> held_;
  DatabaseChanges changes_;
  Failure failure_;
  std::deque<std::pair<std::string, Fetched>> fetches_;
};

/// A page over that storage. Its session outlasts a reload or a crash.
class Tab {
 public:
  explicit Tab(Origin& origin, TabStorage::Session session = {})
      : origin_(origin), session_(std::move(session)) {
    restart();
  }
  Tab(const Tab&) = delete;
  Tab& operator=(const Tab&) = delete;
  ~Tab() = default;

  Playground* operator->() { return model_.get(); }
  Playground& model() { return *model_; }
  [[nodiscard]] const TabStorage::Session& session() const { return session_; }

  /// As the page does, it saves in the same task as the action. Storage has yet to answer.
  Tab& act(const Action& action) {
    model_->apply(action);
    model_->work(Milliseconds(0));
    return *this;
  }
  bool step() {
    if (!storage_->step()) return false;
    model_->apply(StorageAnswered{});
    return true;
  }
  /// Lets storage answer everything, and the evaluation end.
  Tab& settle() {
    do {
      finish_work(*model_);
      model_->flush();
      while (step()) continue;
    } while (model_->time_until_work() == Milliseconds(0));
    return *this;
  }
  /// Gives whether the browser would have asked first.
  bool leave() {
    model_->flush();
    const bool asks = model_->library().has_unsaved_work();
    model_->leave();
    return asks;
  }
  /// Without `leave` before it, this is a crash.
  Tab& restart() {
    model_.reset();
    storage_.reset();
    storage_ = std::make_shared<TabStorage>(origin_, session_);
    model_ = std::make_unique<Playground>(Host{.storage = storage_});
    return *this;
  }
  Tab& reload() {
    leave();
    return restart().settle();
  }

 private:
  Origin& origin_;
  TabStorage::Session session_;
  std::shared_ptr<TabStorage> storage_;
  std::unique_ptr<Playground> model_;
};

}  // namespace kumiko::ui
