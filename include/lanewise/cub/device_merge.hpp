#pragma once

#include <lanewise/cub/device_arguments.hpp>
#include <lanewise/device/merge.hpp>
#include <lanewise/device/merge_sort.hpp>

namespace lanewise::cub {

struct DeviceMerge {
  template <detail::readable A, detail::readable B, detail::random_access Out, class Compare = less<>>
  static hipError_t MergeKeys(void* scratch, std::size_t& bytes, A a, std::int64_t a_size, B b, std::int64_t b_size,
                              Out out, Compare compare = Compare(), hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::merge(scratch, bytes, a, b, out, detail::size_of(a_size), detail::size_of(b_size), compare, stream,
                           debug);
  }

  template <detail::readable A, detail::readable AValues, detail::readable B, detail::readable BValues,
            detail::random_access Out, detail::random_access ValuesOut, class Compare = less<>>
  static hipError_t MergePairs(void* scratch, std::size_t& bytes, A a, AValues a_values, std::int64_t a_size, B b,
                               BValues b_values, std::int64_t b_size, Out out, ValuesOut values_out,
                               Compare compare = Compare(), hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::merge(scratch, bytes, a, b, out, a_values, b_values, values_out, detail::size_of(a_size),
                           detail::size_of(b_size), compare, stream, debug);
  }
};

/// All of these are stable.
struct DeviceMergeSort {
  template <detail::readable Keys, detail::item_count Count, class Compare>
  static hipError_t SortKeys(void* scratch, std::size_t& bytes, Keys keys, Count n, Compare compare,
                             hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::merge_sort(scratch, bytes, keys, keys, detail::size_of(n), compare, stream, debug);
  }

  template <detail::readable Keys, detail::random_access KeysOut, detail::item_count Count, class Compare>
  static hipError_t SortKeysCopy(void* scratch, std::size_t& bytes, Keys keys, KeysOut keys_out, Count n,
                                 Compare compare, hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::merge_sort(scratch, bytes, keys, keys_out, detail::size_of(n), compare, stream, debug);
  }

  template <detail::readable Keys, detail::readable Values, detail::item_count Count, class Compare>
  static hipError_t SortPairs(void* scratch, std::size_t& bytes, Keys keys, Values values, Count n, Compare compare,
                              hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::merge_sort(scratch, bytes, keys, keys, values, values, detail::size_of(n), compare, stream, debug);
  }

  template <detail::readable Keys, detail::item_count Count, class Compare>
  static hipError_t StableSortKeys(void* scratch, std::size_t& bytes, Keys keys, Count n, Compare compare,
                                   hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::merge_sort(scratch, bytes, keys, keys, detail::size_of(n), compare, stream, debug);
  }

  template <detail::readable Keys, detail::random_access KeysOut, detail::item_count Count, class Compare>
  static hipError_t StableSortKeysCopy(void* scratch, std::size_t& bytes, Keys keys, KeysOut keys_out, Count n,
                                       Compare compare, hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::merge_sort(scratch, bytes, keys, keys_out, detail::size_of(n), compare, stream, debug);
  }

  template <detail::readable Keys, detail::readable Values, detail::item_count Count, class Compare>
  static hipError_t StableSortPairs(void* scratch, std::size_t& bytes, Keys keys, Values values, Count n,
                                    Compare compare, hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::merge_sort(scratch, bytes, keys, keys, values, values, detail::size_of(n), compare, stream, debug);
  }

  template <detail::readable Keys, detail::readable Values, detail::random_access KeysOut,
            detail::random_access ValuesOut, detail::item_count Count, class Compare>
  static hipError_t SortPairsCopy(void* scratch, std::size_t& bytes, Keys keys, Values values, KeysOut keys_out,
                                  ValuesOut values_out, Count n, Compare compare, hipStream_t stream = nullptr,
                                  bool debug = false) {
    return lanewise::merge_sort(scratch, bytes, keys, keys_out, values, values_out, detail::size_of(n), compare, stream,
                                debug);
  }
};

}  // namespace lanewise::cub
