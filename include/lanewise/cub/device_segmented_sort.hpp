#pragma once

#include <lanewise/cub/device_arguments.hpp>
#include <lanewise/cub/device_segmented_radix_sort.hpp>

namespace lanewise::cub {

/// All of these are stable.
struct DeviceSegmentedSort {
  template <class Key, detail::offset_source Begins, detail::offset_source Ends>
  static hipError_t SortKeys(void* scratch, std::size_t& bytes, const Key* keys, Key* keys_out, std::int64_t n,
                             std::int64_t segments, Begins begins, Ends ends, hipStream_t stream = nullptr,
                             bool debug = false) {
    return DeviceSegmentedRadixSort::SortKeys(scratch, bytes, keys, keys_out, n, segments, begins, ends, 0,
                                              key_bits<Key>, stream, debug);
  }

  template <class Key, detail::offset_source Begins, detail::offset_source Ends>
  static hipError_t SortKeys(void* scratch, std::size_t& bytes, DoubleBuffer<Key>& keys, std::int64_t n,
                             std::int64_t segments, Begins begins, Ends ends, hipStream_t stream = nullptr,
                             bool debug = false) {
    return DeviceSegmentedRadixSort::SortKeys(scratch, bytes, keys, n, segments, begins, ends, 0, key_bits<Key>, stream,
                                              debug);
  }

  template <class Key, detail::offset_source Begins, detail::offset_source Ends>
  static hipError_t SortKeysDescending(void* scratch, std::size_t& bytes, const Key* keys, Key* keys_out,
                                       std::int64_t n, std::int64_t segments, Begins begins, Ends ends,
                                       hipStream_t stream = nullptr, bool debug = false) {
    return DeviceSegmentedRadixSort::SortKeysDescending(scratch, bytes, keys, keys_out, n, segments, begins, ends, 0,
                                                        key_bits<Key>, stream, debug);
  }

  template <class Key, detail::offset_source Begins, detail::offset_source Ends>
  static hipError_t SortKeysDescending(void* scratch, std::size_t& bytes, DoubleBuffer<Key>& keys, std::int64_t n,
                                       std::int64_t segments, Begins begins, Ends ends, hipStream_t stream = nullptr,
                                       bool debug = false) {
    return DeviceSegmentedRadixSort::SortKeysDescending(scratch, bytes, keys, n, segments, begins, ends, 0,
                                                        key_bits<Key>, stream, debug);
  }

  template <class Key, item Value, detail::offset_source Begins, detail::offset_source Ends>
  static hipError_t SortPairs(void* scratch, std::size_t& bytes, const Key* keys, Key* keys_out, const Value* values,
                              Value* values_out, std::int64_t n, std::int64_t segments, Begins begins, Ends ends,
                              hipStream_t stream = nullptr, bool debug = false) {
    return DeviceSegmentedRadixSort::SortPairs(scratch, bytes, keys, keys_out, values, values_out, n, segments, begins,
                                               ends, 0, key_bits<Key>, stream, debug);
  }

  template <class Key, item Value, detail::offset_source Begins, detail::offset_source Ends>
  static hipError_t SortPairs(void* scratch, std::size_t& bytes, DoubleBuffer<Key>& keys, DoubleBuffer<Value>& values,
                              std::int64_t n, std::int64_t segments, Begins begins, Ends ends,
                              hipStream_t stream = nullptr, bool debug = false) {
    return DeviceSegmentedRadixSort::SortPairs(scratch, bytes, keys, values, n, segments, begins, ends, 0,
                                               key_bits<Key>, stream, debug);
  }

  template <class Key, item Value, detail::offset_source Begins, detail::offset_source Ends>
  static hipError_t SortPairsDescending(void* scratch, std::size_t& bytes, const Key* keys, Key* keys_out,
                                        const Value* values, Value* values_out, std::int64_t n, std::int64_t segments,
                                        Begins begins, Ends ends, hipStream_t stream = nullptr, bool debug = false) {
    return DeviceSegmentedRadixSort::SortPairsDescending(scratch, bytes, keys, keys_out, values, values_out, n,
                                                         segments, begins, ends, 0, key_bits<Key>, stream, debug);
  }

  template <class Key, item Value, detail::offset_source Begins, detail::offset_source Ends>
  static hipError_t SortPairsDescending(void* scratch, std::size_t& bytes, DoubleBuffer<Key>& keys,
                                        DoubleBuffer<Value>& values, std::int64_t n, std::int64_t segments,
                                        Begins begins, Ends ends, hipStream_t stream = nullptr, bool debug = false) {
    return DeviceSegmentedRadixSort::SortPairsDescending(scratch, bytes, keys, values, n, segments, begins, ends, 0,
                                                         key_bits<Key>, stream, debug);
  }

