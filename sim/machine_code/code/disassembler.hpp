#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>

#include "machine_code/code/architecture.hpp"

namespace lanewise::sim::machine_code {

struct disassembly {
  std::string text;
  std::size_t size = 0;  ///< 0 if the bytes are no instruction.
  u32 first_word = 0;
};

/// LLVM's disassembler. Its text is the only form of an instruction's operands that LLVM's public headers explain.
class disassembler {
 public:
  disassembler(const architecture& gpu, unsigned wave_size);

  /// The instruction that `code` starts with.
  [[nodiscard]] disassembly read(std::span<const std::byte> code) const;

 private:
  std::unique_ptr<void, void (*)(void*)> context_;
  bool is_gfx950_;
};

}  // namespace lanewise::sim::machine_code
