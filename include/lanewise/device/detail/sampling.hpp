#pragma once

#include <lanewise/core/iterators.hpp>
#include <lanewise/lane/access.hpp>

#include <cstddef>
#include <cstdint>

namespace lanewise::detail {

/// Bits that look random, and that differ for different numbers.
LANEWISE_HOST_DEVICE std::uint64_t scrambled(std::uint64_t number) {
  const std::uint64_t bits = number * 0x9e3779b97f4a7c15U;
  const std::uint64_t mixed = (bits ^ (bits >> 32U)) * 0xd6e8feb86659fd93U;
  return mixed ^ (mixed >> 32U);
}

/// Maps uniform bits evenly to the numbers below `limit`.
LANEWISE_HOST_DEVICE std::size_t scaled_below(std::uint64_t bits, std::size_t limit) {
  return static_cast<std::size_t>((__uint128_t{bits} * limit) >> 64U);
}

/// The position of one of `samples` samples among `size` items, of which there are at least as many. Each lies anywhere
/// in its own stretch, so that no period in the input hides from them all.
LANEWISE_HOST_DEVICE std::size_t sample_position(std::size_t sample, std::size_t samples, std::size_t size) {
  const std::size_t stretch = size / samples;
  return (sample * stretch) + scaled_below(scrambled(sample + 1), stretch);
}

/// Reads the samples of an input.
template <class In>
struct sample_of {
  In input;
  std::size_t samples;
  std::size_t size;

  LANEWISE_DEVICE value_t<In> operator()(std::size_t sample) const {
    return detail::item_at(input, sample_position(sample, samples, size));
  }
};

template <class In>
LANEWISE_HOST_DEVICE auto samples_of(In input, std::size_t samples, std::size_t size) {
  return transform_iterator<counting_iterator<std::size_t>, sample_of<In>, value_t<In>>(
      counting_iterator<std::size_t>(0), {input, samples, size});
}

}  // namespace lanewise::detail
