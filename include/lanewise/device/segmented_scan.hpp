#pragma once

// Scans that start anew with each segment. Segments must not overlap, and items outside them are not written. `output`
// may equal `input`.

#include <lanewise/device/detail/by_key/scan.hpp>
#include <lanewise/device/detail/segments/job.hpp>

namespace lanewise {

/// Scans each segment [begins[i], ends[i]).
template <tile_configuration Config = default_config, detail::readable In, detail::random_access Out,
          detail::offset_input Offsets, class Op = detail::default_sum<In, Out>,
          class AccType = detail::accumulator_t<Op, In>>
  requires detail::accumulates<AccType, In, Out, Op>
hipError_t segmented_inclusive_scan(void* scratch, std::size_t& scratch_bytes, In input, Out output,
                                    std::size_t segments, Offsets begins, Offsets ends, Op op = Op(),
                                    hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_by_segment<Config, detail::by_segment::scan, AccType>(
      input, output, detail::segment_list<Offsets>{segments, begins, ends}, no_prefix{}, op,
      {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, detail::readable In, detail::random_access Out,
          detail::offset_input Offsets, class Op = detail::default_sum<In, Out>,
          class AccType = detail::accumulator_t<Op, In>>
  requires detail::accumulates<AccType, In, Out, Op>
hipError_t segmented_inclusive_scan(In input, Out output, std::size_t segments, Offsets begins, Offsets ends,
                                    Op op = Op(), hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_by_segment<Config, detail::by_segment::scan, AccType>(
      input, output, detail::segment_list<Offsets>{segments, begins, ends}, no_prefix{}, op,
      {stream, debug_synchronous});
}

/// A segment begins at the first item, and at each whose flag is set.
template <tile_configuration Config = default_config, detail::readable In, detail::random_access Out,
          detail::flag_input Flags, class Op = detail::default_sum<In, Out>,
          class AccType = detail::accumulator_t<Op, In>>
  requires detail::accumulates<AccType, In, Out, Op>
hipError_t segmented_inclusive_scan(void* scratch, std::size_t& scratch_bytes, In input, Out output, Flags head_flags,
                                    std::size_t size, Op op = Op(), hipStream_t stream = nullptr,
                                    bool debug_synchronous = false) {
  return detail::dispatch_scan_by_key<Config, AccType>(head_flags, input, output, no_prefix{}, size, op,
                                                       detail::head_flags_given{},
                                                       {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, detail::readable In, detail::random_access Out,
          detail::flag_input Flags, class Op = detail::default_sum<In, Out>,
          class AccType = detail::accumulator_t<Op, In>>
  requires detail::accumulates<AccType, In, Out, Op>
hipError_t segmented_inclusive_scan(In input, Out output, Flags head_flags, std::size_t size, Op op = Op(),
                                    hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_scan_by_key<Config, AccType>(head_flags, input, output, no_prefix{}, size, op,
                                                       detail::head_flags_given{}, {stream, debug_synchronous});
}

/// Scans each segment [begins[i], ends[i]), starting from `initial`.
template <tile_configuration Config = default_config, detail::readable In, detail::random_access Out,
          detail::offset_input Offsets, class Initial, class Op = detail::default_sum<In, Out, Initial>,
          class AccType = detail::accumulator_t<Op, In, Initial>>
  requires detail::accumulates<AccType, In, Out, Op, Initial>
hipError_t segmented_exclusive_scan(void* scratch, std::size_t& scratch_bytes, In input, Out output,
                                    std::size_t segments, Offsets begins, Offsets ends, Initial initial, Op op = Op(),
                                    hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_by_segment<Config, detail::by_segment::scan, AccType>(
      input, output, detail::segment_list<Offsets>{segments, begins, ends}, initial, op,
      {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, detail::readable In, detail::random_access Out,
          detail::offset_input Offsets, class Initial, class Op = detail::default_sum<In, Out, Initial>,
          class AccType = detail::accumulator_t<Op, In, Initial>>
  requires detail::accumulates<AccType, In, Out, Op, Initial>
hipError_t segmented_exclusive_scan(In input, Out output, std::size_t segments, Offsets begins, Offsets ends,
                                    Initial initial, Op op = Op(), hipStream_t stream = nullptr,
                                    bool debug_synchronous = false) {
  return detail::dispatch_by_segment<Config, detail::by_segment::scan, AccType>(
      input, output, detail::segment_list<Offsets>{segments, begins, ends}, initial, op, {stream, debug_synchronous});
}

/// A segment begins at the first item, and at each whose flag is set.
template <tile_configuration Config = default_config, detail::readable In, detail::random_access Out,
          detail::flag_input Flags, class Initial, class Op = detail::default_sum<In, Out, Initial>,
          class AccType = detail::accumulator_t<Op, In, Initial>>
  requires detail::accumulates<AccType, In, Out, Op, Initial>
hipError_t segmented_exclusive_scan(void* scratch, std::size_t& scratch_bytes, In input, Out output, Flags head_flags,
                                    Initial initial, std::size_t size, Op op = Op(), hipStream_t stream = nullptr,
                                    bool debug_synchronous = false) {
  return detail::dispatch_scan_by_key<Config, AccType>(head_flags, input, output, initial, size, op,
                                                       detail::head_flags_given{},
                                                       {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, detail::readable In, detail::random_access Out,
          detail::flag_input Flags, class Initial, class Op = detail::default_sum<In, Out, Initial>,
          class AccType = detail::accumulator_t<Op, In, Initial>>
  requires detail::accumulates<AccType, In, Out, Op, Initial>
hipError_t segmented_exclusive_scan(In input, Out output, Flags head_flags, Initial initial, std::size_t size,
                                    Op op = Op(), hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_scan_by_key<Config, AccType>(head_flags, input, output, initial, size, op,
                                                       detail::head_flags_given{}, {stream, debug_synchronous});
}

}  // namespace lanewise
