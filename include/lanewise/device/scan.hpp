#pragma once

// Device-wide scans. `output` may equal `input`. docs/primitives.md gives the rules that every call follows.
//
// Each call has two forms. The first takes scratch, or says how much it needs if `scratch` is null. The short form
// takes stream-ordered memory itself.

#include <lanewise/device/scan_kernel.hpp>

namespace lanewise {

/// output[i] combines input[0] to input[i].
template <scan_configuration Config = default_config, item_input In, detail::random_access Out,
          class Op = detail::default_sum<In, Out>, class AccType = detail::accumulator_t<Op, In>>
  requires detail::accumulates<AccType, In, Out, Op>
hipError_t inclusive_scan(void* scratch, std::size_t& scratch_bytes, In input, Out output, std::size_t size,
                          Op op = Op(), hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::run_scan<Config, /*Deterministic=*/false, AccType>(scratch, scratch_bytes, input, output, no_prefix{},
                                                                    size, op, {stream, debug_synchronous});
}

template <scan_configuration Config = default_config, item_input In, detail::random_access Out,
          class Op = detail::default_sum<In, Out>, class AccType = detail::accumulator_t<Op, In>>
  requires detail::accumulates<AccType, In, Out, Op>
hipError_t inclusive_scan(In input, Out output, std::size_t size, Op op = Op(), hipStream_t stream = nullptr,
                          bool debug_synchronous = false) {
  return detail::with_stream_memory(stream, [&](void* scratch, std::size_t& bytes) {
    return lanewise::inclusive_scan<Config, In, Out, Op, AccType>(scratch, bytes, input, output, size, op, stream,
                                                                  debug_synchronous);
  });
}

/// output[i] combines `initial`, which may be a future_value, and input[0] to input[i - 1].
template <scan_configuration Config = default_config, item_input In, detail::random_access Out, class Initial,
          class Op = detail::default_sum<In, Out, Initial>, class AccType = detail::accumulator_t<Op, In, Initial>>
  requires detail::accumulates<AccType, In, Out, Op, Initial>
hipError_t exclusive_scan(void* scratch, std::size_t& scratch_bytes, In input, Out output, Initial initial,
                          std::size_t size, Op op = Op(), hipStream_t stream = nullptr,
                          bool debug_synchronous = false) {
  return detail::run_scan<Config, /*Deterministic=*/false, AccType>(scratch, scratch_bytes, input, output,
                                                                    detail::lazy_initial<AccType, Initial>{initial},
                                                                    size, op, {stream, debug_synchronous});
}

template <scan_configuration Config = default_config, item_input In, detail::random_access Out, class Initial,
          class Op = detail::default_sum<In, Out, Initial>, class AccType = detail::accumulator_t<Op, In, Initial>>
  requires detail::accumulates<AccType, In, Out, Op, Initial>
hipError_t exclusive_scan(In input, Out output, Initial initial, std::size_t size, Op op = Op(),
                          hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::with_stream_memory(stream, [&](void* scratch, std::size_t& bytes) {
    return lanewise::exclusive_scan<Config, In, Out, Initial, Op, AccType>(scratch, bytes, input, output, initial, size,
                                                                           op, stream, debug_synchronous);
  });
}

/// As `inclusive_scan`, with the same bits on every run of one config on one target, even if `op` rounds.
template <scan_configuration Config = default_config, item_input In, detail::random_access Out,
          class Op = detail::default_sum<In, Out>, class AccType = detail::accumulator_t<Op, In>>
  requires detail::accumulates<AccType, In, Out, Op>
hipError_t deterministic_inclusive_scan(void* scratch, std::size_t& scratch_bytes, In input, Out output,
                                        std::size_t size, Op op = Op(), hipStream_t stream = nullptr,
                                        bool debug_synchronous = false) {
  return detail::run_scan<Config, /*Deterministic=*/true, AccType>(scratch, scratch_bytes, input, output, no_prefix{},
                                                                   size, op, {stream, debug_synchronous});
}

template <scan_configuration Config = default_config, item_input In, detail::random_access Out,
          class Op = detail::default_sum<In, Out>, class AccType = detail::accumulator_t<Op, In>>
  requires detail::accumulates<AccType, In, Out, Op>
hipError_t deterministic_inclusive_scan(In input, Out output, std::size_t size, Op op = Op(),
                                        hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::with_stream_memory(stream, [&](void* scratch, std::size_t& bytes) {
    return lanewise::deterministic_inclusive_scan<Config, In, Out, Op, AccType>(scratch, bytes, input, output, size, op,
                                                                                stream, debug_synchronous);
  });
}

/// As `exclusive_scan`, with the same bits on every run of one config on one target, even if `op` rounds.
template <scan_configuration Config = default_config, item_input In, detail::random_access Out, class Initial,
          class Op = detail::default_sum<In, Out, Initial>, class AccType = detail::accumulator_t<Op, In, Initial>>
  requires detail::accumulates<AccType, In, Out, Op, Initial>
hipError_t deterministic_exclusive_scan(void* scratch, std::size_t& scratch_bytes, In input, Out output,
                                        Initial initial, std::size_t size, Op op = Op(), hipStream_t stream = nullptr,
                                        bool debug_synchronous = false) {
  return detail::run_scan<Config, /*Deterministic=*/true, AccType>(scratch, scratch_bytes, input, output,
                                                                   detail::lazy_initial<AccType, Initial>{initial},
                                                                   size, op, {stream, debug_synchronous});
}

template <scan_configuration Config = default_config, item_input In, detail::random_access Out, class Initial,
          class Op = detail::default_sum<In, Out, Initial>, class AccType = detail::accumulator_t<Op, In, Initial>>
  requires detail::accumulates<AccType, In, Out, Op, Initial>
hipError_t deterministic_exclusive_scan(In input, Out output, Initial initial, std::size_t size, Op op = Op(),
                                        hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::with_stream_memory(stream, [&](void* scratch, std::size_t& bytes) {
    return lanewise::deterministic_exclusive_scan<Config, In, Out, Initial, Op, AccType>(
        scratch, bytes, input, output, initial, size, op, stream, debug_synchronous);
  });
}

}  // namespace lanewise
