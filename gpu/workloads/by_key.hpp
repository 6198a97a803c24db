#pragma once

// The variant of each of these is the mean length of a run.

#include <lanewise/device/reduce_by_key.hpp>
#include <lanewise/device/run_length_encode.hpp>
#include <lanewise/device/scan_by_key.hpp>

#include "gpu/workloads/workload.hpp"

namespace lanewise::bench {

/// A run begins anywhere in each stretch of `mean` items.
template <class T>
struct key_of_run {
  std::uint64_t mean;

  LANEWISE_HOST_DEVICE T operator()(std::uint64_t index) const {
    const std::uint64_t stretch = index / mean;
    return static_cast<T>(stretch + (index % mean >= random_item<std::uint32_t>{}(stretch) % mean ? 1 : 0));
  }
};

template <class T>
std::vector<benchmark_case> short_and_long_runs(const std::string& call) {
  const std::string name = call + '/' + type_name<T>();
  return {{name + "/mean_4", 4, smallest_power},
          {name + "/mean_1000", 1000, largest_power},
          {name + "/one_run", 1U << 30U, largest_power}};
}

template <class T>
struct sums_by_key : workload {
  using table = tables::scan_by_key;
  static constexpr tuning_track track{.table = "scan_by_key", .prefetches = true};
  static std::vector<tuning_run> tuning_runs() { return {{.variant = 4}, {.variant = 1000}}; }
  static std::vector<benchmark_case> cases() { return short_and_long_runs<T>("scan_by_key"); }

  std::uint32_t* keys;
  T* values = new_input<T>();
  T* out = new_output<T>(size);

  sums_by_key(std::size_t items, unsigned mean)
      : workload(items), keys(new_input<std::uint32_t>(key_of_run<std::uint32_t>{mean})) {}

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::inclusive_scan_by_key<Config>(scratch, bytes, keys, values, out, size);
  }

  LANEWISE_PEER(cub::DeviceScan::InclusiveSumByKey(scratch, bytes, keys, values, out, small_size()),
                rocprim::inclusive_scan_by_key(scratch, bytes, keys, values, out, size))
};

template <class T>
struct totals_by_key : workload {
  using table = tables::reduce_by_key;
  static constexpr tuning_track track{.table = "reduce_by_key", .prefetches = true};
  static std::vector<tuning_run> tuning_runs() { return {{.variant = 4}, {.variant = 1000}}; }
  static std::vector<benchmark_case> cases() { return short_and_long_runs<T>("reduce_by_key"); }

  std::uint32_t* keys;
  T* values = new_input<T>();
  unsigned* count = new_output<unsigned>(1);
  std::uint32_t* firsts = new_compacted_output<std::uint32_t>(size, [this] { return download(count); });
  T* totals = new_compacted_output<T>(size, [this] { return download(count); });

  totals_by_key(std::size_t items, unsigned mean)
      : workload(items), keys(new_input<std::uint32_t>(key_of_run<std::uint32_t>{mean})) {}

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::reduce_by_key<Config>(scratch, bytes, keys, values, size, firsts, totals, count);
  }

  LANEWISE_PEER(cub::DeviceReduce::ReduceByKey(scratch, bytes, keys, firsts, values, totals, count, cuda::std::plus<>{},
                                               small_size()),
                rocprim::reduce_by_key(scratch, bytes, keys, values, size, firsts, totals, count))
};

template <class T>
struct run_lengths : workload {
  using table = tables::run_lengths;
  static constexpr tuning_track track{.table = "run_lengths", .prefetches = true};
  static std::vector<tuning_run> tuning_runs() { return {{.variant = 4}, {.variant = 1000}}; }
  static std::vector<benchmark_case> cases() { return short_and_long_runs<T>("run_length_encode"); }

  T* keys;
  unsigned* count = new_output<unsigned>(1);
  T* firsts = new_compacted_output<T>(size, [this] { return download(count); });
  unsigned* lengths = new_compacted_output<unsigned>(size, [this] { return download(count); });

  run_lengths(std::size_t items, unsigned mean) : workload(items), keys(new_input<T>(key_of_run<T>{mean})) {}

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::run_length_encode<Config>(scratch, bytes, keys, size, firsts, lengths, count);
  }

  LANEWISE_PEER(cub::DeviceRunLengthEncode::Encode(scratch, bytes, keys, firsts, lengths, count, small_size()),
                rocprim::run_length_encode(scratch, bytes, keys, static_cast<unsigned>(size), firsts, lengths, count))
};

template <class T>
struct non_trivial_runs : run_lengths<T> {
  static std::vector<benchmark_case> cases() {
    return {{"non_trivial_runs/" + type_name<T>() + "/mean_4", 4, smallest_power}};
  }

  using run_lengths<T>::run_lengths;

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::run_length_encode_non_trivial_runs<Config>(scratch, bytes, this->keys, this->size, this->firsts,
                                                                this->lengths, this->count);
  }

  LANEWISE_PEER(cub::DeviceRunLengthEncode::NonTrivialRuns(scratch, bytes, this->keys, this->firsts, this->lengths,
                                                           this->count, this->small_size()),
                rocprim::run_length_encode_non_trivial_runs(scratch, bytes, this->keys,
                                                            static_cast<unsigned>(this->size), this->firsts,
                                                            this->lengths, this->count))
};

}  // namespace lanewise::bench
