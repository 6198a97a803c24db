#pragma once

#include <cstddef>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tokens.hpp"

namespace lanewise::tools {

/// A token's place in the source. Places off either end are valid, and hold an empty token.
using place = std::ptrdiff_t;

/// The tokens of a source and the changes to make to them. What lies between tokens is never touched, so every line
/// keeps its number.
class editor {
 public:
  explicit editor(std::string_view source);

  [[nodiscard]] place end() const { return std::ssize(tokens_); }
  [[nodiscard]] std::string_view text(place at) const { return token_at(at).text; }
  [[nodiscard]] bool is(place at, std::string_view wanted) const { return text(at) == wanted; }
  [[nodiscard]] bool is_any(place at, std::initializer_list<std::string_view> wanted) const;
  [[nodiscard]] bool is_word(place at) const { return token_at(at).kind == token_kind::word; }
  /// Whether the token and the next one have nothing between them.
  [[nodiscard]] bool touches_next(place at) const;
  /// The other end of a round, square or curly bracket. Any other token, or a bracket left open, is its own partner.
  [[nodiscard]] place partner(place at) const;
  /// The next place at the same depth of brackets, or `end()` if the token closes a bracket.
  [[nodiscard]] place next_sibling(place at) const;
  /// The tokens of [first, last) on one line.
  [[nodiscard]] std::string spell(place first, place last) const;

  void replace(place at, std::string replacement);
  void erase(place first, place last);
  void insert_before(place at, std::string_view addition);
  void insert_after(place at, std::string_view addition);

  /// Throws a rewrite_error that names the token's file and line.
  [[noreturn]] void fail(place at, std::string_view message) const;

  [[nodiscard]] std::string result() const;

 private:
  struct change {
    std::string before;
    std::optional<std::string> replacement;
    std::string after;
  };

  [[nodiscard]] token token_at(place at) const;
  [[nodiscard]] std::size_t offset(place at) const;

  std::string_view source_;
  std::vector<token> tokens_;
  std::vector<place> partners_;
  std::map<place, change> changes_;
};

}  // namespace lanewise::tools
