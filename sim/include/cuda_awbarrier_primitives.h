#pragma once

#include <cuda_runtime.h>

#include <cstdint>

LANEWISE_SIM_BEGIN_HOST_DEVICE

using __mbarrier_t = std::uint64_t;
using __mbarrier_token_t = std::uint64_t;

constexpr std::uint32_t __mbarrier_maximum_count() { return (1U << 20U) - 1; }

LANEWISE_SIM_WRAPPER void __mbarrier_init(__mbarrier_t* barrier, std::uint32_t arrivals) {
  lanewise::sim::detail::init_mbarrier_atomically(barrier, arrivals);
}
LANEWISE_SIM_WRAPPER void __mbarrier_inval(__mbarrier_t* /*barrier*/) {}

LANEWISE_SIM_WRAPPER __mbarrier_token_t __mbarrier_arrive(__mbarrier_t* barrier) {
  return lanewise::sim::detail::arrive_at_mbarrier_atomically(barrier, 1, 0, false);
}
LANEWISE_SIM_WRAPPER __mbarrier_token_t __mbarrier_arrive_and_drop(__mbarrier_t* barrier) {
  return lanewise::sim::detail::arrive_at_mbarrier_atomically(barrier, 1, 0, true);
}
LANEWISE_SIM_WRAPPER std::uint32_t __mbarrier_token_pending_count(__mbarrier_token_t token) {
  return lanewise::sim::detail::mbarrier_pending_count(token);
}

LANEWISE_SIM_WRAPPER bool __mbarrier_test_wait_parity(__mbarrier_t* barrier, bool parity) {
  return lanewise::sim::detail::test_mbarrier_atomically(barrier, parity ? 1 : 0);
}
LANEWISE_SIM_WRAPPER bool __mbarrier_test_wait(__mbarrier_t* barrier, __mbarrier_token_t token) {
  return __mbarrier_test_wait_parity(barrier, lanewise::sim::detail::mbarrier_parity(token) != 0);
}
LANEWISE_SIM_WRAPPER bool __mbarrier_try_wait_parity(__mbarrier_t* barrier, bool parity,
                                                     std::uint32_t /*nanoseconds*/) {
  return __mbarrier_test_wait_parity(barrier, parity);
}
LANEWISE_SIM_WRAPPER bool __mbarrier_try_wait(__mbarrier_t* barrier, __mbarrier_token_t token,
                                              std::uint32_t /*nanoseconds*/) {
  return __mbarrier_test_wait(barrier, token);
}

LANEWISE_SIM_END_HOST_DEVICE
