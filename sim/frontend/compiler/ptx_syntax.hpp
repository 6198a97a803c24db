#pragma once

// The syntax of inline PTX, as LLVM holds it: the statement's operands are $0, $1 and so on.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace lanewise::frontend::ptx {

struct operand {
  enum class kind : std::uint8_t {
    argument,  ///< `number` is its place among the statement's operands.
    local,     ///< A register that the assembly declares. `number` is its place in the program's `register_types`.
    name,      ///< A special register such as %laneid, a label, or anything else that is not declared.
    integer,   ///< `number` holds its bits.
    real,      ///< `number` holds the bits of a double.
    sink,      ///< `_`, a result that is dropped.
    address,   ///< [base] or [base+offset]
    vector,    ///< {a, b}
    pair,      ///< a|b
    negation,  ///< !a
  };

  kind is = kind::sink;
  std::uint64_t number = 0;
  std::string name{};
  std::vector<operand> parts{};
};

/// Or a label, if it has no opcode.
struct instruction {
  std::string label{};
  std::optional<operand> guard{};
  std::string opcode{};  ///< With its modifiers, as in `ld.relaxed.gpu.b32`.
  std::vector<operand> operands{};
};

/// Blocks are resolved: each register has its own number.
struct program {
  std::vector<std::string> register_types;  ///< Such as `pred` or `u32`.
  std::vector<instruction> instructions;
};

class syntax_error : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

/// Throws syntax_error, whatever is wrong with the text.
program parse(std::string_view text, std::size_t argument_count);

}  // namespace lanewise::frontend::ptx
