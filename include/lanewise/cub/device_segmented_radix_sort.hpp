#pragma once

#include <lanewise/cub/device_arguments.hpp>
#include <lanewise/cub/device_radix_sort.hpp>
#include <lanewise/device/segmented_radix_sort.hpp>

namespace lanewise::cub {

struct DeviceSegmentedRadixSort {
  template <class Key, detail::offset_source Begins, detail::offset_source Ends>
  static hipError_t SortKeys(void* scratch, std::size_t& bytes, const Key* keys, Key* keys_out, std::int64_t n,
                             std::int64_t segments, Begins begins, Ends ends, int begin_bit = 0,
                             int end_bit = key_bits<Key>, hipStream_t stream = nullptr, bool debug = false) {
    const auto offsets = detail::of_one_type(begins, ends);
    return lanewise::segmented_radix_sort_keys(
        scratch, bytes, keys, keys_out, detail::size_of(n), detail::size_of(segments), offsets[0], offsets[1],
        static_cast<unsigned>(begin_bit), static_cast<unsigned>(end_bit), stream, debug);
  }

  template <class Key, detail::offset_source Begins, detail::offset_source Ends>
  static hipError_t SortKeys(void* scratch, std::size_t& bytes, DoubleBuffer<Key>& keys, std::int64_t n,
                             std::int64_t segments, Begins begins, Ends ends, int begin_bit = 0,
                             int end_bit = key_bits<Key>, hipStream_t stream = nullptr, bool debug = false) {
    detail::followed_buffer<Key> key_sides(keys);
    const auto offsets = detail::of_one_type(begins, ends);
    return lanewise::segmented_radix_sort_keys(
        scratch, bytes, key_sides.buffer, detail::size_of(n), detail::size_of(segments), offsets[0], offsets[1],
        static_cast<unsigned>(begin_bit), static_cast<unsigned>(end_bit), stream, debug);
  }

  template <class Key, detail::offset_source Begins, detail::offset_source Ends>
  static hipError_t SortKeysDescending(void* scratch, std::size_t& bytes, const Key* keys, Key* keys_out,
                                       std::int64_t n, std::int64_t segments, Begins begins, Ends ends,
                                       int begin_bit = 0, int end_bit = key_bits<Key>, hipStream_t stream = nullptr,
                                       bool debug = false) {
    const auto offsets = detail::of_one_type(begins, ends);
    return lanewise::segmented_radix_sort_keys_desc(
        scratch, bytes, keys, keys_out, detail::size_of(n), detail::size_of(segments), offsets[0], offsets[1],
        static_cast<unsigned>(begin_bit), static_cast<unsigned>(end_bit), stream, debug);
  }

  template <class Key, detail::offset_source Begins, detail::offset_source Ends>
  static hipError_t SortKeysDescending(void* scratch, std::size_t& bytes, DoubleBuffer<Key>& keys, std::int64_t n,
                                       std::int64_t segments, Begins begins, Ends ends, int begin_bit = 0,
                                       int end_bit = key_bits<Key>, hipStream_t stream = nullptr, bool debug = false) {
    detail::followed_buffer<Key> key_sides(keys);
    const auto offsets = detail::of_one_type(begins, ends);
    return lanewise::segmented_radix_sort_keys_desc(
        scratch, bytes, key_sides.buffer, detail::size_of(n), detail::size_of(segments), offsets[0], offsets[1],
        static_cast<unsigned>(begin_bit), static_cast<unsigned>(end_bit), stream, debug);
  }

  template <class Key, item Value, detail::offset_source Begins, detail::offset_source Ends>
  static hipError_t SortPairs(void* scratch, std::size_t& bytes, const Key* keys, Key* keys_out, const Value* values,
                              Value* values_out, std::int64_t n, std::int64_t segments, Begins begins, Ends ends,
                              int begin_bit = 0, int end_bit = key_bits<Key>, hipStream_t stream = nullptr,
                              bool debug = false) {
    const auto offsets = detail::of_one_type(begins, ends);
    return lanewise::segmented_radix_sort_pairs(
        scratch, bytes, keys, keys_out, values, values_out, detail::size_of(n), detail::size_of(segments), offsets[0],
        offsets[1], static_cast<unsigned>(begin_bit), static_cast<unsigned>(end_bit), stream, debug);
  }

  template <class Key, item Value, detail::offset_source Begins, detail::offset_source Ends>
  static hipError_t SortPairs(void* scratch, std::size_t& bytes, DoubleBuffer<Key>& keys, DoubleBuffer<Value>& values,
                              std::int64_t n, std::int64_t segments, Begins begins, Ends ends, int begin_bit = 0,
                              int end_bit = key_bits<Key>, hipStream_t stream = nullptr, bool debug = false) {
    detail::followed_buffer<Key> key_sides(keys);
    detail::followed_buffer<Value> value_sides(values);
    const auto offsets = detail::of_one_type(begins, ends);
    return lanewise::segmented_radix_sort_pairs(
        scratch, bytes, key_sides.buffer, value_sides.buffer, detail::size_of(n), detail::size_of(segments), offsets[0],
        offsets[1], static_cast<unsigned>(begin_bit), static_cast<unsigned>(end_bit), stream, debug);
  }

  template <class Key, item Value, detail::offset_source Begins, detail::offset_source Ends>
  static hipError_t SortPairsDescending(void* scratch, std::size_t& bytes, const Key* keys, Key* keys_out,
                                        const Value* values, Value* values_out, std::int64_t n, std::int64_t segments,
                                        Begins begins, Ends ends, int begin_bit = 0, int end_bit = key_bits<Key>,
                                        hipStream_t stream = nullptr, bool debug = false) {
    const auto offsets = detail::of_one_type(begins, ends);
    return lanewise::segmented_radix_sort_pairs_desc(
        scratch, bytes, keys, keys_out, values, values_out, detail::size_of(n), detail::size_of(segments), offsets[0],
        offsets[1], static_cast<unsigned>(begin_bit), static_cast<unsigned>(end_bit), stream, debug);
  }

  template <class Key, item Value, detail::offset_source Begins, detail::offset_source Ends>
  static hipError_t SortPairsDescending(void* scratch, std::size_t& bytes, DoubleBuffer<Key>& keys,
                                        DoubleBuffer<Value>& values, std::int64_t n, std::int64_t segments,
                                        Begins begins, Ends ends, int begin_bit = 0, int end_bit = key_bits<Key>,
                                        hipStream_t stream = nullptr, bool debug = false) {
    detail::followed_buffer<Key> key_sides(keys);
    detail::followed_buffer<Value> value_sides(values);
    const auto offsets = detail::of_one_type(begins, ends);
    return lanewise::segmented_radix_sort_pairs_desc(
        scratch, bytes, key_sides.buffer, value_sides.buffer, detail::size_of(n), detail::size_of(segments), offsets[0],
        offsets[1], static_cast<unsigned>(begin_bit), static_cast<unsigned>(end_bit), stream, debug);
  }
};

}  // namespace lanewise::cub
