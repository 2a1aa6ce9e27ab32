#pragma once

#include <string>
#include <string_view>

/// What to write in place of the habits that people bring along from other languages.
namespace kumiko::syntax {

/// The advice for a word or operator such as `and` or `&&`; empty for any other text.
std::string_view spelling_for(std::string_view habit);

/// The call that does the job of `receiver.method`, such as `fn(:size, xs)`.
std::string call_for_method(std::string_view receiver, std::string_view method, bool has_arguments);

}  // namespace kumiko::syntax
