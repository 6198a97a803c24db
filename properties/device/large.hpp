#pragma once

#include <lanewise/properties/expect.hpp>
#include <lanewise/properties/suite.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>

#include "properties/support/algebras.hpp"
#include "properties/support/arrays.hpp"
#include "properties/support/launch.hpp"

// Sizes around the limits of 32-bit arithmetic. Inputs are made on the device, and outputs are checked there.
namespace lanewise::properties {

constexpr std::size_t two_to_the(unsigned power) { return std::size_t{1} << power; }

/// The one size that the simulator runs too, which tries these properties' own code without a GPU.
inline constexpr std::size_t rehearsal = 20'001;

/// Runs `check` on `size` items, each of which takes `item_bytes` of device memory.
inline property at_size(const char* name, void (*check)(trial&, std::size_t), std::size_t size,
                        std::size_t item_bytes) {
  const auto check_if_possible = [=](trial& current) {
    if (current.simulated() && size > rehearsal) throw skipped("this size needs a GPU: run lanewise-verify-gpu");
    std::size_t free = 0;
    std::size_t total = 0;
    expect_success(hipMemGetInfo(&free, &total), "asking for free memory");
    const std::size_t needed = size * item_bytes + size * item_bytes / 16;
    if (needed > free) throw skipped("this size needs " + std::to_string(needed >> 20U) + " MiB of free device memory");
    check(current, size);
  };
  return {name, check_if_possible, sampling::once_per_target};
}

/// Item `index` of an input of `size` items, which complains if there is no such item.
template <class T>
struct bounded_item {
  std::uint64_t seed;
  std::size_t size;
  unsigned* past_end;

  LANEWISE_HOST_DEVICE T operator()(std::uint64_t index) const {
    if (index >= size) *past_end = 1;
    return composition<T>::make(seed, index);
  }
};

struct mismatch {
  std::size_t index;
  std::uint64_t expected;
  std::uint64_t found;
};

/// Each thread reports the first of its results that is wrong, or else an index past the end.
template <class T, class Expected>
struct find_mismatches {
  const T* results;
  std::size_t size;
  Expected expected;
  std::size_t stride;
  mismatch* firsts;

  template <class Block>
  LANEWISE_DEVICE void operator()(Block block) const {
    const std::size_t thread = std::size_t{detail::backend::block_x()} * Block::threads + block.rank();
    std::size_t index = thread;
    while (index < size && results[index] == expected(index)) index += stride;
    firsts[thread] = index < size ? mismatch{index, expected(index), results[index]} : mismatch{index, 0, 0};
  }
};

/// Throws `failure` unless each result is `expected(index)`, which is called on the device.
template <class T, class Expected>
void expect_on_device(const trial& current, const T* results, std::size_t size, Expected expected) {
  using block_shape = shape<256>;
  const unsigned blocks = current.simulated() ? 2 : 1024;
  const std::size_t threads = std::size_t{blocks} * block_shape::threads;
  const device_array<mismatch> firsts(threads);
  launch<block_shape>(current.wave_size(), blocks,
                      find_mismatches<T, Expected>{results, size, expected, threads, firsts.data()});
  const mismatch first = std::ranges::min(firsts.read(), {}, &mismatch::index);
  if (first.index < size)
    detail::fail_at("output", first.index, detail::text_of(first.expected), detail::text_of(first.found));
}

}  // namespace lanewise::properties
