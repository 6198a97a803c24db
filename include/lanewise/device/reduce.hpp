#pragma once

// Device-wide reduction: in order, and with the same bits on every run. As with scans, each call has a form that takes
// scratch and a short form.

#include <lanewise/device/detail/reduce/job.hpp>

namespace lanewise {

/// output[0] combines all the items. With none, nothing is written.
template <reduce_configuration Config = default_config, detail::readable In, detail::random_access Out,
          class Op = detail::default_sum<In, Out>, class AccType = detail::accumulator_t<Op, In>>
  requires detail::accumulates<AccType, In, Out, Op>
hipError_t reduce(void* scratch, std::size_t& scratch_bytes, In input, Out output, std::size_t size, Op op = Op(),
                  hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_reduce<Config, AccType>(input, output, no_prefix{}, size, op,
                                                  {scratch, scratch_bytes, stream, debug_synchronous});
}

template <reduce_configuration Config = default_config, detail::readable In, detail::random_access Out,
          class Op = detail::default_sum<In, Out>, class AccType = detail::accumulator_t<Op, In>>
  requires detail::accumulates<AccType, In, Out, Op>
hipError_t reduce(In input, Out output, std::size_t size, Op op = Op(), hipStream_t stream = nullptr,
                  bool debug_synchronous = false) {
  return detail::dispatch_reduce<Config, AccType>(input, output, no_prefix{}, size, op, {stream, debug_synchronous});
}

/// output[0] combines `initial`, which may be a future_value, and all the items.
template <reduce_configuration Config = default_config, detail::readable In, detail::random_access Out, class Initial,
          class Op = detail::default_sum<In, Out, Initial>, class AccType = detail::accumulator_t<Op, In, Initial>>
  requires detail::accumulates<AccType, In, Out, Op, Initial>
hipError_t reduce(void* scratch, std::size_t& scratch_bytes, In input, Out output, Initial initial, std::size_t size,
                  Op op = Op(), hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_reduce<Config, AccType>(input, output, initial, size, op,
                                                  {scratch, scratch_bytes, stream, debug_synchronous});
}

template <reduce_configuration Config = default_config, detail::readable In, detail::random_access Out, class Initial,
          class Op = detail::default_sum<In, Out, Initial>, class AccType = detail::accumulator_t<Op, In, Initial>>
  requires detail::accumulates<AccType, In, Out, Op, Initial>
hipError_t reduce(In input, Out output, Initial initial, std::size_t size, Op op = Op(), hipStream_t stream = nullptr,
                  bool debug_synchronous = false) {
  return detail::dispatch_reduce<Config, AccType>(input, output, initial, size, op, {stream, debug_synchronous});
}

}  // namespace lanewise
