#pragma once

#include <lanewise/cub/device_arguments.hpp>
#include <lanewise/device/adjacent_difference.hpp>

namespace lanewise::cub {

struct DeviceAdjacentDifference {
  template <detail::readable In, detail::random_access Out, class Op = minus<>,
            detail::item_count Count = std::uint32_t>
  static hipError_t SubtractLeftCopy(void* scratch, std::size_t& bytes, In in, Out out, Count n, Op op = Op(),
                                     hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::adjacent_difference(scratch, bytes, in, out, detail::size_of(n), op, stream, debug);
  }

  template <detail::readable Data, class Op = minus<>, detail::item_count Count = std::uint32_t>
  static hipError_t SubtractLeft(void* scratch, std::size_t& bytes, Data data, Count n, Op op = Op(),
                                 hipStream_t stream = nullptr, bool debug = false) {
    return SubtractLeftCopy(scratch, bytes, data, data, n, op, stream, debug);
  }

  template <detail::readable In, detail::random_access Out, class Op = minus<>,
            detail::item_count Count = std::uint32_t>
  static hipError_t SubtractRightCopy(void* scratch, std::size_t& bytes, In in, Out out, Count n, Op op = Op(),
                                      hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::adjacent_difference_right(scratch, bytes, in, out, detail::size_of(n), op, stream, debug);
  }

  template <detail::readable Data, class Op = minus<>, detail::item_count Count = std::uint32_t>
  static hipError_t SubtractRight(void* scratch, std::size_t& bytes, Data data, Count n, Op op = Op(),
                                  hipStream_t stream = nullptr, bool debug = false) {
    return SubtractRightCopy(scratch, bytes, data, data, n, op, stream, debug);
  }
};

}  // namespace lanewise::cub
