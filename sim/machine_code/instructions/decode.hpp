#pragma once

#include <memory>

#include "machine_code/code/disassembler.hpp"
#include "machine_code/instructions/instruction.hpp"

namespace lanewise::sim::machine_code {

/// Throws a `fault` that names an instruction which has no semantics here.
std::unique_ptr<instruction> decode(const disassembly& read, const architecture& gpu);

}  // namespace lanewise::sim::machine_code
