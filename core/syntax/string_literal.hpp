#pragma once

#include <string>
#include <vector>

#include "core/syntax/token_stream.hpp"

namespace kumiko::syntax {

/// Takes a String token, and gives the text that it stands for. An escape or an interpolation that
/// its author may have meant otherwise is a syntax error.
std::string take_string(TokenStream& tokens);

/// Takes a WordList token, and gives its texts.
std::vector<std::string> take_word_list(TokenStream& tokens);

}  // namespace kumiko::syntax