  template <class Key, detail::offset_source Begins, detail::offset_source Ends>
  static hipError_t StableSortKeys(void* scratch, std::size_t& bytes, const Key* keys, Key* keys_out, std::int64_t n,
                                   std::int64_t segments, Begins begins, Ends ends, hipStream_t stream = nullptr,
                                   bool debug = false) {
    return DeviceSegmentedRadixSort::SortKeys(scratch, bytes, keys, keys_out, n, segments, begins, ends, 0,
                                              key_bits<Key>, stream, debug);
  }

  template <class Key, detail::offset_source Begins, detail::offset_source Ends>
  static hipError_t StableSortKeys(void* scratch, std::size_t& bytes, DoubleBuffer<Key>& keys, std::int64_t n,
                                   std::int64_t segments, Begins begins, Ends ends, hipStream_t stream = nullptr,
                                   bool debug = false) {
    return DeviceSegmentedRadixSort::SortKeys(scratch, bytes, keys, n, segments, begins, ends, 0, key_bits<Key>, stream,
                                              debug);
  }

  template <class Key, detail::offset_source Begins, detail::offset_source Ends>
  static hipError_t StableSortKeysDescending(void* scratch, std::size_t& bytes, const Key* keys, Key* keys_out,
                                             std::int64_t n, std::int64_t segments, Begins begins, Ends ends,
                                             hipStream_t stream = nullptr, bool debug = false) {
    return DeviceSegmentedRadixSort::SortKeysDescending(scratch, bytes, keys, keys_out, n, segments, begins, ends, 0,
                                                        key_bits<Key>, stream, debug);
  }

  template <class Key, detail::offset_source Begins, detail::offset_source Ends>
  static hipError_t StableSortKeysDescending(void* scratch, std::size_t& bytes, DoubleBuffer<Key>& keys, std::int64_t n,
                                             std::int64_t segments, Begins begins, Ends ends,
                                             hipStream_t stream = nullptr, bool debug = false) {
    return DeviceSegmentedRadixSort::SortKeysDescending(scratch, bytes, keys, n, segments, begins, ends, 0,
                                                        key_bits<Key>, stream, debug);
  }

  template <class Key, item Value, detail::offset_source Begins, detail::offset_source Ends>
  static hipError_t StableSortPairs(void* scratch, std::size_t& bytes, const Key* keys, Key* keys_out,
                                    const Value* values, Value* values_out, std::int64_t n, std::int64_t segments,
                                    Begins begins, Ends ends, hipStream_t stream = nullptr, bool debug = false) {
    return DeviceSegmentedRadixSort::SortPairs(scratch, bytes, keys, keys_out, values, values_out, n, segments, begins,
                                               ends, 0, key_bits<Key>, stream, debug);
  }

  template <class Key, item Value, detail::offset_source Begins, detail::offset_source Ends>
  static hipError_t StableSortPairs(void* scratch, std::size_t& bytes, DoubleBuffer<Key>& keys,
                                    DoubleBuffer<Value>& values, std::int64_t n, std::int64_t segments, Begins begins,
                                    Ends ends, hipStream_t stream = nullptr, bool debug = false) {
    return DeviceSegmentedRadixSort::SortPairs(scratch, bytes, keys, values, n, segments, begins, ends, 0,
                                               key_bits<Key>, stream, debug);
  }

  template <class Key, item Value, detail::offset_source Begins, detail::offset_source Ends>
  static hipError_t StableSortPairsDescending(void* scratch, std::size_t& bytes, const Key* keys, Key* keys_out,
                                              const Value* values, Value* values_out, std::int64_t n,
                                              std::int64_t segments, Begins begins, Ends ends,
                                              hipStream_t stream = nullptr, bool debug = false) {
    return DeviceSegmentedRadixSort::SortPairsDescending(scratch, bytes, keys, keys_out, values, values_out, n,
                                                         segments, begins, ends, 0, key_bits<Key>, stream, debug);
  }

  template <class Key, item Value, detail::offset_source Begins, detail::offset_source Ends>
  static hipError_t StableSortPairsDescending(void* scratch, std::size_t& bytes, DoubleBuffer<Key>& keys,
                                              DoubleBuffer<Value>& values, std::int64_t n, std::int64_t segments,
                                              Begins begins, Ends ends, hipStream_t stream = nullptr,
                                              bool debug = false) {
    return DeviceSegmentedRadixSort::SortPairsDescending(scratch, bytes, keys, values, n, segments, begins, ends, 0,
                                                         key_bits<Key>, stream, debug);
  }
};

}  // namespace lanewise::cub
