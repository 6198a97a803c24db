#pragma once

// The variant of each of these is the mean length of a segment, or 0 for lengths that follow a power law.

#include <lanewise/device/batch_copy.hpp>
#include <lanewise/device/segmented_reduce.hpp>
#include <lanewise/device/segmented_scan.hpp>

#include "gpu/workloads/workload.hpp"

namespace lanewise::bench {

template <class T>
std::vector<benchmark_case> at_each_length(const std::string& call) {
  const std::string name = call + '/' + type_name<T>();
  std::vector<benchmark_case> all{{name + "/power_law", 0, largest_power}};
  for (const unsigned mean : {4U, 32U, 1024U, 1U << 14U, 1U << 17U, 1U << 20U, 1U << 26U}) {
    all.push_back({name + "/mean_" + std::to_string(mean), mean, mean == 1024 ? smallest_power : largest_power});
  }
  return all;
}

template <class T>
struct segmented_workload : workload {
  T* in = new_input<T>();
  std::size_t segments;
  int* offsets;

  segmented_workload(std::size_t items, unsigned mean)
      : workload(items),
        segments(mean > 0 ? (size / mean) + 1 : size / 32),
        offsets(mean > 0 ? new_input<int>(segments + 1, boundary{mean, size})
                         : new_input<int>(segments + 1, power_law_boundary{segments, size})) {}
};

template <class T>
struct segment_totals : segmented_workload<T> {
  using table = tables::segment_reduce;
  static constexpr tuning_track track{.table = "segment_reduce"};
  static std::vector<tuning_run> tuning_runs() { return {{.variant = 4}, {.variant = 1024}}; }
  static std::vector<benchmark_case> cases() { return at_each_length<T>("segmented_reduce"); }

  using segmented_workload<T>::segmented_workload;

  T* out = this->template new_output<T>(this->segments);

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::segmented_reduce<Config>(scratch, bytes, this->in, out, this->segments, this->offsets,
                                              this->offsets + 1);
  }

  LANEWISE_PEER(cub::DeviceSegmentedReduce::Sum(scratch, bytes, this->in, out, static_cast<int>(this->segments),
                                                this->offsets, this->offsets + 1),
                rocprim::segmented_reduce(scratch, bytes, this->in, out, static_cast<unsigned>(this->segments),
                                          this->offsets, this->offsets + 1))
};

/// The key of each item: how many segments end at or before it.
struct segment_of_item {
  const int* ends;
  std::size_t segments;

  LANEWISE_HOST_DEVICE std::uint32_t operator()(std::uint64_t item) const {
    const auto position = static_cast<int>(item);
    std::size_t low = 0;
    for (std::size_t high = segments; low < high;) {
      const std::size_t middle = (low + high) / 2;
      const bool beyond = ends[middle] <= position;
      low = beyond ? middle + 1 : low;
      high = beyond ? high : middle;
    }
    return static_cast<std::uint32_t>(low);
  }
};

/// Not every CUB has this scan, so the peer there is a scan by key, whose keys are made beforehand.
template <class T>
struct segment_sums : segmented_workload<T> {
  static std::vector<benchmark_case> cases() { return at_each_length<T>("segmented_scan"); }

  using segmented_workload<T>::segmented_workload;

  T* out = this->template new_output<T>(this->size);
  std::uint32_t* keys =
      this->template generate<std::uint32_t>(this->size, segment_of_item{this->offsets + 1, this->segments});

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::segmented_inclusive_scan<Config>(scratch, bytes, this->in, out, this->segments, this->offsets,
                                                      this->offsets + 1);
  }

  LANEWISE_PEER(cub::DeviceScan::InclusiveSumByKey(scratch, bytes, keys, this->in, out, this->small_size()),
                rocprim::segmented_inclusive_scan(scratch, bytes, this->in, out, static_cast<unsigned>(this->segments),
                                                  this->offsets, this->offsets + 1))
};

template <class T>
struct segment_start_in {
  T* array;
  const int* offsets;

  LANEWISE_HOST_DEVICE T* operator()(std::uint64_t segment) const { return array + offsets[segment]; }
};

struct segment_bytes {
  const int* offsets;
  unsigned item_bytes;

  LANEWISE_HOST_DEVICE unsigned operator()(std::uint64_t segment) const {
    return static_cast<unsigned>(offsets[segment + 1] - offsets[segment]) * item_bytes;
  }
};

/// Source and destination are aligned differently.
template <class T>
struct segment_copies : segmented_workload<T> {
  static std::vector<benchmark_case> cases() {
    const std::string name = "batch_memcpy/" + type_name<T>();
    return {{name + "/mean_32", 32, largest_power},
            {name + "/mean_1024", 1024, smallest_power},
            {name + "/mean_1048576", 1U << 20U, largest_power}};
  }

  using segmented_workload<T>::segmented_workload;

  T* out = this->template new_output<T>(this->size);
  T** sources = this->template generate<T*>(this->segments, segment_start_in<T>{this->in, this->offsets});
  T** destinations = this->template generate<T*>(this->segments, segment_start_in<T>{out, this->offsets});
  unsigned* sizes = this->template generate<unsigned>(this->segments, segment_bytes{this->offsets, sizeof(T)});

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::batch_memcpy<Config>(scratch, bytes, sources, destinations, sizes, this->segments);
  }

  LANEWISE_PEER(cub::DeviceMemcpy::Batched(scratch, bytes, sources, destinations, sizes,
                                           static_cast<unsigned>(this->segments)),
                lanewise::bench::no_peer)
};

}  // namespace lanewise::bench
