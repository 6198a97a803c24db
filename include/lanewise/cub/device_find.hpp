#pragma once

#include <lanewise/cub/device_arguments.hpp>
#include <lanewise/device/binary_search.hpp>
#include <lanewise/device/find.hpp>

namespace lanewise::cub {

struct DeviceFind {
  template <item_input In, detail::count_output Out, detail::predicate_for<In> Predicate, detail::item_count Count>
  static hipError_t FindIf(void* scratch, std::size_t& bytes, In in, Out out, Predicate predicate, Count n,
                           hipStream_t stream = nullptr) {
    return lanewise::find_if(scratch, bytes, in, out, detail::size_of(n), predicate, stream);
  }

  template <item_input Range, detail::item_count RangeCount, item_input Values, detail::item_count Count,
            item_output<std::size_t> Out, std::copy_constructible Compare>
  static hipError_t LowerBound(void* scratch, std::size_t& bytes, Range range, RangeCount range_size, Values values,
                               Count n, Out out, Compare compare, hipStream_t stream = nullptr) {
    return lanewise::lower_bound(scratch, bytes, range, values, out, detail::size_of(range_size), detail::size_of(n),
                                 compare, stream);
  }

  template <item_input Range, detail::item_count RangeCount, item_input Values, detail::item_count Count,
            item_output<std::size_t> Out, std::copy_constructible Compare>
  static hipError_t UpperBound(void* scratch, std::size_t& bytes, Range range, RangeCount range_size, Values values,
                               Count n, Out out, Compare compare, hipStream_t stream = nullptr) {
    return lanewise::upper_bound(scratch, bytes, range, values, out, detail::size_of(range_size), detail::size_of(n),
                                 compare, stream);
  }
};

}  // namespace lanewise::cub
