#pragma once

#include <lanewise/sim/hip/device_calls.hpp>
#include <lanewise/sim/hip/matrix_operation.hpp>

namespace lanewise::sim::detail {

/// A lane's items of each matrix, packed. They are its own variables, so no check sees them.
struct matrix_registers {
  matrix_operation operation;
  const void* a;
  const void* b;
  const void* c;
  void* d;
};

/// Every lane of the wave must call it.
[[nodiscard]] LANEWISE_SIM_RENDEZVOUS handover wave_multiply(const matrix_registers& operands);

}  // namespace lanewise::sim::detail
