#pragma once

// The variant of each of these is the share of the items that it keeps.

#include <lanewise/device/partition.hpp>
#include <lanewise/device/select.hpp>

#include "gpu/workloads/workload.hpp"

namespace lanewise::bench {

/// Half kept at every size, and other rates at the largest.
template <class T>
std::vector<benchmark_case> at_each_rate(const std::string& call) {
  const std::string name = call + '/' + type_name<T>();
  return {{name + "/half", all_shares / 2},
          {name + "/none", 0, largest_power},
          {name + "/1%", 3, largest_power},
          {name + "/99%", all_shares - 3, largest_power},
          {name + "/all", all_shares, largest_power}};
}

/// Its first output is as long as its first count says.
template <class T, std::size_t Counts = 1>
struct counted_workload : workload {
  using workload::workload;

  std::size_t* counts = new_output<std::size_t>(Counts);
  T* kept = new_compacted_output<T>(size, [this] { return download(counts); });
};

template <class T>
struct selection : counted_workload<T> {
  static std::vector<benchmark_case> cases() { return at_each_rate<T>("select"); }

  T* in = this->template new_input<T>();
  in_share<T> wanted;

  selection(std::size_t items, unsigned shares) : counted_workload<T>(items), wanted{shares} {}

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::select<Config>(scratch, bytes, in, this->kept, this->counts, this->size, wanted);
  }

  LANEWISE_PEER(cub::DeviceSelect::If(scratch, bytes, in, this->kept, this->counts, this->small_size(), wanted),
                rocprim::select(scratch, bytes, in, this->kept, this->counts, this->size, wanted))
};

template <class T>
struct selection_by_flags : selection<T> {
  bool* flags;

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::select<Config>(scratch, bytes, this->in, flags, this->kept, this->counts, this->size);
  }
};

template <class T>
struct run_heads : counted_workload<T> {
  static std::vector<benchmark_case> cases() { return at_each_rate<T>("unique"); }

  T* keys;

  run_heads(std::size_t items, unsigned shares)
      : counted_workload<T>(items), keys(this->template new_input<T>(run_key<T>{shares})) {}

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::unique<Config>(scratch, bytes, keys, this->kept, this->counts, this->size);
  }

  LANEWISE_PEER(cub::DeviceSelect::Unique(scratch, bytes, keys, this->kept, this->counts, this->small_size()),
                rocprim::unique(scratch, bytes, keys, this->kept, this->counts, this->size))
};

template <class T>
struct run_heads_with_values : run_heads<T> {
  static std::vector<benchmark_case> cases() { return at_each_rate<T>("unique_by_key"); }
  using run_heads<T>::run_heads;

  T* values = this->template new_input<T>();
  T* kept_values = this->template new_compacted_output<T>(this->size, [this] { return download(this->counts); });

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::unique_by_key<Config>(scratch, bytes, this->keys, values, this->kept, kept_values, this->counts,
                                           this->size);
  }

  LANEWISE_PEER(cub::DeviceSelect::UniqueByKey(scratch, bytes, this->keys, values, this->kept, kept_values,
                                               this->counts, this->small_size()),
                rocprim::unique_by_key(scratch, bytes, this->keys, values, this->kept, kept_values, this->counts,
                                       this->size))
};

template <class T>
struct one_array_partition : workload {
  static std::vector<benchmark_case> cases() { return at_each_rate<T>("partition"); }

  T* in = new_input<T>();
  T* out = new_output<T>(size);
  std::size_t* count = new_output<std::size_t>(1);
  in_share<T> wanted;

  one_array_partition(std::size_t items, unsigned shares) : workload(items), wanted{shares} {}

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::partition<Config>(scratch, bytes, in, out, count, size, wanted);
  }

  LANEWISE_PEER(cub::DevicePartition::If(scratch, bytes, in, out, count, small_size(), wanted),
                rocprim::partition(scratch, bytes, in, out, count, size, wanted))
};

template <class T>
struct two_way_partition : selection_by_flags<T> {
  T* rest;

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::partition_two_way<Config>(scratch, bytes, this->in, this->flags, this->kept, rest, this->counts,
                                               this->size);
  }
};

/// At half, each output gets a third.
template <class T>
struct three_way_partition : counted_workload<T, 2> {
  static std::vector<benchmark_case> cases() { return at_each_rate<T>("partition_three_way"); }

  T* in = this->template new_input<T>();
  T* second = this->template new_compacted_output<T>(this->size, [this] { return download(this->counts + 1); });
  T* rest = this->template new_compacted_output<T>(
      this->size, [this] { return this->size - download(this->counts) - download(this->counts + 1); });
  in_share<T> first_if;
  in_share<T> second_if;

  three_way_partition(std::size_t items, unsigned shares)
      : counted_workload<T, 2>(items), first_if{shares * 2 / 3}, second_if{shares * 4 / 3} {}

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::partition_three_way<Config>(scratch, bytes, in, this->kept, second, rest, this->counts, this->size,
                                                 first_if, second_if);
  }

  LANEWISE_PEER(cub::DevicePartition::If(scratch, bytes, in, this->kept, second, rest, this->counts, this->small_size(),
                                         first_if, second_if),
                rocprim::partition_three_way(scratch, bytes, in, this->kept, second, rest, this->counts, this->size,
                                             first_if, second_if))
};

/// One row serves both.
template <class T>
struct selection_and_partition : selection<T> {
  using table = tables::split;
  static constexpr tuning_track track{.table = "split", .prefetches = true};
  static std::vector<tuning_run> tuning_runs() { return {{.variant = all_shares / 2}}; }
  using selection<T>::selection;

  T* other_in = this->template new_input<T>();
  T* partitioned = this->template new_output<T>(this->size);

  /// Both take the same scratch.
  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    const hipError_t error = selection<T>::template call<Config>(scratch, bytes);
    if (error != hipSuccess) return error;
    return lanewise::partition<Config>(scratch, bytes, other_in, partitioned, this->counts, this->size, this->wanted);
  }
};

}  // namespace lanewise::bench
