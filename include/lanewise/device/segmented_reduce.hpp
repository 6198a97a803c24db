#pragma once

// Reductions of the segments [begins[i], ends[i]), which may be empty, out of order, apart or overlapping.

#include <lanewise/device/detail/segments/job.hpp>

namespace lanewise {

/// output[i] combines `initial` and the items of segment i.
template <tile_configuration Config = default_config, detail::readable In, detail::random_access Out,
          detail::offset_input Offsets, class Op = detail::default_sum<In, Out>, class Initial = detail::value_t<In>,
          class AccType = detail::accumulator_t<Op, In, Initial>>
  requires detail::accumulates<AccType, In, Out, Op, Initial>
hipError_t segmented_reduce(void* scratch, std::size_t& scratch_bytes, In input, Out output, std::size_t segments,
                            Offsets begins, Offsets ends, Op op = Op(), Initial initial = Initial(),
                            hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_by_segment<Config, detail::by_segment::reduce, AccType>(
      input, output, detail::segment_list<Offsets>{segments, begins, ends}, initial, op,
      {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, detail::readable In, detail::random_access Out,
          detail::offset_input Offsets, class Op = detail::default_sum<In, Out>, class Initial = detail::value_t<In>,
          class AccType = detail::accumulator_t<Op, In, Initial>>
  requires detail::accumulates<AccType, In, Out, Op, Initial>
hipError_t segmented_reduce(In input, Out output, std::size_t segments, Offsets begins, Offsets ends, Op op = Op(),
                            Initial initial = Initial(), hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_by_segment<Config, detail::by_segment::reduce, AccType>(
      input, output, detail::segment_list<Offsets>{segments, begins, ends}, initial, op, {stream, debug_synchronous});
}

}  // namespace lanewise
