#pragma once

#include <lanewise/device/detail/argument_concepts.hpp>
#include <lanewise/device/detail/transform/job.hpp>
#include <lanewise/lane/search.hpp>

namespace lanewise::detail {

enum class bound : std::uint8_t { lower, upper, present };

template <bound Wanted, class Haystack, class Compare>
struct find_bound {
  Haystack haystack;
  std::size_t size;
  Compare compare;

  template <class Needle>
  LANEWISE_DEVICE auto operator()(const Needle& needle) {
    const auto at = [&](std::size_t index) { return detail::item_at(haystack, index); };
    const std::size_t low = first_failing(std::size_t{0}, size, [&](std::size_t index) {
      if constexpr (Wanted == bound::upper) {
        return !compare(needle, at(index));
      } else {
        return static_cast<bool>(compare(at(index), needle));
      }
    });
    if constexpr (Wanted == bound::present) {
      return low < size && !compare(needle, at(low));
    } else {
      return low;
    }
  }
};

/// Each search waits for one load after another, so by default a thread takes one needle.
template <class Config>
using bounds_config = std::conditional_t<std::same_as<Config, default_config>, transform_config<256, 1>, Config>;

template <class Config, bound Wanted, class Haystack, class Needles, class Out, class Compare>
hipError_t dispatch_bounds(Haystack haystack, Needles needles, Out output, std::size_t haystack_size,
                           std::size_t needles_size, Compare compare, const call_options& call) {
  if (Wanted != bound::present && !can_count_to<Out>(haystack_size)) return hipErrorInvalidValue;
  using job = transform_job<Needles, Out, find_bound<Wanted, Haystack, Compare>>;
  const job each{needles, output, {haystack, haystack_size, compare}, needles_size};
  call_arrays all = each.arrays();
  all.input(haystack, haystack_size, column::none);
  return detail::dispatch<bounds_config<Config>>(listed_job<job>{each, std::move(all)}, call);
}

}  // namespace lanewise::detail
