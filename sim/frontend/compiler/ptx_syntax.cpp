#include "ptx_syntax.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <map>
#include <ranges>
#include <utility>

namespace lanewise::frontend::ptx {
namespace {

constexpr std::size_t most_registers = 1U << 16U;
constexpr unsigned deepest_operand = 4;

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_in_word(char letter) {
  return is_digit(letter) || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
         std::string_view("_$%.").find(letter) != std::string_view::npos;
}

template <class Number, class... Base>
Number to_number(std::string_view digits, Base... base) {
  Number value{};
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base...);
  if (error != std::errc{} || end != digits.data() + digits.size())
    throw syntax_error("'" + std::string(digits) + "' is no number");
  return value;
}

operand real(double value) { return {.is = operand::kind::real, .number = std::bit_cast<std::uint64_t>(value)}; }

operand to_literal(std::string_view word) {
  const auto has_prefix = [word](std::string_view letters) {
    return word.size() > 2 && word[0] == '0' && letters.find(word[1]) != std::string_view::npos;
  };
  if (has_prefix("fF")) return real(std::bit_cast<float>(to_number<std::uint32_t>(word.substr(2), 16)));
  if (has_prefix("dD")) return real(std::bit_cast<double>(to_number<std::uint64_t>(word.substr(2), 16)));
  if (word.find('.') != std::string_view::npos) return real(to_number<double>(word));
  const int base = has_prefix("xX") ? 16 : has_prefix("bB") ? 2 : word.starts_with('0') ? 8 : 10;
  if (word.ends_with('U')) word.remove_suffix(1);
  return {.is = operand::kind::integer,
          .number = to_number<std::uint64_t>(word.substr(base == 16 || base == 2 ? 2 : 0), base)};
}

class parser {
 public:
  parser(std::string_view text, std::size_t argument_count) : rest_(text), argument_count_(argument_count) {}

  program parse() && {
    while (skip_blanks(), !rest_.empty()) statement();
    if (blocks_.size() != 1) fail("'}'");
    return std::move(program_);
  }

 private:
  void skip_blanks() {
    for (;;) {
      rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
      if (!rest_.starts_with("//") && !rest_.starts_with("/*")) return;
      const std::string_view end = rest_[1] == '/' ? "\n" : "*/";
      const std::size_t at = rest_.find(end, 2);
      rest_.remove_prefix(at == std::string_view::npos ? rest_.size() : at + end.size());
    }
  }

  [[noreturn]] void fail(const std::string& wanted) const {
    throw syntax_error(
        "expected " + wanted + " at " +
        (rest_.empty() ? "the end" : "'" + std::string(rest_.substr(0, std::min(rest_.find('\n'), 20UL))) + "'"));
  }

  bool take(char mark) {
    skip_blanks();
    if (!rest_.starts_with(mark)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  void expect(char mark) {
    if (!take(mark)) fail(std::string{'\'', mark, '\''});
  }

  std::string word() {
    skip_blanks();
    // LLVM's spelling of %=, which makes a label unique, is part of a word. So is the :: of a modifier.
    constexpr std::string_view unique = "${:uid}";
    std::size_t length = 0;
    for (std::string_view next = rest_; !next.empty(); next = rest_.substr(length)) {
      const std::size_t step = next.starts_with(unique) ? unique.size()
                               : next.starts_with("::") ? 2
                               : is_in_word(next[0])    ? 1
                                                        : 0;
      if (step == 0) break;
      length += step;
    }
    if (length == 0) fail("a name");
    return std::string(std::exchange(rest_, rest_.substr(length)).substr(0, length));
  }

  void statement() {
    if (take(';')) return;
    if (take('{')) {
      blocks_.emplace_back();
      return;
    }
    if (blocks_.size() > 1 && take('}')) {
      blocks_.pop_back();
      return;
    }
    instruction next;
    if (take('@')) next.guard = simple_operand(0);
    next.opcode = word();
    if (!next.guard && (next.opcode == ".reg" || next.opcode.starts_with(".reg."))) {
      declare(next.opcode == ".reg" ? word() : next.opcode.substr(4));
      return;
    }
    if (!next.guard && take(':')) {
      program_.instructions.push_back({.label = std::move(next.opcode)});
      return;
    }
    if (!take(';')) {
      next.operands = operands(0);
      expect(';');
    }
    program_.instructions.push_back(std::move(next));
  }

  /// `r<2>` declares r0 and r1.
  void declare(const std::string& type) {
    if (!type.starts_with('.')) throw syntax_error("'" + type + "' is no type");
    const auto add = [&](const std::string& name) {
      if (program_.register_types.size() == most_registers) throw syntax_error("too many registers");
      blocks_.back()[name] = program_.register_types.size();
      program_.register_types.push_back(type.substr(1));
    };
    do {
      const std::string name = word();
      if (take('<')) {
        const auto count = to_number<unsigned>(word());
        for (unsigned index = 0; index < count; ++index) add(name + std::to_string(index));
        expect('>');
      } else {
        add(name);
      }
    } while (take(','));
    expect(';');
  }

  std::vector<operand> operands(unsigned depth) {
    std::vector<operand> list;
    do {
      operand first = simple_operand(depth);
      if (take('|')) first = {.is = operand::kind::pair, .parts = {first, simple_operand(depth)}};
      list.push_back(std::move(first));
    } while (take(','));
    return list;
  }

  operand simple_operand(unsigned depth) {
    if (depth == deepest_operand) fail("a register or a number");
    if (take('!')) return {.is = operand::kind::negation, .parts = {simple_operand(depth + 1)}};
    if (take('-')) return negative(to_literal(word()));
    if (take('[')) return address(depth + 1);
    if (!take('{')) return resolve(word());
    operand list{.is = operand::kind::vector, .parts = operands(depth + 1)};
    expect('}');
    return list;
  }

  static operand negative(operand literal) {
    literal.number = literal.is == operand::kind::real ? literal.number ^ std::uint64_t{1} << 63U : -literal.number;
    return literal;
  }

  operand address(unsigned depth) {
    operand place{.is = operand::kind::address, .parts = {simple_operand(depth)}};
    if (take('+') || rest_.starts_with('-')) place.parts.push_back(simple_operand(depth));
    expect(']');
    return place;
  }

  [[nodiscard]] operand resolve(const std::string& name) const {
    if (name == "_") return {};
    if (is_digit(name[0])) return to_literal(name);
    if (name.size() > 1 && name[0] == '$' && is_digit(name[1])) {
      const auto index = to_number<std::uint64_t>(std::string_view(name).substr(1));
      if (index >= argument_count_) throw syntax_error("there is no operand %" + name.substr(1));
      return {.is = operand::kind::argument, .number = index};
    }
    for (const auto& block : std::views::reverse(blocks_)) {
      if (const auto found = block.find(name); found != block.end())
        return {.is = operand::kind::local, .number = found->second};
    }
    return {.is = operand::kind::name, .name = name};
  }

  std::string_view rest_;
  std::size_t argument_count_;
  std::vector<std::map<std::string, std::size_t>> blocks_{1};  ///< The registers of each open block.
  program program_;
};

}  // namespace

program parse(std::string_view text, std::size_t argument_count) { return parser(text, argument_count).parse(); }

}  // namespace lanewise::frontend::ptx
