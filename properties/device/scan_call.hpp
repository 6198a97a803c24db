#pragma once

#include <lanewise/device/scan.hpp>

#include "properties/device/sequence_call.hpp"

namespace lanewise::properties {

/// A scan is exclusive if it has an initial value.
template <initial_value Initial, bool Deterministic>
struct scan_call {
  static constexpr bool allows_in_place = true;
  static constexpr initial_value initial = Initial;

  template <class Algebra, class T = item_of<Algebra>>
  using job =
      detail::scan_job_for<Initial == initial_value::none ? detail::scan_kind::inclusive : detail::scan_kind::exclusive,
                           Deterministic, T, const T*, T*,
                           std::conditional_t<Initial == initial_value::none, no_prefix, T>, op_of<Algebra>>;

  template <class Algebra>
  static auto expected(const sequence<Algebra>& data, std::size_t size) {
    return Initial == initial_value::none ? data.inclusive(1, size) : data.exclusive(1, size);
  }

  template <class Config, class Arguments, class... Scratch>
  static hipError_t call(const Arguments& given, hipStream_t stream, Scratch&... scratch) {
    const auto& [input, output, given_initial, future_initial, size, op] = given;
    if constexpr (Initial == initial_value::none && Deterministic) {
      return lanewise::deterministic_inclusive_scan<Config>(scratch..., input, output, size, op, stream);
    } else if constexpr (Initial == initial_value::none) {
      return lanewise::inclusive_scan<Config>(scratch..., input, output, size, op, stream);
    } else if constexpr (Deterministic) {
      return lanewise::deterministic_exclusive_scan<Config>(scratch..., input, output, initial_of<Initial>(given), size,
                                                            op, stream);
    } else {
      return lanewise::exclusive_scan<Config>(scratch..., input, output, initial_of<Initial>(given), size, op, stream);
    }
  }
};

/// The default methods, on tiles so small that a short input takes several launches and look-back windows.
template <unsigned Threads, unsigned Items, std::size_t ItemsPerLaunch, unsigned Window,
          look_back_ordering Ordering = look_back_ordering::relaxed>
using small_scan = scan_config<Threads, Items, block_load_method::default_method, block_store_method::default_method,
                               block_scan_algorithm::default_algorithm, ItemsPerLaunch, Window, Ordering>;

}  // namespace lanewise::properties
