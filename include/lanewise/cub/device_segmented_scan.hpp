#pragma once

#include <lanewise/cub/device_arguments.hpp>
#include <lanewise/device/segmented_scan.hpp>

namespace lanewise::cub {

/// Each result lies at its item's position. The accumulator is the operator's result type.
struct DeviceSegmentedScan {
  template <detail::readable In, detail::random_access Out, detail::offset_source Begins, detail::offset_source Ends,
            std::copy_constructible Op>
  static hipError_t InclusiveSegmentedScan(void* scratch, std::size_t& bytes, In in, Out out, Begins begins, Ends ends,
                                           std::int64_t segments, Op op, hipStream_t stream = nullptr) {
    const auto offsets = detail::of_one_type(begins, ends);
    return lanewise::segmented_inclusive_scan(scratch, bytes, in, out, detail::size_of(segments), offsets[0],
                                              offsets[1], op, stream);
  }

  template <detail::readable In, detail::random_access Out, detail::offset_source Begins, detail::offset_source Ends,
            std::copy_constructible Op, item Initial>
  static hipError_t ExclusiveSegmentedScan(void* scratch, std::size_t& bytes, In in, Out out, Begins begins, Ends ends,
                                           std::int64_t segments, Op op, Initial initial,
                                           hipStream_t stream = nullptr) {
    const auto offsets = detail::of_one_type(begins, ends);
    return lanewise::segmented_exclusive_scan(scratch, bytes, in, out, detail::size_of(segments), offsets[0],
                                              offsets[1], initial, op, stream);
  }

  template <detail::readable In, detail::random_access Out, detail::offset_source Begins, detail::offset_source Ends>
  static hipError_t InclusiveSegmentedSum(void* scratch, std::size_t& bytes, In in, Out out, Begins begins, Ends ends,
                                          std::int64_t segments, hipStream_t stream = nullptr) {
    return InclusiveSegmentedScan(scratch, bytes, in, out, begins, ends, segments, plus<>{}, stream);
  }

  template <detail::readable In, detail::random_access Out, detail::offset_source Begins, detail::offset_source Ends>
  static hipError_t ExclusiveSegmentedSum(void* scratch, std::size_t& bytes, In in, Out out, Begins begins, Ends ends,
                                          std::int64_t segments, hipStream_t stream = nullptr) {
    return ExclusiveSegmentedScan(scratch, bytes, in, out, begins, ends, segments, plus<>{}, detail::value_t<In>{},
                                  stream);
  }
};

}  // namespace lanewise::cub
