#pragma once

// Timing and comparing, for the benchmark and the tuner.

#include <functional>
#include <vector>

#include "gpu/workloads/device_memory.hpp"

namespace lanewise::bench {

using gpu_work = std::function<hipError_t()>;

/// A device-level call with everything bound but its scratch.
using scratch_call = std::function<hipError_t(void* scratch, std::size_t& scratch_bytes)>;

std::size_t scratch_needed(const scratch_call& call);
std::size_t total_bytes(const std::vector<region>& regions);

/// Whether both write every byte of `outputs`, and the same.
bool same_output(const gpu_work& first, const gpu_work& second, const std::vector<region>& outputs);

/// Times the sides in turn.
std::vector<double> median_seconds(const std::vector<gpu_work>& sides);

/// The bytes that a call moves each second, over a copy's.
double share_of_copy(std::size_t moved, double seconds, std::size_t copied, double copy_seconds);

}  // namespace lanewise::bench
