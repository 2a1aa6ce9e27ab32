#include "ui/panels/widgets/paint_log.hpp"

#include "ui/model/editor/characters.hpp"

namespace kumiko::ui {

void PaintLog::note_characters(Font font, std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const Character character = character_at(text, at);
    note_character(font, character.code);
    at += character.size;
  }
}

void PaintLog::note_character(Font font, char32_t code) {
  if (code >= 0x80 && !font.face->IsGlyphInFont(static_cast<ImWchar>(code)))
    missing_characters.insert(code);
}

void PaintLog::note_text(const Rect& rect, std::string_view text, bool is_shortened) {
  if (!lists_texts || text.find_first_not_of(' ') == std::string_view::npos) return;
  const ImDrawList* canvas = ImGui::GetWindowDrawList();
  const ImVec2 from = canvas->GetClipRectMin();
  const ImVec2 to = canvas->GetClipRectMax();
  texts.push_back(
      {std::string(text), rect, {from.x, from.y, to.x, to.y}, canvas, is_shortened, may_cut});
}

}  // namespace kumiko::ui
