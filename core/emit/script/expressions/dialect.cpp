#include "core/emit/script/expressions/dialect.hpp"

namespace kumiko::emit::script {

std::string fill(Phrase phrase, std::initializer_list<std::string_view> pieces,
                 std::string_view where, std::string_view call) {
  std::string text;
  for (std::size_t at = 0; at < phrase.size(); ++at) {
    const char hole = phrase[at] == '$' && at + 1 < phrase.size() ? phrase[at + 1] : '\0';
    if (hole == 'w' || hole == 'f' || (hole >= '0' && hole <= '9')) {
      text += hole == 'w' ? where : hole == 'f' ? call : std::data(pieces)[hole - '0'];
      ++at;
    } else {
      text += phrase[at];
    }
  }
  return text;
}

}  // namespace kumiko::emit::script
