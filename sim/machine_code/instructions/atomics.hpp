#pragma once

#include <string_view>

#include "machine_code/code/architecture.hpp"

namespace lanewise::sim::machine_code {

struct atomic_operation {
  std::string_view names;  ///< Without a prefix such as `ds_` or `global_atomic_`, and with spaces between.
  unsigned size;
  unsigned operand_count;
  /// The new value in memory.
  u64 (*update)(u64 old, u64 first, u64 second);
};

/// Null if there is none.
const atomic_operation* find_atomic(std::string_view name);

}  // namespace lanewise::sim::machine_code
