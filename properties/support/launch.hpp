#pragma once

#include <lanewise/block/group.hpp>
#include <lanewise/core/extent.hpp>
#include <lanewise/properties/trial.hpp>

#include <algorithm>

#include "properties/support/runtime.hpp"

// Launches the properties' own kernels, at whichever width the case's target has.
namespace lanewise::properties {

template <unsigned X, unsigned Y = 1, unsigned Z = 1>
struct shape {
  static constexpr unsigned x = X;
  static constexpr unsigned y = Y;
  static constexpr unsigned z = Z;
  static constexpr unsigned threads = X * Y * Z;
};

template <unsigned Wave, class Shape, class Kernel>
__global__ void __launch_bounds__(Shape::threads) run_block(const Kernel kernel) {
#ifdef __HIP_DEVICE_COMPILE__
  // A fat binary has one device pass for each target, and each has one width.
  if constexpr (Wave == detail::backend::compiled_wave_size)
#endif
    kernel(this_block<Shape::x, Shape::y, Shape::z, Wave>());
}

inline constexpr unsigned widest_wave = [] {
  unsigned widest = 0;
  for (const target each : detail::backend::targets) widest = std::max(widest, detail::describe(each).wave_size);
  return widest;
}();

/// Runs `kernel(block)` in every thread, and waits.
template <class Shape, class Kernel>
void launch(unsigned wave_size, unsigned blocks, const Kernel& kernel, unsigned launched_x = Shape::x) {
  const auto entry = wave_size == 32 ? run_block<32, Shape, Kernel> : run_block<widest_wave, Shape, Kernel>;
  hipLaunchKernelGGL(entry, dim3(blocks), dim3(launched_x, Shape::y, Shape::z), 0, nullptr, kernel);
  expect_success(hipGetLastError(), "launching the kernel");
  expect_success(hipStreamSynchronize(nullptr), "running the kernel");
}

/// How much of a tile holds items, and whether the library is told so by `valid_items` or by `whole_tile`.
struct drawn_extent {
  bool counted;
  unsigned count;

  /// `run` is how many consecutive items a thread holds.
  static drawn_extent draw(trial& current, unsigned capacity, unsigned run = 1) {
    const bool whole = current.number("whole_tile", 3) == 3;
    const auto count = static_cast<unsigned>(current.count("count", capacity, {run, run * current.wave_size(), 16}));
    return {!whole, whole ? capacity : count};
  }

  template <class Work>
  LANEWISE_DEVICE void visit(Work work) const {
    if (counted) {
      work(valid_items{count});
    } else {
      work(whole_tile{});
    }
  }
};

}  // namespace lanewise::properties
