#include "machine_code/code/statement.hpp"

#include <algorithm>
#include <charconv>

namespace lanewise::sim::machine_code {
namespace {

/// Splits at the spaces and commas that no bracket holds.
std::vector<std::string_view> split(std::string_view text) {
  std::vector<std::string_view> words;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    const char letter = at < text.size() ? text[at] : ' ';
    if (letter == '(' || letter == '[') ++depth;
    if (letter == ')' || letter == ']') --depth;
    if (depth != 0 || (letter != ' ' && letter != ',')) continue;
    if (at > start) words.push_back(text.substr(start, at - start));
    start = at + 1;
  }
  return words;
}

template <class T, class... Base>
std::optional<T> parse_whole(std::string_view text, Base... base) {
  T value{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value, base...);
  return error == std::errc{} && end == text.end() ? std::optional(value) : std::nullopt;
}

std::optional<i64> parse_integer(std::string_view text) {
  if (text.starts_with("-0x")) return -parse_whole<i64>(text.substr(3), 16).value_or(0);
  if (text.starts_with("0x")) return parse_whole<u64>(text.substr(2), 16);
  return parse_whole<i64>(text);
}

bool unwrap(std::string_view& text, std::string_view opening, std::string_view closing) {
  if (text.size() <= opening.size() + closing.size() || !text.starts_with(opening) || !text.ends_with(closing))
    return false;
  text = text.substr(opening.size(), text.size() - opening.size() - closing.size());
  return true;
}

std::optional<operand> parse_named_register(std::string_view text) {
  constexpr auto named = std::to_array<std::pair<std::string_view, operand>>({
      {"vcc", scalar_operand(scalar::vcc, 2)},
      {"exec", scalar_operand(scalar::exec, 2)},
      {"flat_scratch", scalar_operand(scalar::flat_scratch, 2)},
      {"m0", scalar_operand(scalar::m0, 1)},
      {"src_scc", scalar_operand(scalar::scc, 1)},
      {"src_shared_base", scalar_operand(scalar::shared_base, 2)},
      {"src_private_base", scalar_operand(scalar::private_base, 2)},
      {"null", scalar_operand(scalar::null, 2)},
      {"off", {}},
  });
  const bool is_high = unwrap(text, "", "_hi");
  const bool is_half = is_high || unwrap(text, "", "_lo");
  for (const auto& [name, whole] : named)
    if (name == text) return is_half ? scalar_operand(whole.index + (is_high ? 1 : 0), 1) : whole;
  return std::nullopt;
}

std::optional<operand> parse_numbered_register(std::string_view text) {
  constexpr auto files = std::to_array<std::pair<std::string_view, operand>>({
      {"s", {operand::kind::scalar, 0}},
      {"ttmp", {operand::kind::scalar, scalar::ttmp}},
      {"v", {operand::kind::vector, 0}},
      {"a", {operand::kind::vector, first_accumulator}},
  });
  for (const auto& [prefix, file] : files) {
    if (!unwrap(text, prefix, "")) continue;
    unwrap(text, "[", "]");
    const std::size_t colon = text.find(':');
    const std::optional<unsigned> first = parse_whole<unsigned>(text.substr(0, colon));
    const std::optional<unsigned> last = parse_whole<unsigned>(text.substr(colon + 1));
    if (!first || !last) break;
    return operand{file.is, file.index + *first, *last - *first + 1};
  }
  return std::nullopt;
}

std::optional<operand> parse_operand(std::string_view text) {
  if (const std::optional<i64> integer = parse_integer(text)) {
    return operand{.is = text.starts_with("0x") ? operand::kind::literal : operand::kind::integer,
                   .integer = static_cast<u64>(*integer)};
  }
  if (const std::optional<f64> real = parse_whole<f64>(text)) return operand{.is = operand::kind::real, .real = *real};

  bool operand::* mark = nullptr;
  if (unwrap(text, "-", "") || unwrap(text, "neg(", ")")) {
    mark = &operand::negated;
  } else if (unwrap(text, "|", "|") || unwrap(text, "abs(", ")")) {
    mark = &operand::absolute;
  } else if (unwrap(text, "sext(", ")")) {
    mark = &operand::sign_extended;
  } else {
    const std::optional<operand> named = parse_named_register(text);
    return named ? named : parse_numbered_register(text);
  }
  std::optional<operand> inner = parse_operand(text);
  if (inner) (*inner).*mark = true;
  return inner;
}

}  // namespace

statement::statement(std::string_view text, u32 encoding) : first_word(encoding) {
  for (const std::string_view word : split(text)) {
    if (mnemonic.empty()) {
      mnemonic = word;
    } else if (const std::optional<operand> parsed = parse_operand(word)) {
      operands.push_back(*parsed);
    } else {
      const std::size_t end = std::min(word.find_first_of(":("), word.size());
      std::string_view value = word.substr(end);
      if (!unwrap(value, ":", "")) unwrap(value, "(", ")");
      modifiers_.emplace_back(word.substr(0, end), value);
    }
  }
}

const operand& statement::at(std::size_t index) const {
  if (index >= operands.size()) throw unsupported_form{};
  return operands[index];
}

std::optional<std::string> statement::take(std::string_view name) {
  const auto found = std::ranges::find_if(modifiers_, [&](const auto& each) { return each.first == name; });
  if (found == modifiers_.end()) return std::nullopt;
  std::string value = std::move(found->second);
  modifiers_.erase(found);
  return value;
}

std::optional<i64> statement::take_number(std::string_view name) {
  const std::optional<std::string> text = take(name);
  if (!text) return std::nullopt;
  const std::optional<i64> number = parse_integer(*text);
  if (!number) throw unsupported_form{};
  return number;
}

std::vector<unsigned> statement::take_list(std::string_view name) {
  const std::string text = take(name).value_or("");
  std::string_view inside = text;
  unwrap(inside, "[", "]");
  std::vector<unsigned> numbers;
  for (const std::string_view word : split(inside)) {
    const std::optional<unsigned> number = parse_whole<unsigned>(word);
    if (!number) throw unsupported_form{};
    numbers.push_back(*number);
  }
  return numbers;
}

bool replace_part(std::string& text, std::string_view part, std::string_view replacement) {
  const std::size_t at = text.find(part);
  if (at != std::string::npos) text.replace(at, part.size(), replacement);
  return at != std::string::npos;
}

bool is_among(std::string_view name, std::string_view names) {
  for (std::size_t at = names.find(name); at != std::string_view::npos; at = names.find(name, at + 1)) {
    const std::size_t end = at + name.size();
    if ((at == 0 || names[at - 1] == ' ') && (end == names.size() || names[end] == ' ')) return true;
  }
  return false;
}

}  // namespace lanewise::sim::machine_code
