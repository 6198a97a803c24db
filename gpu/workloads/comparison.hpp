#pragma once

// Both sides get a comparison of which they know nothing.

#include <lanewise/device/merge.hpp>
#include <lanewise/device/merge_sort.hpp>
#include <lanewise/device/nth_element.hpp>

#include "gpu/workloads/workload.hpp"

namespace lanewise::bench {

struct goes_before {
  template <class T>
  LANEWISE_HOST_DEVICE bool operator()(const T& a, const T& b) const {
    return a < b;
  }
};

/// Rises by 8 an item, on average.
template <class T>
struct rising_item {
  std::uint64_t seed;

  LANEWISE_HOST_DEVICE T operator()(std::uint64_t index) const {
    return static_cast<T>((index * 8) + (random_item<std::uint32_t>{}(index + seed) % 8));
  }
};

template <class T>
struct merging : workload {
  static std::vector<benchmark_case> cases() { return {{"merge/" + type_name<T>(), 0, smallest_power}}; }

  T* a = new_input<T>(size, rising_item<T>{0});
  T* b = new_input<T>(size, rising_item<T>{size});
  T* out = new_output<T>(2 * size);

  merging(std::size_t items, unsigned /*variant*/) : workload(items / 2) {}

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::merge<Config>(scratch, bytes, a, b, out, size, size, goes_before{});
  }

  LANEWISE_PEER(cub::DeviceMerge::MergeKeys(scratch, bytes, a, small_size(), b, small_size(), out, goes_before{}),
                rocprim::merge(scratch, bytes, a, b, out, size, size, goes_before{}))
};

template <class T>
struct comparison_sort : workload {
  using table = tables::merge;
  static constexpr tuning_track track{.table = "merge", .power = 26, .sorts = true};
  static std::vector<benchmark_case> cases() { return {{"merge_sort/" + type_name<T>(), 0, smallest_power}}; }

  T* keys = new_input<T>();
  T* sorted = new_output<T>(size);

  comparison_sort(std::size_t items, unsigned /*variant*/) : workload(items) {}

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::merge_sort<Config>(scratch, bytes, keys, sorted, size, goes_before{});
  }

  LANEWISE_PEER(cub::DeviceMergeSort::SortKeysCopy(scratch, bytes, keys, sorted, small_size(), goes_before{}),
                rocprim::merge_sort(scratch, bytes, keys, sorted, size, goes_before{}))
};

template <class T>
struct comparison_pair_sort : comparison_sort<T> {
  static std::vector<benchmark_case> cases() { return {{"merge_sort_pairs/" + type_name<T>(), 0, largest_power}}; }

  using comparison_sort<T>::comparison_sort;

  T* values = this->template new_input<T>(rising_item<T>{0});
  T* sorted_values = this->template new_output<T>(this->size);

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::merge_sort<Config>(scratch, bytes, this->keys, this->sorted, values, sorted_values, this->size,
                                        goes_before{});
  }

  LANEWISE_PEER(cub::DeviceMergeSort::SortPairsCopy(scratch, bytes, this->keys, values, this->sorted, sorted_values,
                                                    this->small_size(), goes_before{}),
                rocprim::merge_sort(scratch, bytes, this->keys, this->sorted, values, sorted_values, this->size,
                                    goes_before{}))
};

/// The peer sorts all the keys.
template <class T>
struct lowest_keys : workload {
  static constexpr std::size_t wanted = 1000;
  static std::vector<benchmark_case> cases() { return {{"partial_sort_copy/" + type_name<T>(), 0, largest_power}}; }

  T* keys = new_input<T>();
  T* sorted = new_compacted_output<T>(size, [] { return wanted; });

  lowest_keys(std::size_t items, unsigned /*variant*/) : workload(items) {}

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::partial_sort_copy<Config>(scratch, bytes, keys, sorted, wanted - 1, size, goes_before{});
  }

  LANEWISE_PEER(cub::DeviceMergeSort::SortKeysCopy(scratch, bytes, keys, sorted, small_size(), goes_before{}),
                rocprim::merge_sort(scratch, bytes, keys, sorted, size, goes_before{}))
};

}  // namespace lanewise::bench
