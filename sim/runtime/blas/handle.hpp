#pragma once

#include <lanewise/sim/blas/core.hpp>

#include <cstddef>
#include <functional>
#include <vector>

#include "runtime/blas/operands.hpp"

struct hipblasContext {
  hipStream_t stream = nullptr;
  hipblasPointerMode_t pointer_mode = HIPBLAS_POINTER_MODE_HOST;
  hipblasMath_t math = HIPBLAS_DEFAULT_MATH;
};

namespace lanewise::sim::detail::blas {

/// Arguments or results that lie where the handle's pointer mode says.
struct scalars {
  operand place;
  std::size_t count = 1;
};

/// Takes the values of a call's scalar arguments, and returns those of its scalar results.
using computation = std::function<std::vector<numbers>(const stage&, std::vector<numbers>)>;

/// Runs a call in the handle's stream. The host waits only for results that go to its own memory.
hipblasStatus_t enqueue(hipblasHandle_t handle, const std::vector<scalars>& arguments,
                        const std::vector<scalars>& results, const computation& compute, const void* caller);

}  // namespace lanewise::sim::detail::blas
