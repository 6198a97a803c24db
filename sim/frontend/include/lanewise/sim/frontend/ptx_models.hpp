#pragma once

// What PTX's instructions call where they involve other lanes or shared memory, and the CUDA functions that go with
// them.

#include <lanewise/sim/frontend/models.hpp>

#ifndef __HIP__

namespace lanewise::sim::detail {

/// A shared address has 32 bits. Here it counts from well below all of the block's thread-local variables.
__device__ inline char* shared_origin() { return static_cast<char*>(dynamic_shared()) - (1 << 23); }

}  // namespace lanewise::sim::detail

__device__ inline std::size_t __cvta_generic_to_shared(const void* address) {
  return reinterpret_cast<std::size_t>(address) - reinterpret_cast<std::size_t>(lanewise::sim::detail::shared_origin());
}
__device__ inline void* __cvta_shared_to_generic(std::size_t address) {
  return lanewise::sim::detail::shared_origin() + static_cast<int>(address);
}
__device__ inline std::size_t __cvta_generic_to_global(const void* address) {
  return reinterpret_cast<std::size_t>(address);
}
__device__ inline void* __cvta_global_to_generic(std::size_t address) { return reinterpret_cast<void*>(address); }

#ifdef __CUDA_ARCH__

namespace lanewise::sim::detail {

LANEWISE_SIM_MODEL std::size_t __lanewise_ptx_to_shared(const void* address) {
  return __cvta_generic_to_shared(address);
}
LANEWISE_SIM_MODEL void* __lanewise_ptx_from_shared(std::size_t address) { return __cvta_shared_to_generic(address); }
LANEWISE_SIM_MODEL unsigned __lanewise_ptx_shuffle(unsigned members, unsigned value, unsigned source_lane) {
  return shuffled(masked_group(members), value, source_lane);
}
LANEWISE_SIM_MODEL unsigned __lanewise_ptx_ballot(unsigned members, unsigned vote) {
  return __ballot_sync(members, static_cast<int>(vote));
}
LANEWISE_SIM_MODEL unsigned __lanewise_ptx_activemask() { return __activemask(); }
LANEWISE_SIM_MODEL void __lanewise_ptx_sync_warp(unsigned members) { __syncwarp(members); }
LANEWISE_SIM_MODEL void __lanewise_ptx_sleep() { sleep_briefly(); }

}  // namespace lanewise::sim::detail

#endif
#endif
