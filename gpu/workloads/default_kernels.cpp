// Instantiates the default kernels of the workloads in LANEWISE_JOBS, one of the lists of list.hpp. CI only compiles
// it.

#include "gpu/workloads/list.hpp"

hipError_t call_all(const void* arrays, void* scratch, std::size_t& bytes) {
  bool succeeded = true;
  lanewise::bench::for_each_workload<lanewise::bench::jobs::LANEWISE_JOBS>([&]<class Workload, std::size_t>() {
    const auto& workload = *static_cast<const Workload*>(arrays);
    succeeded = succeeded && workload.template call<lanewise::default_config>(scratch, bytes) == hipSuccess;
  });
  return succeeded ? hipSuccess : hipErrorInvalidValue;
}
