#pragma once

#include <lanewise/backend.hpp>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <limits>

namespace lanewise::detail {

constexpr std::size_t tile_count(std::size_t size, std::size_t tile_items) {
  return (size / tile_items) + (size % tile_items != 0 ? 1 : 0);
}

/// NVIDIA limits the blocks of a grid, and AMD its threads.
constexpr std::size_t largest_grid(unsigned threads) {
  return std::min<std::size_t>(std::numeric_limits<std::int32_t>::max(),
                               std::numeric_limits<std::uint32_t>::max() / threads);
}

/// Runs a call's kernels on its stream.
struct launcher {
  hipStream_t stream;
  bool debug_synchronous;

  template <class Kernel>
  hipError_t operator()(const Kernel& kernel, unsigned blocks) const {
    if (!debug_synchronous) return backend::launch(kernel, blocks, stream);
    // Earlier work must not count towards the time.
    if (const hipError_t error = hipStreamSynchronize(stream); error != hipSuccess) return error;
    const auto start = std::chrono::steady_clock::now();
    if (const hipError_t error = backend::launch(kernel, blocks, stream); error != hipSuccess) return error;
    const hipError_t error = hipStreamSynchronize(stream);
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    std::printf("lanewise: %s, %u blocks of %u threads, %.3f ms\n", Kernel::name, blocks, Kernel::threads,
                time.count());
    return error;
  }

  /// Runs one block for each tile, `tiles_per_launch` at a time or as many as a grid may have. The kernel's
  /// `first_tile` says where each launch begins.
  template <class Kernel>
  hipError_t tiles(Kernel kernel, std::size_t count, std::size_t tiles_per_launch = SIZE_MAX) const {
    const std::size_t step = std::clamp<std::size_t>(tiles_per_launch, 1, largest_grid(Kernel::threads));
    if (count > step) backend::note(protocol_step::grid_split);
    for (kernel.first_tile = 0; kernel.first_tile < count; kernel.first_tile += step) {
      const auto blocks = static_cast<unsigned>(std::min(step, count - kernel.first_tile));
      if (const hipError_t error = (*this)(kernel, blocks); error != hipSuccess) return error;
    }
    return hipSuccess;
  }
};

}  // namespace lanewise::detail
