#pragma once

#include <lanewise/device/reduce.hpp>

#include "gpu/workloads/workload.hpp"

namespace lanewise::bench {

template <class T>
struct total : workload {
  using table = tables::reduce;
  static constexpr tuning_track track{.table = "reduce"};
  static std::vector<benchmark_case> cases() { return {{"reduce/" + type_name<T>()}}; }

  T* in = new_input<T>();
  T* out = new_output<T>(1);

  total(std::size_t items, unsigned /*variant*/) : workload(items) {}

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::reduce<Config>(scratch, bytes, in, out, size);
  }

  LANEWISE_PEER(cub::DeviceReduce::Sum(scratch, bytes, in, out, small_size()),
                rocprim::reduce(scratch, bytes, in, out, size))
};

}  // namespace lanewise::bench
