#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace lanewise::tools {

enum class token_kind : std::uint8_t { word, literal, punctuator };

/// A view into the source. `<` and `>` always stand alone, since only the context says how they pair up; `::`, `->`,
/// `<=` and `<=>` are whole.
struct token {
  token_kind kind = token_kind::punctuator;
  std::string_view text;
};

/// Splits C++ into tokens, dropping white space, comments and directives. Any bytes are accepted.
std::vector<token> tokenize(std::string_view source);

}  // namespace lanewise::tools
