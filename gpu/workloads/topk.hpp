#pragma once

#include <lanewise/device/topk.hpp>

#include "gpu/workloads/sort.hpp"
#include "gpu/workloads/workload.hpp"

namespace lanewise::bench {

/// The variant is k. A peer may give its keys in any order, so none are compared here.
template <class T>
struct largest_keys : workload {
  static std::vector<benchmark_case> cases() {
    const std::string name = "topk/" + type_name<T>();
    return {{name + "/k_100", 100, smallest_power}, {name + "/k_1048576", 1U << 20U, largest_power}};
  }

  T* keys = new_input<T>();
  std::size_t k;
  T* best = generate<T>(size, random_item<T>{});

  largest_keys(std::size_t items, unsigned variant) : workload(items), k(variant) {}

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::topk<Config, true>(scratch, bytes, keys, best, size, k);
  }

  LANEWISE_PEER(largest_by_cub(scratch, bytes, keys, best, small_size(), static_cast<int>(k)),
                rocprim::radix_sort_keys_desc(scratch, bytes, keys, best, size))
};

struct row_start {
  std::uint64_t length;

  LANEWISE_HOST_DEVICE int operator()(std::uint64_t row) const { return static_cast<int>(row * length); }
};

/// The largest of each row, whose length is the variant: 50 of a long row, and 8 of a short one. The peer sorts the
/// rows.
template <class T>
struct largest_in_rows : workload {
  static std::vector<benchmark_case> cases() {
    const std::string name = "segmented_topk/" + type_name<T>();
    return {{name + "/rows_of_64", 64, 25, 25}, {name + "/rows_of_131072", 131'072, 25, 25}};
  }

  unsigned rows;
  std::size_t k;
  T* keys = new_input<T>(unit_float{});
  T* best = generate<T>(size, random_item<T>{});
  int* offsets = generate<int>(rows + 1, row_start{size / rows});

  largest_in_rows(std::size_t items, unsigned length)
      : workload(items), rows(static_cast<unsigned>(items / length)), k(length > 64 ? 50 : 8) {}

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::segmented_topk<Config, true>(scratch, bytes, keys, best, size, k, rows, offsets, offsets + 1);
  }

  LANEWISE_PEER(cub::DeviceSegmentedRadixSort::SortKeysDescending(scratch, bytes, keys, best, small_size(),
                                                                  static_cast<int>(rows), offsets, offsets + 1),
                rocprim::segmented_radix_sort_keys_desc(scratch, bytes, keys, best, static_cast<unsigned>(size), rows,
                                                        offsets, offsets + 1))
};

}  // namespace lanewise::bench
