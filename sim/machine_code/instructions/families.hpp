#pragma once

// Each family of instructions has a file. Its decoder returns null for a mnemonic of another family, and throws
// `unsupported_form` for operands that it does not know.

#include <memory>

#include "machine_code/instructions/instruction.hpp"

namespace lanewise::sim::machine_code {

std::unique_ptr<instruction> decode_control(statement& text, const architecture& gpu);
std::unique_ptr<instruction> decode_wait(statement& text, const architecture& gpu);
std::unique_ptr<instruction> decode_cache_control(statement& text, const architecture& gpu);
std::unique_ptr<instruction> decode_scalar_load(statement& text, const architecture& gpu);
std::unique_ptr<instruction> decode_scalar_arithmetic(statement& text, const architecture& gpu);
std::unique_ptr<instruction> decode_cross_lane(statement& text, const architecture& gpu);
std::unique_ptr<instruction> decode_lds_access(statement& text, const architecture& gpu);
std::unique_ptr<instruction> decode_memory_access(statement& text, const architecture& gpu);
std::unique_ptr<instruction> decode_vector_arithmetic(statement& text, const architecture& gpu);

/// VOPD: two vector instructions that both read before either writes.
std::unique_ptr<instruction> decode_dual(statement& first, statement& second, const architecture& gpu);

/// Takes a vector memory instruction's cache bits, and says what they mean for a load.
bypass take_cache_bits(statement& text, const architecture& gpu);

}  // namespace lanewise::sim::machine_code
