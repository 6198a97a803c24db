#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace bench {

/// Runs `scan_tiles`, written in OpenCL, under Oclgrind's race and uninitialised-value checks, on one thread. Passes
/// `timed` the launch alone, to call once. Throws std::runtime_error if an OpenCL call fails.
std::vector<std::uint32_t> oclgrind_scan_tiles(std::vector<std::uint32_t> input,
                                               const std::function<void(const std::function<void()>&)>& timed);

}  // namespace bench
