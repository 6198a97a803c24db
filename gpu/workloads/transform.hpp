#pragma once

#include <lanewise/core/operators.hpp>

#include "gpu/workloads/workload.hpp"

namespace lanewise::bench {

struct twice {
  template <class T>
  LANEWISE_HOST_DEVICE T operator()(const T& value) const {
    return plus<T>{}(value, value);
  }
};

template <class T>
struct doubling : workload {
  using table = tables::transform;
  static constexpr tuning_track track{.table = "transform"};

  T* in = new_input<T>();
  T* out = new_output<T>(size);

  doubling(std::size_t items, unsigned /*variant*/) : workload(items) {}

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    bytes = 1;
    return scratch ? lanewise::transform<Config>(in, out, size, twice{}) : hipSuccess;
  }
};

}  // namespace lanewise::bench
