#pragma once

// Scans that start anew with each run of equal keys. `output` may equal `values` or `keys`.

#include <lanewise/device/detail/by_key/scan.hpp>

namespace lanewise {

/// output[i] combines the values of its run up to and including values[i].
template <tile_configuration Config = default_config, detail::readable Keys, detail::readable Values,
          detail::random_access Out, class Op = detail::default_sum<Values, Out>,
          detail::relation_for<Keys> Equal = equal_to<detail::value_t<Keys>>,
          class AccType = detail::accumulator_t<Op, Values>>
  requires detail::accumulates<AccType, Values, Out, Op>
hipError_t inclusive_scan_by_key(void* scratch, std::size_t& scratch_bytes, Keys keys, Values values, Out output,
                                 std::size_t size, Op op = Op(), Equal equal = Equal(), hipStream_t stream = nullptr,
                                 bool debug_synchronous = false) {
  return detail::dispatch_scan_by_key<Config, AccType>(keys, values, output, no_prefix{}, size, op, equal,
                                                       {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, detail::readable Keys, detail::readable Values,
          detail::random_access Out, class Op = detail::default_sum<Values, Out>,
          detail::relation_for<Keys> Equal = equal_to<detail::value_t<Keys>>,
          class AccType = detail::accumulator_t<Op, Values>>
  requires detail::accumulates<AccType, Values, Out, Op>
hipError_t inclusive_scan_by_key(Keys keys, Values values, Out output, std::size_t size, Op op = Op(),
                                 Equal equal = Equal(), hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_scan_by_key<Config, AccType>(keys, values, output, no_prefix{}, size, op, equal,
                                                       {stream, debug_synchronous});
}

/// output[i] combines `initial` and the values of its run before values[i].
template <tile_configuration Config = default_config, detail::readable Keys, detail::readable Values,
          detail::random_access Out, class Initial, class Op = detail::default_sum<Values, Out, Initial>,
          detail::relation_for<Keys> Equal = equal_to<detail::value_t<Keys>>,
          class AccType = detail::accumulator_t<Op, Values, Initial>>
  requires detail::accumulates<AccType, Values, Out, Op, Initial>
hipError_t exclusive_scan_by_key(void* scratch, std::size_t& scratch_bytes, Keys keys, Values values, Out output,
                                 Initial initial, std::size_t size, Op op = Op(), Equal equal = Equal(),
                                 hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_scan_by_key<Config, AccType>(keys, values, output, initial, size, op, equal,
                                                       {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, detail::readable Keys, detail::readable Values,
          detail::random_access Out, class Initial, class Op = detail::default_sum<Values, Out, Initial>,
          detail::relation_for<Keys> Equal = equal_to<detail::value_t<Keys>>,
          class AccType = detail::accumulator_t<Op, Values, Initial>>
  requires detail::accumulates<AccType, Values, Out, Op, Initial>
hipError_t exclusive_scan_by_key(Keys keys, Values values, Out output, Initial initial, std::size_t size, Op op = Op(),
                                 Equal equal = Equal(), hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_scan_by_key<Config, AccType>(keys, values, output, initial, size, op, equal,
                                                       {stream, debug_synchronous});
}

/// As `inclusive_scan_by_key`, which repeats bit for bit too. This one does so even if `op` rounds integers.
template <tile_configuration Config = default_config, detail::readable Keys, detail::readable Values,
          detail::random_access Out, class Op = detail::default_sum<Values, Out>,
          detail::relation_for<Keys> Equal = equal_to<detail::value_t<Keys>>,
          class AccType = detail::accumulator_t<Op, Values>>
  requires detail::accumulates<AccType, Values, Out, Op>
hipError_t deterministic_inclusive_scan_by_key(void* scratch, std::size_t& scratch_bytes, Keys keys, Values values,
                                               Out output, std::size_t size, Op op = Op(), Equal equal = Equal(),
                                               hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_scan_by_key<Config, AccType, detail::tile_order::fixed>(
      keys, values, output, no_prefix{}, size, op, equal, {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, detail::readable Keys, detail::readable Values,
          detail::random_access Out, class Op = detail::default_sum<Values, Out>,
          detail::relation_for<Keys> Equal = equal_to<detail::value_t<Keys>>,
          class AccType = detail::accumulator_t<Op, Values>>
  requires detail::accumulates<AccType, Values, Out, Op>
hipError_t deterministic_inclusive_scan_by_key(Keys keys, Values values, Out output, std::size_t size, Op op = Op(),
                                               Equal equal = Equal(), hipStream_t stream = nullptr,
                                               bool debug_synchronous = false) {
  return detail::dispatch_scan_by_key<Config, AccType, detail::tile_order::fixed>(
      keys, values, output, no_prefix{}, size, op, equal, {stream, debug_synchronous});
}

/// As `exclusive_scan_by_key`, which repeats bit for bit too. This one does so even if `op` rounds integers.
template <tile_configuration Config = default_config, detail::readable Keys, detail::readable Values,
          detail::random_access Out, class Initial, class Op = detail::default_sum<Values, Out, Initial>,
          detail::relation_for<Keys> Equal = equal_to<detail::value_t<Keys>>,
          class AccType = detail::accumulator_t<Op, Values, Initial>>
  requires detail::accumulates<AccType, Values, Out, Op, Initial>
hipError_t deterministic_exclusive_scan_by_key(void* scratch, std::size_t& scratch_bytes, Keys keys, Values values,
                                               Out output, Initial initial, std::size_t size, Op op = Op(),
                                               Equal equal = Equal(), hipStream_t stream = nullptr,
                                               bool debug_synchronous = false) {
  return detail::dispatch_scan_by_key<Config, AccType, detail::tile_order::fixed>(
      keys, values, output, initial, size, op, equal, {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, detail::readable Keys, detail::readable Values,
          detail::random_access Out, class Initial, class Op = detail::default_sum<Values, Out, Initial>,
          detail::relation_for<Keys> Equal = equal_to<detail::value_t<Keys>>,
          class AccType = detail::accumulator_t<Op, Values, Initial>>
  requires detail::accumulates<AccType, Values, Out, Op, Initial>
hipError_t deterministic_exclusive_scan_by_key(Keys keys, Values values, Out output, Initial initial, std::size_t size,
                                               Op op = Op(), Equal equal = Equal(), hipStream_t stream = nullptr,
                                               bool debug_synchronous = false) {
  return detail::dispatch_scan_by_key<Config, AccType, detail::tile_order::fixed>(
      keys, values, output, initial, size, op, equal, {stream, debug_synchronous});
}

}  // namespace lanewise
