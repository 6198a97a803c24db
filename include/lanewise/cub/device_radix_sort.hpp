#pragma once

#include <lanewise/core/double_buffer.hpp>
#include <lanewise/cub/device_arguments.hpp>
#include <lanewise/device/radix_sort_by_fields.hpp>

namespace lanewise::detail {

/// Stands in for a DoubleBuffer during a sort, and then tells it where the result is.
template <class T>
class followed_buffer {
 public:
  explicit followed_buffer(cub::DoubleBuffer<T>& theirs)
      : buffer(theirs.Current(), theirs.Alternate()), theirs_(theirs) {}
  followed_buffer(const followed_buffer&) = delete;
  followed_buffer& operator=(const followed_buffer&) = delete;
  ~followed_buffer() {
    if (buffer.current() != theirs_.Current()) theirs_.selector ^= 1;
  }

  double_buffer<T> buffer;

 private:
  cub::DoubleBuffer<T>& theirs_;
};

}  // namespace lanewise::detail

namespace lanewise::cub {

struct DeviceRadixSort {
  template <class Key, detail::item_count Count>
  static hipError_t SortKeys(void* scratch, std::size_t& bytes, const Key* keys, Key* keys_out, Count n,
                             int begin_bit = 0, int end_bit = key_bits<Key>, hipStream_t stream = nullptr,
                             bool debug = false) {
    return lanewise::radix_sort_keys(scratch, bytes, keys, keys_out, detail::size_of(n),
                                     static_cast<unsigned>(begin_bit), static_cast<unsigned>(end_bit), stream, debug);
  }

  template <class Key, detail::item_count Count>
  static hipError_t SortKeys(void* scratch, std::size_t& bytes, DoubleBuffer<Key>& keys, Count n, int begin_bit = 0,
                             int end_bit = key_bits<Key>, hipStream_t stream = nullptr, bool debug = false) {
    detail::followed_buffer<Key> key_sides(keys);
    return lanewise::radix_sort_keys(scratch, bytes, key_sides.buffer, detail::size_of(n),
                                     static_cast<unsigned>(begin_bit), static_cast<unsigned>(end_bit), stream, debug);
  }

  template <class Key, detail::item_count Count>
  static hipError_t SortKeysDescending(void* scratch, std::size_t& bytes, const Key* keys, Key* keys_out, Count n,
                                       int begin_bit = 0, int end_bit = key_bits<Key>, hipStream_t stream = nullptr,
                                       bool debug = false) {
    return lanewise::radix_sort_keys_desc(scratch, bytes, keys, keys_out, detail::size_of(n),
                                          static_cast<unsigned>(begin_bit), static_cast<unsigned>(end_bit), stream,
                                          debug);
  }

  template <class Key, detail::item_count Count>
  static hipError_t SortKeysDescending(void* scratch, std::size_t& bytes, DoubleBuffer<Key>& keys, Count n,
                                       int begin_bit = 0, int end_bit = key_bits<Key>, hipStream_t stream = nullptr,
                                       bool debug = false) {
    detail::followed_buffer<Key> key_sides(keys);
    return lanewise::radix_sort_keys_desc(scratch, bytes, key_sides.buffer, detail::size_of(n),
                                          static_cast<unsigned>(begin_bit), static_cast<unsigned>(end_bit), stream,
                                          debug);
  }

  template <class Key, item Value, detail::item_count Count>
  static hipError_t SortPairs(void* scratch, std::size_t& bytes, const Key* keys, Key* keys_out, const Value* values,
                              Value* values_out, Count n, int begin_bit = 0, int end_bit = key_bits<Key>,
                              hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::radix_sort_pairs(scratch, bytes, keys, keys_out, values, values_out, detail::size_of(n),
                                      static_cast<unsigned>(begin_bit), static_cast<unsigned>(end_bit), stream, debug);
  }

  template <class Key, item Value, detail::item_count Count>
  static hipError_t SortPairs(void* scratch, std::size_t& bytes, DoubleBuffer<Key>& keys, DoubleBuffer<Value>& values,
                              Count n, int begin_bit = 0, int end_bit = key_bits<Key>, hipStream_t stream = nullptr,
                              bool debug = false) {
    detail::followed_buffer<Key> key_sides(keys);
    detail::followed_buffer<Value> value_sides(values);
    return lanewise::radix_sort_pairs(scratch, bytes, key_sides.buffer, value_sides.buffer, detail::size_of(n),
                                      static_cast<unsigned>(begin_bit), static_cast<unsigned>(end_bit), stream, debug);
  }

  template <class Key, item Value, detail::item_count Count>
  static hipError_t SortPairsDescending(void* scratch, std::size_t& bytes, const Key* keys, Key* keys_out,
                                        const Value* values, Value* values_out, Count n, int begin_bit = 0,
                                        int end_bit = key_bits<Key>, hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::radix_sort_pairs_desc(scratch, bytes, keys, keys_out, values, values_out, detail::size_of(n),
                                           static_cast<unsigned>(begin_bit), static_cast<unsigned>(end_bit), stream,
                                           debug);
  }

