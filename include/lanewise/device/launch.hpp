#pragma once

#include <lanewise/backend.hpp>
#include <lanewise/core/target.hpp>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <limits>

namespace lanewise::detail {

/// Where and how a call's kernels run.
struct launch_options {
  hipStream_t stream;
  bool debug_synchronous;
};

constexpr std::size_t tile_count(std::size_t size, std::size_t tile_items) {
  return (size / tile_items) + (size % tile_items != 0 ? 1 : 0);
}

/// NVIDIA limits the blocks of a grid, and AMD its threads.
constexpr std::size_t largest_grid(unsigned threads) {
  return std::min<std::size_t>(std::numeric_limits<std::int32_t>::max(),
                               std::numeric_limits<std::uint32_t>::max() / threads);
}

/// Calls `run.template operator()<Target>()` for the stream's target.
template <std::size_t Candidate = 0, class Run>
hipError_t on_target(target gpu, Run run) {
  if constexpr (Candidate + 1 < backend::targets.size()) {
    if (gpu != backend::targets[Candidate]) return on_target<Candidate + 1>(gpu, run);
  }
  return run.template operator()<backend::targets[Candidate]>();
}

template <class Run>
hipError_t on_target_of(hipStream_t stream, Run run) {
  target gpu{};
  if (const hipError_t error = backend::stream_target(stream, gpu); error != hipSuccess) return error;
  return on_target(gpu, run);
}

template <class Kernel>
hipError_t launch(const Kernel& kernel, unsigned blocks, const launch_options& options) {
  if (!options.debug_synchronous) return backend::launch(kernel, blocks, options.stream);
  // Earlier work must not count towards the time.
  if (const hipError_t error = hipStreamSynchronize(options.stream); error != hipSuccess) return error;
  const auto start = std::chrono::steady_clock::now();
  if (const hipError_t error = backend::launch(kernel, blocks, options.stream); error != hipSuccess) return error;
  const hipError_t error = hipStreamSynchronize(options.stream);
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
  std::printf("lanewise: %s, %u blocks of %u threads, %.3f ms\n", Kernel::name, blocks, Kernel::threads, time.count());
  return error;
}

/// Runs one block for each tile, `tiles_per_launch` at a time or as many as a grid may have. The kernel's
/// `first_tile` says where each launch begins.
template <class Kernel>
hipError_t launch_tiles(Kernel kernel, std::size_t tiles, std::size_t tiles_per_launch, const launch_options& options) {
  const std::size_t step = std::clamp<std::size_t>(tiles_per_launch, 1, largest_grid(Kernel::threads));
  if (tiles > step) backend::note(protocol_step::grid_split);
  for (kernel.first_tile = 0; kernel.first_tile < tiles; kernel.first_tile += step) {
    const auto blocks = static_cast<unsigned>(std::min(step, tiles - kernel.first_tile));
    if (const hipError_t error = detail::launch(kernel, blocks, options); error != hipSuccess) return error;
  }
  return hipSuccess;
}

}  // namespace lanewise::detail
