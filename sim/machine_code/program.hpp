#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "machine_code/code/code_object.hpp"
#include "machine_code/code/disassembler.hpp"
#include "machine_code/instructions/instruction.hpp"

namespace lanewise::sim::machine_code {

/// A code object, whose instructions are each decoded when a wave first reaches them.
class program {
 public:
  /// Throws std::runtime_error.
  explicit program(std::string file_bytes);

  [[nodiscard]] const code_object& object() const { return object_; }
  void reset_variables() { object_.reset_variables(); }

  /// Runs a wave until one of its instructions pauses it, and returns how many it ran. Throws a `fault`.
  u64 run(wave& self);

 private:
  const instruction& decode_at(u64 offset, unsigned wave_size);

  code_object object_;
  std::optional<disassembler> disassembler_;
  std::vector<std::unique_ptr<instruction>> decoded_;  ///< One place for each word of the text.
};

}  // namespace lanewise::sim::machine_code