  template <class Key, item Value, detail::item_count Count>
  static hipError_t SortPairsDescending(void* scratch, std::size_t& bytes, DoubleBuffer<Key>& keys,
                                        DoubleBuffer<Value>& values, Count n, int begin_bit = 0,
                                        int end_bit = key_bits<Key>, hipStream_t stream = nullptr, bool debug = false) {
    detail::followed_buffer<Key> key_sides(keys);
    detail::followed_buffer<Value> value_sides(values);
    return lanewise::radix_sort_pairs_desc(scratch, bytes, key_sides.buffer, value_sides.buffer, detail::size_of(n),
                                           static_cast<unsigned>(begin_bit), static_cast<unsigned>(end_bit), stream,
                                           debug);
  }

  // The same for struct keys, whose fields a decomposer gives.

  template <class Key, detail::item_count Count, key_decomposer<Key> Decomposer>
  static hipError_t SortKeys(void* scratch, std::size_t& bytes, const Key* keys, Key* keys_out, Count n,
                             Decomposer decomposer, int begin_bit, int end_bit, hipStream_t stream = nullptr) {
    return lanewise::radix_sort_keys(scratch, bytes, keys, keys_out, detail::size_of(n), decomposer,
                                     static_cast<unsigned>(begin_bit), static_cast<unsigned>(end_bit), stream);
  }

  template <class Key, detail::item_count Count, key_decomposer<Key> Decomposer>
  static hipError_t SortKeys(void* scratch, std::size_t& bytes, const Key* keys, Key* keys_out, Count n,
                             Decomposer decomposer, hipStream_t stream = nullptr) {
    return lanewise::radix_sort_keys(scratch, bytes, keys, keys_out, detail::size_of(n), decomposer, stream);
  }

  template <class Key, detail::item_count Count, key_decomposer<Key> Decomposer>
  static hipError_t SortKeys(void* scratch, std::size_t& bytes, DoubleBuffer<Key>& keys, Count n, Decomposer decomposer,
                             int begin_bit, int end_bit, hipStream_t stream = nullptr) {
    detail::followed_buffer<Key> key_sides(keys);
    return lanewise::radix_sort_keys(scratch, bytes, key_sides.buffer, detail::size_of(n), decomposer,
                                     static_cast<unsigned>(begin_bit), static_cast<unsigned>(end_bit), stream);
  }

  template <class Key, detail::item_count Count, key_decomposer<Key> Decomposer>
  static hipError_t SortKeys(void* scratch, std::size_t& bytes, DoubleBuffer<Key>& keys, Count n, Decomposer decomposer,
                             hipStream_t stream = nullptr) {
    detail::followed_buffer<Key> key_sides(keys);
    return lanewise::radix_sort_keys(scratch, bytes, key_sides.buffer, detail::size_of(n), decomposer, stream);
  }

  template <class Key, detail::item_count Count, key_decomposer<Key> Decomposer>
  static hipError_t SortKeysDescending(void* scratch, std::size_t& bytes, const Key* keys, Key* keys_out, Count n,
                                       Decomposer decomposer, int begin_bit, int end_bit,
                                       hipStream_t stream = nullptr) {
    return lanewise::radix_sort_keys_desc(scratch, bytes, keys, keys_out, detail::size_of(n), decomposer,
                                          static_cast<unsigned>(begin_bit), static_cast<unsigned>(end_bit), stream);
  }

  template <class Key, detail::item_count Count, key_decomposer<Key> Decomposer>
  static hipError_t SortKeysDescending(void* scratch, std::size_t& bytes, const Key* keys, Key* keys_out, Count n,
                                       Decomposer decomposer, hipStream_t stream = nullptr) {
    return lanewise::radix_sort_keys_desc(scratch, bytes, keys, keys_out, detail::size_of(n), decomposer, stream);
  }

  template <class Key, detail::item_count Count, key_decomposer<Key> Decomposer>
  static hipError_t SortKeysDescending(void* scratch, std::size_t& bytes, DoubleBuffer<Key>& keys, Count n,
                                       Decomposer decomposer, int begin_bit, int end_bit,
                                       hipStream_t stream = nullptr) {
    detail::followed_buffer<Key> key_sides(keys);
    return lanewise::radix_sort_keys_desc(scratch, bytes, key_sides.buffer, detail::size_of(n), decomposer,
                                          static_cast<unsigned>(begin_bit), static_cast<unsigned>(end_bit), stream);
  }

  template <class Key, detail::item_count Count, key_decomposer<Key> Decomposer>
  static hipError_t SortKeysDescending(void* scratch, std::size_t& bytes, DoubleBuffer<Key>& keys, Count n,
                                       Decomposer decomposer, hipStream_t stream = nullptr) {
    detail::followed_buffer<Key> key_sides(keys);
    return lanewise::radix_sort_keys_desc(scratch, bytes, key_sides.buffer, detail::size_of(n), decomposer, stream);
  }

