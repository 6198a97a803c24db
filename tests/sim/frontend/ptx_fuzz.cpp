// Any text gives a message, or a program whose operands all exist.

#include <cstdlib>

#include "frontend/compiler/ptx_syntax.hpp"

namespace {

namespace ptx = lanewise::frontend::ptx;

constexpr std::size_t argument_count = 5;

void check(const ptx::operand& each, const ptx::program& code) {
  using enum ptx::operand::kind;
  const bool is_compound = each.is == address || each.is == vector || each.is == pair || each.is == negation;
  if (is_compound == each.parts.empty()) std::abort();
  if (each.is == argument && each.number >= argument_count) std::abort();
  if (each.is == local && each.number >= code.register_types.size()) std::abort();
  for (const ptx::operand& part : each.parts) check(part, code);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  try {
    const ptx::program code = ptx::parse({reinterpret_cast<const char*>(bytes), size}, argument_count);
    for (const ptx::instruction& each : code.instructions) {
      if (each.label.empty() == each.opcode.empty()) std::abort();
      if (each.guard) check(*each.guard, code);
      for (const ptx::operand& operand : each.operands) check(operand, code);
    }
  } catch (const ptx::syntax_error& error) {
    if (*error.what() == '\0') std::abort();
  }
  return 0;
}
