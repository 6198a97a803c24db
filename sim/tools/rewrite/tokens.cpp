#include "tokens.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>

#include "base/plain_text.hpp"

namespace lanewise::tools {
namespace {

using namespace std::string_view_literals;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_word_character(char c) {
  const bool is_utf8 = static_cast<unsigned char>(c) >= 0x80;
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_' || c == '$' || is_utf8;
}

// Each of these returns the length of the construct that `rest` starts with. An unterminated one takes what there is.

std::size_t through(std::string_view rest, std::string_view terminator, std::size_t from) {
  const std::size_t at = rest.find(terminator, from);
  return at == std::string_view::npos ? rest.size() : at + terminator.size();
}

std::size_t logical_line_length(std::string_view rest) {
  std::size_t length = through(rest, "\n", 0);
  while (length < rest.size() &&
         (rest.substr(0, length).ends_with("\\\n") || rest.substr(0, length).ends_with("\\\r\n"))) {
    length = through(rest, "\n", length);
  }
  return length;
}

std::size_t quoted_length(std::string_view rest) {
  std::size_t at = 1;
  while (at < rest.size() && rest[at] != rest.front() && rest[at] != '\n') {
    const bool is_escape = rest[at] == '\\';
    at += rest.substr(at).starts_with("\\\r\n") ? 3U : 1U + static_cast<unsigned>(is_escape);
  }
  return std::min(at + 1, rest.size());
}

std::size_t raw_string_length(std::string_view rest) {
  const std::size_t open = rest.find('(');
  if (open == std::string_view::npos) return rest.size();
  return through(rest, std::string(")").append(rest.substr(1, open - 1)).append("\""), open);
}

std::size_t word_length(std::string_view rest) {
  return static_cast<std::size_t>(std::ranges::find_if_not(rest, is_word_character) - rest.begin());
}

std::size_t number_length(std::string_view rest) {
  std::size_t at = 1;
  for (; at < rest.size(); ++at) {
    const bool is_separator = rest[at] == '\'' && at + 1 < rest.size() && is_word_character(rest[at + 1]);
    if (!is_word_character(rest[at]) && rest[at] != '.' && !is_separator) break;
  }
  return at;
}

std::size_t trivia_length(std::string_view rest) {
  if (" \t\r\n\v\f"sv.find(rest.front()) != std::string_view::npos) return 1;
  // Outside literals and comments, preprocessed text has a # only where a directive starts.
  if (rest.starts_with("//") || rest.starts_with('#')) return logical_line_length(rest);
  if (rest.starts_with("/*")) return through(rest, "*/", 2);
  return 0;
}

token first_token(std::string_view rest) {
  if (is_digit(rest.front())) return {token_kind::literal, rest.substr(0, number_length(rest))};
  if (rest.front() == '"' || rest.front() == '\'') return {token_kind::literal, rest.substr(0, quoted_length(rest))};
  if (is_word_character(rest.front())) {
    constexpr std::array raw_prefixes{"R"sv, "LR"sv, "uR"sv, "UR"sv, "u8R"sv};
    const std::string_view word = rest.substr(0, word_length(rest));
    const std::string_view after = rest.substr(word.size());
    if (after.starts_with('"') && std::ranges::count(raw_prefixes, word) != 0) {
      return {token_kind::literal, rest.substr(0, word.size() + raw_string_length(after))};
    }
    return {token_kind::word, word};
  }
  for (const std::string_view whole : {"::"sv, "->"sv, "<=>"sv, "<="sv}) {
    if (rest.starts_with(whole)) return {token_kind::punctuator, rest.substr(0, whole.size())};
  }
  return {token_kind::punctuator, rest.substr(0, 1)};
}

}  // namespace

std::vector<token> tokenize(std::string_view source) {
  source = plain_text::without_byte_order_mark(source);
  std::vector<token> tokens;
  while (!source.empty()) {
    const std::size_t skipped = trivia_length(source);
    source.remove_prefix(skipped != 0 ? skipped : tokens.emplace_back(first_token(source)).text.size());
  }
  return tokens;
}

}  // namespace lanewise::tools
