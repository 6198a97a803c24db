#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "engine/launch_state.hpp"
#include "machine_code/program.hpp"

namespace lanewise::sim::machine_code {

/// A kernel with its arguments.
struct kernel_call {
  machine_code::program* program;
  const machine_code::kernel* kernel;
  std::vector<std::byte> arguments;
  std::vector<std::span<const std::byte>> other_memory;  ///< What it may touch besides HIP's allocations.
};

/// Runs the launch of a `kernel_call`, in place of the engine's grid.
hipError_t run_dispatch(const detail::launch_request& request, const detail::launch_info& info,
                        const detail::launch_environment& environment);

/// The instructions that all waves of the process have run.
u64 instructions_so_far();

}  // namespace lanewise::sim::machine_code
