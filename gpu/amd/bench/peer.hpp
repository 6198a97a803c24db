#pragma once

#include <hip/hip_runtime.h>
#include <rocprim/rocprim.hpp>

#include <cstddef>
#include <string>

namespace lanewise::bench::peer {

inline std::string name() {
  return "rocPRIM " + std::to_string(ROCPRIM_VERSION_MAJOR) + '.' + std::to_string(ROCPRIM_VERSION_MINOR) + '.' +
         std::to_string(ROCPRIM_VERSION_PATCH);
}

template <class T>
hipError_t inclusive_sum(void* scratch, std::size_t& bytes, T* input, T* output, std::size_t size) {
  return rocprim::inclusive_scan(scratch, bytes, input, output, size);
}

template <class T>
hipError_t exclusive_sum(void* scratch, std::size_t& bytes, T* input, T* output, std::size_t size) {
  return rocprim::exclusive_scan(scratch, bytes, input, output, T{}, size);
}

template <class T>
hipError_t sum(void* scratch, std::size_t& bytes, T* input, T* output, std::size_t size) {
  return rocprim::reduce(scratch, bytes, input, output, size);
}

template <class T, class Predicate>
hipError_t select(void* scratch, std::size_t& bytes, T* input, T* output, std::size_t* count, std::size_t size,
                  Predicate predicate) {
  return rocprim::select(scratch, bytes, input, output, count, size, predicate);
}

template <class T>
hipError_t unique(void* scratch, std::size_t& bytes, T* input, T* output, std::size_t* count, std::size_t size) {
  return rocprim::unique(scratch, bytes, input, output, count, size);
}

template <class T>
hipError_t unique_by_key(void* scratch, std::size_t& bytes, T* keys, T* values, T* keys_output, T* values_output,
                         std::size_t* count, std::size_t size) {
  return rocprim::unique_by_key(scratch, bytes, keys, values, keys_output, values_output, count, size);
}

template <class T, class Predicate>
hipError_t partition(void* scratch, std::size_t& bytes, T* input, T* output, std::size_t* count, std::size_t size,
                     Predicate predicate) {
  return rocprim::partition(scratch, bytes, input, output, count, size, predicate);
}

template <class T, class Predicate>
hipError_t partition_three_way(void* scratch, std::size_t& bytes, T* input, T* first, T* second, T* rest,
                               std::size_t* counts, std::size_t size, Predicate first_if, Predicate second_if) {
  return rocprim::partition_three_way(scratch, bytes, input, first, second, rest, counts, size, first_if, second_if);
}

template <class T>
hipError_t sort_keys(void* scratch, std::size_t& bytes, T* input, T* output, std::size_t size) {
  return rocprim::radix_sort_keys(scratch, bytes, input, output, size);
}

template <class T>
hipError_t sort_pairs(void* scratch, std::size_t& bytes, T* keys, T* keys_output, T* values, T* values_output,
                      std::size_t size) {
  return rocprim::radix_sort_pairs(scratch, bytes, keys, keys_output, values, values_output, size);
}

template <class T>
hipError_t sort_segments(void* scratch, std::size_t& bytes, T* input, T* output, std::size_t size, std::size_t segments,
                         const int* offsets) {
  return rocprim::segmented_radix_sort_keys(scratch, bytes, input, output, static_cast<unsigned>(size),
                                            static_cast<unsigned>(segments), offsets, offsets + 1);
}

}  // namespace lanewise::bench::peer
