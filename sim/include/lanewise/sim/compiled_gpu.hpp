#pragma once

// How a source that lanewise-hipcc has built tells the simulator its GPU.

#include <lanewise/sim/gpu_model.hpp>

namespace lanewise::sim::detail {

extern "C" {
/// Exits with 125 if another source needs a GPU of another family.
void lanewise_require_gpu(gpu_model compiled) noexcept;
/// Counts only if no source requires one. In a source with no device code, lanewise-lower makes the call above this.
void lanewise_prefer_gpu(gpu_model compiled) noexcept;
}

/// Reads LANEWISE_OPTIONS, and exits with 125 if they are bad or ask for another GPU.
bool start_simulator() noexcept;

#if defined(LANEWISE_SIM_GPU) && !defined(__HIP_DEVICE_COMPILE__) && !defined(__CUDA_ARCH__)
// Every source has had its say before the first of them starts the simulator.
[[gnu::constructor(101)]] static void declare_gpu() { lanewise_require_gpu(gpu_model::LANEWISE_SIM_GPU); }
[[maybe_unused]] static const bool has_started = start_simulator();
#endif

}  // namespace lanewise::sim::detail
