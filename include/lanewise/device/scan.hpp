#pragma once

// Device-wide scans. `output` may equal `input`. docs/primitives.md gives the rules that every call follows.
//
// Each call has two forms. The first takes scratch, or says how much it needs if `scratch` is null. The short form
// takes stream-ordered memory itself.

#include <lanewise/device/detail/scan/job.hpp>

namespace lanewise {

/// output[i] combines input[0] to input[i].
template <scan_configuration Config = default_config, detail::readable In, detail::random_access Out,
          class Op = detail::default_sum<In, Out>, class AccType = detail::accumulator_t<Op, In>>
  requires detail::accumulates<AccType, In, Out, Op>
hipError_t inclusive_scan(void* scratch, std::size_t& scratch_bytes, In input, Out output, std::size_t size,
                          Op op = Op(), hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_scan<Config, detail::scan_kind::inclusive, AccType>(
      input, output, no_prefix{}, size, op, {scratch, scratch_bytes, stream, debug_synchronous});
}

template <scan_configuration Config = default_config, detail::readable In, detail::random_access Out,
          class Op = detail::default_sum<In, Out>, class AccType = detail::accumulator_t<Op, In>>
  requires detail::accumulates<AccType, In, Out, Op>
hipError_t inclusive_scan(In input, Out output, std::size_t size, Op op = Op(), hipStream_t stream = nullptr,
                          bool debug_synchronous = false) {
  return detail::dispatch_scan<Config, detail::scan_kind::inclusive, AccType>(input, output, no_prefix{}, size, op,
                                                                              {stream, debug_synchronous});
}

/// output[i] combines `initial`, which may be a future_value, and input[0] to input[i].
template <scan_configuration Config = default_config, detail::readable In, detail::random_access Out, class Initial,
          class Op = detail::default_sum<In, Out, Initial>, class AccType = detail::accumulator_t<Op, In, Initial>>
  requires detail::accumulates<AccType, In, Out, Op, Initial>
hipError_t inclusive_scan(void* scratch, std::size_t& scratch_bytes, In input, Out output, Initial initial,
                          std::size_t size, Op op = Op(), hipStream_t stream = nullptr,
                          bool debug_synchronous = false) {
  return detail::dispatch_scan<Config, detail::scan_kind::inclusive, AccType>(
      input, output, initial, size, op, {scratch, scratch_bytes, stream, debug_synchronous});
}

template <scan_configuration Config = default_config, detail::readable In, detail::random_access Out, class Initial,
          class Op = detail::default_sum<In, Out, Initial>, class AccType = detail::accumulator_t<Op, In, Initial>>
  requires detail::accumulates<AccType, In, Out, Op, Initial>
hipError_t inclusive_scan(In input, Out output, Initial initial, std::size_t size, Op op = Op(),
                          hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_scan<Config, detail::scan_kind::inclusive, AccType>(input, output, initial, size, op,
                                                                              {stream, debug_synchronous});
}

/// output[i] combines `initial`, which may be a future_value, and input[0] to input[i - 1].
template <scan_configuration Config = default_config, detail::readable In, detail::random_access Out, class Initial,
          class Op = detail::default_sum<In, Out, Initial>, class AccType = detail::accumulator_t<Op, In, Initial>>
  requires detail::accumulates<AccType, In, Out, Op, Initial>
hipError_t exclusive_scan(void* scratch, std::size_t& scratch_bytes, In input, Out output, Initial initial,
                          std::size_t size, Op op = Op(), hipStream_t stream = nullptr,
                          bool debug_synchronous = false) {
  return detail::dispatch_scan<Config, detail::scan_kind::exclusive, AccType>(
      input, output, initial, size, op, {scratch, scratch_bytes, stream, debug_synchronous});
}

template <scan_configuration Config = default_config, detail::readable In, detail::random_access Out, class Initial,
          class Op = detail::default_sum<In, Out, Initial>, class AccType = detail::accumulator_t<Op, In, Initial>>
  requires detail::accumulates<AccType, In, Out, Op, Initial>
hipError_t exclusive_scan(In input, Out output, Initial initial, std::size_t size, Op op = Op(),
                          hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_scan<Config, detail::scan_kind::exclusive, AccType>(input, output, initial, size, op,
                                                                              {stream, debug_synchronous});
}

/// As `inclusive_scan`, which repeats bit for bit too. This one does so even if `op` rounds integers.
template <scan_configuration Config = default_config, detail::readable In, detail::random_access Out,
          class Op = detail::default_sum<In, Out>, class AccType = detail::accumulator_t<Op, In>>
  requires detail::accumulates<AccType, In, Out, Op>
hipError_t deterministic_inclusive_scan(void* scratch, std::size_t& scratch_bytes, In input, Out output,
                                        std::size_t size, Op op = Op(), hipStream_t stream = nullptr,
                                        bool debug_synchronous = false) {
  return detail::dispatch_scan<Config, detail::scan_kind::inclusive, AccType, detail::tile_order::fixed>(
      input, output, no_prefix{}, size, op, {scratch, scratch_bytes, stream, debug_synchronous});
}

template <scan_configuration Config = default_config, detail::readable In, detail::random_access Out,
          class Op = detail::default_sum<In, Out>, class AccType = detail::accumulator_t<Op, In>>
  requires detail::accumulates<AccType, In, Out, Op>
hipError_t deterministic_inclusive_scan(In input, Out output, std::size_t size, Op op = Op(),
                                        hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_scan<Config, detail::scan_kind::inclusive, AccType, detail::tile_order::fixed>(
      input, output, no_prefix{}, size, op, {stream, debug_synchronous});
}

/// As `exclusive_scan`, which repeats bit for bit too. This one does so even if `op` rounds integers.
template <scan_configuration Config = default_config, detail::readable In, detail::random_access Out, class Initial,
          class Op = detail::default_sum<In, Out, Initial>, class AccType = detail::accumulator_t<Op, In, Initial>>
  requires detail::accumulates<AccType, In, Out, Op, Initial>
hipError_t deterministic_exclusive_scan(void* scratch, std::size_t& scratch_bytes, In input, Out output,
                                        Initial initial, std::size_t size, Op op = Op(), hipStream_t stream = nullptr,
                                        bool debug_synchronous = false) {
  return detail::dispatch_scan<Config, detail::scan_kind::exclusive, AccType, detail::tile_order::fixed>(
      input, output, initial, size, op, {scratch, scratch_bytes, stream, debug_synchronous});
}

template <scan_configuration Config = default_config, detail::readable In, detail::random_access Out, class Initial,
          class Op = detail::default_sum<In, Out, Initial>, class AccType = detail::accumulator_t<Op, In, Initial>>
  requires detail::accumulates<AccType, In, Out, Op, Initial>
hipError_t deterministic_exclusive_scan(In input, Out output, Initial initial, std::size_t size, Op op = Op(),
                                        hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_scan<Config, detail::scan_kind::exclusive, AccType, detail::tile_order::fixed>(
      input, output, initial, size, op, {stream, debug_synchronous});
}

}  // namespace lanewise
