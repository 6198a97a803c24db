#pragma once

#include <cuda_awbarrier_primitives.h>

#include <cstddef>

LANEWISE_SIM_BEGIN_HOST_DEVICE

LANEWISE_SIM_WRAPPER void __pipeline_memcpy_async(void* to, const void* from, std::size_t size, std::size_t zeros = 0) {
  lanewise::sim::detail::copy_asynchronously(to, from, static_cast<unsigned>(size),
                                             static_cast<unsigned>(size - zeros));
}
LANEWISE_SIM_WRAPPER void __pipeline_commit() { lanewise::sim::detail::commit_copies(false); }
LANEWISE_SIM_WRAPPER void __pipeline_wait_prior(std::size_t pending) {
  lanewise::sim::detail::await_copies(false, static_cast<unsigned>(pending));
}
LANEWISE_SIM_WRAPPER void __pipeline_arrive_on(__mbarrier_t* barrier) {
  lanewise::sim::detail::attach_copies_atomically(barrier, 0);
}

LANEWISE_SIM_END_HOST_DEVICE
