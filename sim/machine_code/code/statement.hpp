#pragma once

#include <cstddef>
#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "machine_code/code/architecture.hpp"

namespace lanewise::sim::machine_code {

/// Where the named scalar registers lie, after s0 to s105. Each of 64 bits has its high half next.
namespace scalar {
inline constexpr unsigned vcc = 106;
inline constexpr unsigned ttmp = 108;
inline constexpr unsigned m0 = 124;
inline constexpr unsigned exec = 126;
inline constexpr unsigned flat_scratch = 128;
inline constexpr unsigned scc = 130;
inline constexpr unsigned shared_base = 132;
inline constexpr unsigned private_base = 134;
inline constexpr unsigned null = 136;  ///< Reads as zero, and ignores writes.
inline constexpr unsigned count = 138;
}  // namespace scalar

/// a0 follows v255.
inline constexpr unsigned first_accumulator = 256;
inline constexpr unsigned vector_count = 512;

struct operand {
  enum class kind : u8 { off, scalar, vector, integer, literal, real };

  kind is = kind::off;
  unsigned index = 0;  ///< Of the first register.
  unsigned count = 0;  ///< Of registers.
  u64 integer = 0;     ///< An inline integer with its sign extended, or the 32 bits of a literal.
  f64 real = 0;
  bool negated = false;
  bool absolute = false;
  bool sign_extended = false;

  [[nodiscard]] bool is_register() const { return is == kind::scalar || is == kind::vector; }
};

constexpr operand scalar_operand(unsigned index, unsigned count) { return {operand::kind::scalar, index, count}; }

/// Thrown for a form of an instruction that has no semantics here.
struct unsupported_form : std::exception {};

/// One instruction's text, in pieces. Whoever gives it meaning takes the modifiers that it heeds, so that none is lost.
class statement {
 public:
  explicit statement(std::string_view text, u32 encoding = 0);

  std::string mnemonic;
  std::vector<operand> operands;
  u32 first_word;

  /// Throws `unsupported_form` if there is no such operand.
  [[nodiscard]] const operand& at(std::size_t index) const;

  /// The value of `name:value` or `name(value)`, which is empty for a bare name.
  std::optional<std::string> take(std::string_view name);
  std::optional<i64> take_number(std::string_view name);
  /// The numbers of `name:[1,0]`, or none.
  std::vector<unsigned> take_list(std::string_view name);
  void take_all() { modifiers_.clear(); }
  [[nodiscard]] bool has_modifiers() const { return !modifiers_.empty(); }

 private:
  std::vector<std::pair<std::string, std::string>> modifiers_;
};

/// Replaces the first `part` in `text`, and says whether there was one.
bool replace_part(std::string& text, std::string_view part, std::string_view replacement = "");

/// Whether `name` is one of the words in `names`.
bool is_among(std::string_view name, std::string_view names);

}  // namespace lanewise::sim::machine_code