  template <class Key, item Value, detail::item_count Count, key_decomposer<Key> Decomposer>
  static hipError_t SortPairs(void* scratch, std::size_t& bytes, const Key* keys, Key* keys_out, const Value* values,
                              Value* values_out, Count n, Decomposer decomposer, int begin_bit, int end_bit,
                              hipStream_t stream = nullptr) {
    return lanewise::radix_sort_pairs(scratch, bytes, keys, keys_out, values, values_out, detail::size_of(n),
                                      decomposer, static_cast<unsigned>(begin_bit), static_cast<unsigned>(end_bit),
                                      stream);
  }

  template <class Key, item Value, detail::item_count Count, key_decomposer<Key> Decomposer>
  static hipError_t SortPairs(void* scratch, std::size_t& bytes, const Key* keys, Key* keys_out, const Value* values,
                              Value* values_out, Count n, Decomposer decomposer, hipStream_t stream = nullptr) {
    return lanewise::radix_sort_pairs(scratch, bytes, keys, keys_out, values, values_out, detail::size_of(n),
                                      decomposer, stream);
  }

  template <class Key, item Value, detail::item_count Count, key_decomposer<Key> Decomposer>
  static hipError_t SortPairs(void* scratch, std::size_t& bytes, DoubleBuffer<Key>& keys, DoubleBuffer<Value>& values,
                              Count n, Decomposer decomposer, int begin_bit, int end_bit,
                              hipStream_t stream = nullptr) {
    detail::followed_buffer<Key> key_sides(keys);
    detail::followed_buffer<Value> value_sides(values);
    return lanewise::radix_sort_pairs(scratch, bytes, key_sides.buffer, value_sides.buffer, detail::size_of(n),
                                      decomposer, static_cast<unsigned>(begin_bit), static_cast<unsigned>(end_bit),
                                      stream);
  }

  template <class Key, item Value, detail::item_count Count, key_decomposer<Key> Decomposer>
  static hipError_t SortPairs(void* scratch, std::size_t& bytes, DoubleBuffer<Key>& keys, DoubleBuffer<Value>& values,
                              Count n, Decomposer decomposer, hipStream_t stream = nullptr) {
    detail::followed_buffer<Key> key_sides(keys);
    detail::followed_buffer<Value> value_sides(values);
    return lanewise::radix_sort_pairs(scratch, bytes, key_sides.buffer, value_sides.buffer, detail::size_of(n),
                                      decomposer, stream);
  }

  template <class Key, item Value, detail::item_count Count, key_decomposer<Key> Decomposer>
  static hipError_t SortPairsDescending(void* scratch, std::size_t& bytes, const Key* keys, Key* keys_out,
                                        const Value* values, Value* values_out, Count n, Decomposer decomposer,
                                        int begin_bit, int end_bit, hipStream_t stream = nullptr) {
    return lanewise::radix_sort_pairs_desc(scratch, bytes, keys, keys_out, values, values_out, detail::size_of(n),
                                           decomposer, static_cast<unsigned>(begin_bit), static_cast<unsigned>(end_bit),
                                           stream);
  }

  template <class Key, item Value, detail::item_count Count, key_decomposer<Key> Decomposer>
  static hipError_t SortPairsDescending(void* scratch, std::size_t& bytes, const Key* keys, Key* keys_out,
                                        const Value* values, Value* values_out, Count n, Decomposer decomposer,
                                        hipStream_t stream = nullptr) {
    return lanewise::radix_sort_pairs_desc(scratch, bytes, keys, keys_out, values, values_out, detail::size_of(n),
                                           decomposer, stream);
  }

  template <class Key, item Value, detail::item_count Count, key_decomposer<Key> Decomposer>
  static hipError_t SortPairsDescending(void* scratch, std::size_t& bytes, DoubleBuffer<Key>& keys,
                                        DoubleBuffer<Value>& values, Count n, Decomposer decomposer, int begin_bit,
                                        int end_bit, hipStream_t stream = nullptr) {
    detail::followed_buffer<Key> key_sides(keys);
    detail::followed_buffer<Value> value_sides(values);
    return lanewise::radix_sort_pairs_desc(scratch, bytes, key_sides.buffer, value_sides.buffer, detail::size_of(n),
                                           decomposer, static_cast<unsigned>(begin_bit), static_cast<unsigned>(end_bit),
                                           stream);
  }

  template <class Key, item Value, detail::item_count Count, key_decomposer<Key> Decomposer>
  static hipError_t SortPairsDescending(void* scratch, std::size_t& bytes, DoubleBuffer<Key>& keys,
                                        DoubleBuffer<Value>& values, Count n, Decomposer decomposer,
                                        hipStream_t stream = nullptr) {
    detail::followed_buffer<Key> key_sides(keys);
    detail::followed_buffer<Value> value_sides(values);
    return lanewise::radix_sort_pairs_desc(scratch, bytes, key_sides.buffer, value_sides.buffer, detail::size_of(n),
                                           decomposer, stream);
  }
};

}  // namespace lanewise::cub
