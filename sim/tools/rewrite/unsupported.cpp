#include "unsupported.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <string_view>

namespace lanewise::tools {
namespace {

constexpr std::string_view builtin_prefix = "__builtin_amdgcn_";

/// The first word of the string literals from `at` on, past any white space and braces.
std::string first_word(const editor& source, place at) {
  std::string text;
  for (; source.text(at).ends_with('"'); ++at) {
    const std::string_view literal = source.text(at);
    text += literal.substr(literal.find('"') + 1);
    if (!text.empty()) text.pop_back();
  }
  for (std::size_t escape = text.find('\\'); escape != std::string::npos; escape = text.find('\\'))
    text.replace(escape, 2, " ");
  text.erase(0, text.find_first_not_of(" \t\r\n{("));
  return text.substr(0, text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.@"));
}

/// No host instruction starts as AMD's do, or has a dot in it as PTX's do.
bool is_gpu_instruction(std::string_view word) {
  for (const char* start : {"s_", "v_", "ds_", "flat_", "global_", "buffer_", "scratch_", "image_", "@"}) {
    if (word.starts_with(start)) return true;
  }
  return word == ".reg" || word == "trap" || word == "exit" ||
         (!word.starts_with('.') && word.find('.') != std::string_view::npos);
}

/// The same keyword also gives a declaration its name for the linker.
bool starts_statement(const editor& source, place at) {
  if (source.is(at - 1, ")")) return source.is_any(source.partner(at - 1) - 1, {"if", "constexpr", "for", "while"});
  return source.is_any(at - 1, {";", "{", "}", ":", "else", "do"});
}

void rewrite_assembly(editor& source, place keyword) {
  place open = keyword + 1;
  while (source.is_any(open, {"volatile", "__volatile__", "__volatile", "inline"})) ++open;
  if (!source.is(open, "(") || !starts_statement(source, keyword)) return;
  const std::string instruction = first_word(source, open + 1);
  if (!is_gpu_instruction(instruction)) return;
  // The operands stay, or the compiler would warn that their variables are unused.
  const place end = source.partner(open) + 1;
  place kept = keyword + 1;
  for (place at = open + 1; at < end; at = source.next_sibling(at)) {
    if (!source.is(at, "(") || !source.text(at - 1).ends_with('"')) continue;
    source.erase(kept, at - 1);
    source.replace(at - 1, ", static_cast<void>");
    kept = source.partner(at) + 1;
  }
  source.erase(kept, end);
  source.replace(keyword, "::lanewise::sim::detail::reject_feature(\"" + instruction + R"(", "inline assembly"))");
}

bool is_for_matrix_cores(std::string_view builtin) {
  builtin.remove_prefix(builtin_prefix.size());
  return builtin.starts_with("mfma") || builtin.starts_with("smfmac") || builtin.starts_with("wmma") ||
         builtin.starts_with("swmmac");
}

/// A builtin that the simulator has first appears in its definition, where a body follows the parameters.
bool is_defined_at(const editor& source, place name) {
  return source.is(name + 1, "(") && source.is(source.partner(name + 1) + 1, "{");
}

}  // namespace

void rewrite_unsupported(editor& source) {
  std::set<std::string_view> defined;
  for (place at = 0; at < source.end(); ++at) {
    const std::string_view word = source.text(at);
    if (source.is_any(at, {"asm", "__asm", "__asm__"})) rewrite_assembly(source, at);
    if (!word.starts_with(builtin_prefix)) continue;
    if (is_defined_at(source, at)) defined.insert(word);
    if (defined.contains(word)) continue;
    source.replace(at, std::string(source.is(at - 1, "::") ? "" : "::") +
                           "lanewise::sim::detail::unsupported_function{\"" + std::string(word) +
                           (is_for_matrix_cores(word) ? R"(", "matrix cores"})" : R"(", "this builtin"})"));
  }
}

}  // namespace lanewise::tools
