#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "ui/panels/widgets/look.hpp"
#include "ui/panels/widgets/rect.hpp"

namespace kumiko::ui {

/// A piece of text as it was drawn.
struct DrawnText {
  std::string text;
  Rect rect;
  Rect clip;
  const void* layer = nullptr;  ///< Menus and tips are drawn on layers of their own.
  bool is_shortened = false;
  bool may_be_cut = false;  ///< It is in something that scrolls sideways, or has a tip in full.
};

/// The paint log is what drawing has to report: the characters that no font has, so that more fonts
/// can be loaded, and on request every text, so that tests can check that none is cut or covered.
struct PaintLog {
  /// That of the current ImGui context, where the app has put it.
  static PaintLog& current() { return *static_cast<PaintLog*>(ImGui::GetIO().UserData); }

  void note_characters(Font font, std::string_view text);
  void note_character(Font font, char32_t code);
  void note_text(const Rect& rect, std::string_view text, bool is_shortened = false);

  std::set<char32_t> missing_characters;
  bool lists_texts = false;
  std::vector<DrawnText> texts;
  bool may_cut = false;
};

/// While it lives, text may be cut off, because there is a way to see the rest.
class ScopedCutting {
 public:
  explicit ScopedCutting(bool may_cut = true) : before_(PaintLog::current().may_cut) {
    PaintLog::current().may_cut = before_ || may_cut;
  }
  ~ScopedCutting() { PaintLog::current().may_cut = before_; }
  ScopedCutting(const ScopedCutting&) = delete;
  ScopedCutting& operator=(const ScopedCutting&) = delete;

 private:
  bool before_;
};

}  // namespace kumiko::ui
