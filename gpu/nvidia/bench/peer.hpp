#pragma once

// CUB, with the 32-bit sizes at which it is fastest.

#include <cub/device/device_partition.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_radix_sort.cuh>
#include <cub/device/device_select.cuh>
#include <hip/hip_runtime.h>

#include <cstddef>
#include <string>

namespace lanewise::bench::peer {

inline std::string name() {
  return "CUB " + std::to_string(CUB_MAJOR_VERSION) + '.' + std::to_string(CUB_MINOR_VERSION) + '.' +
         std::to_string(CUB_SUBMINOR_VERSION);
}

template <class T>
hipError_t inclusive_sum(void* scratch, std::size_t& bytes, T* input, T* output, std::size_t size) {
  return cub::DeviceScan::InclusiveSum(scratch, bytes, input, output, static_cast<int>(size));
}

template <class T>
hipError_t exclusive_sum(void* scratch, std::size_t& bytes, T* input, T* output, std::size_t size) {
  return cub::DeviceScan::ExclusiveSum(scratch, bytes, input, output, static_cast<int>(size));
}

template <class T>
hipError_t sum(void* scratch, std::size_t& bytes, T* input, T* output, std::size_t size) {
  return cub::DeviceReduce::Sum(scratch, bytes, input, output, static_cast<int>(size));
}

template <class T, class Predicate>
hipError_t select(void* scratch, std::size_t& bytes, T* input, T* output, std::size_t* count, std::size_t size,
                  Predicate predicate) {
  return cub::DeviceSelect::If(scratch, bytes, input, output, count, static_cast<int>(size), predicate);
}

template <class T>
hipError_t unique(void* scratch, std::size_t& bytes, T* input, T* output, std::size_t* count, std::size_t size) {
  return cub::DeviceSelect::Unique(scratch, bytes, input, output, count, static_cast<int>(size));
}

template <class T>
hipError_t unique_by_key(void* scratch, std::size_t& bytes, T* keys, T* values, T* keys_output, T* values_output,
                         std::size_t* count, std::size_t size) {
  return cub::DeviceSelect::UniqueByKey(scratch, bytes, keys, values, keys_output, values_output, count,
                                        static_cast<int>(size));
}

template <class T, class Predicate>
hipError_t partition(void* scratch, std::size_t& bytes, T* input, T* output, std::size_t* count, std::size_t size,
                     Predicate predicate) {
  return cub::DevicePartition::If(scratch, bytes, input, output, count, static_cast<int>(size), predicate);
}

template <class T, class Predicate>
hipError_t partition_three_way(void* scratch, std::size_t& bytes, T* input, T* first, T* second, T* rest,
                               std::size_t* counts, std::size_t size, Predicate first_if, Predicate second_if) {
  return cub::DevicePartition::If(scratch, bytes, input, first, second, rest, counts, static_cast<int>(size), first_if,
                                  second_if);
}

template <class T>
hipError_t sort_keys(void* scratch, std::size_t& bytes, T* input, T* output, std::size_t size) {
  return cub::DeviceRadixSort::SortKeys(scratch, bytes, input, output, static_cast<int>(size));
}

template <class T>
hipError_t sort_pairs(void* scratch, std::size_t& bytes, T* keys, T* keys_output, T* values, T* values_output,
                      std::size_t size) {
  return cub::DeviceRadixSort::SortPairs(scratch, bytes, keys, keys_output, values, values_output,
                                         static_cast<int>(size));
}

template <class T>
hipError_t sort_segments(void* scratch, std::size_t& bytes, T* input, T* output, std::size_t size, std::size_t segments,
                         const int* offsets) {
  return cub::DeviceSegmentedRadixSort::SortKeys(scratch, bytes, input, output, static_cast<int>(size),
                                                 static_cast<int>(segments), offsets, offsets + 1);
}

}  // namespace lanewise::bench::peer
