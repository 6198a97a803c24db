#include "machine_code/instructions/decode.hpp"

#include <fmt/core.h>

#include "machine_code/instructions/families.hpp"
#include "machine_code/state/fault.hpp"

namespace lanewise::sim::machine_code {
namespace {

std::unique_ptr<instruction> decode_text(const disassembly& read, const architecture& gpu) {
  const std::string_view text = read.text;
  if (const std::size_t joint = text.find("::"); joint != std::string_view::npos) {
    statement first(text.substr(0, joint));
    statement second(text.substr(joint + 2));
    std::unique_ptr<instruction> decoded = decode_dual(first, second, gpu);
    return first.has_modifiers() || second.has_modifiers() ? nullptr : std::move(decoded);
  }
  statement pieces(text, read.first_word);
  for (const auto family :
       {decode_control, decode_wait, decode_cache_control, decode_scalar_load, decode_scalar_arithmetic,
        decode_cross_lane, decode_lds_access, decode_memory_access, decode_vector_arithmetic}) {
    if (std::unique_ptr<instruction> decoded = family(pieces, gpu))
      return pieces.has_modifiers() ? nullptr : std::move(decoded);
  }
  return nullptr;
}

}  // namespace

std::unique_ptr<instruction> decode(const disassembly& read, const architecture& gpu) {
  std::unique_ptr<instruction> decoded;
  try {
    decoded = decode_text(read, gpu);
  } catch (const unsupported_form&) {
    decoded = nullptr;
  }
  if (!decoded) {
    throw fault(finding_kind::bad_launch, "runs", read.text,
                fmt::format("the interpreter does not know this instruction of {}", gpu.name));
  }
  decoded->size = static_cast<unsigned>(read.size);
  return decoded;
}

}  // namespace lanewise::sim::machine_code
