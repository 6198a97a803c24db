#pragma once

#include <lanewise/device/scan.hpp>

#include "gpu/workloads/workload.hpp"

namespace lanewise::bench {

template <class T>
struct inclusive_sum : workload {
  using table = tables::scan;
  static constexpr tuning_track track{.table = "scan", .prefetches = true};
  static std::vector<benchmark_case> cases() { return {{"scan/" + type_name<T>()}}; }

  T* in = new_input<T>();
  T* out = new_output<T>(size);

  inclusive_sum(std::size_t items, unsigned /*variant*/) : workload(items) {}

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::inclusive_scan<Config>(scratch, bytes, in, out, size);
  }

  LANEWISE_PEER(cub::DeviceScan::InclusiveSum(scratch, bytes, in, out, small_size()),
                rocprim::inclusive_scan(scratch, bytes, in, out, size))
};

template <class T>
struct exclusive_sum : inclusive_sum<T> {
  using table = tables::exclusive_scan;
  static constexpr tuning_track track{.table = "exclusive_scan", .prefetches = true};
  static std::vector<benchmark_case> cases() { return {{"exclusive_scan/" + type_name<T>()}}; }
  using inclusive_sum<T>::inclusive_sum;

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::exclusive_scan<Config>(scratch, bytes, this->in, this->out, T{}, this->size);
  }

  LANEWISE_PEER(cub::DeviceScan::ExclusiveSum(scratch, bytes, this->in, this->out, this->small_size()),
                rocprim::exclusive_scan(scratch, bytes, this->in, this->out, T{}, this->size))
};

/// On integers, whose outputs the tuner can compare between rows.
template <class T>
struct deterministic_sum : inclusive_sum<T> {
  using table = tables::deterministic_scan;
  static constexpr tuning_track track{.table = "deterministic_scan", .prefetches = true};
  using inclusive_sum<T>::inclusive_sum;

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::deterministic_inclusive_scan<Config>(scratch, bytes, this->in, this->out, this->size);
  }
};

template <class T>
struct deterministic_exclusive_sum : inclusive_sum<T> {
  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::deterministic_exclusive_scan<Config>(scratch, bytes, this->in, this->out, T{}, this->size);
  }
};

/// The default row, with the other ordering of the look-back.
template <class T>
struct release_acquire_sum : inclusive_sum<T> {
  static std::vector<benchmark_case> cases() { return {{"release_acquire_scan/" + type_name<T>()}}; }
  using inclusive_sum<T>::inclusive_sum;

  static constexpr detail::tuning ordered() {
    detail::tuning tuned = detail::look_up(tables::scan::rows, detail::backend::targets.front(), sizeof(T));
    tuned.ordering = look_back_ordering::release_acquire;
    return tuned;
  }

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return inclusive_sum<T>::template call<detail::fixed_config<detail::scan_family, ordered()>>(scratch, bytes);
  }
};

}  // namespace lanewise::bench
