#pragma once

#include <cstdio>
#include <string>
#include <vector>

#include "machine_code/code/architecture.hpp"

namespace lanewise::sim::machine_code {

/// One call of printf by one lane, which the device library sends piece by piece.
struct printed_message {
  struct argument {
    u64 bits = 0;
    std::string text{};  ///< If it is a string.
  };

  std::FILE* stream = stdout;
  std::vector<argument> arguments;  ///< The format comes first.

  [[nodiscard]] std::string formatted() const;
};

}  // namespace lanewise::sim::machine_code
