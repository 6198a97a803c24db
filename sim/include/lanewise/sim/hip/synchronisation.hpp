#pragma once

#include <lanewise/sim/hip/device_calls.hpp>

// In CUDA's own passes it is a builtin of the compiler.
#ifndef __CUDA__
LANEWISE_SIM_WRAPPER void __syncthreads(std::source_location where = std::source_location::current()) {
  lanewise::sim::detail::resume(lanewise::sim::detail::wait_at_barrier(where));
}
#endif

LANEWISE_SIM_WRAPPER int __syncthreads_count(int vote, std::source_location where = std::source_location::current()) {
  return static_cast<int>(
      lanewise::sim::detail::resume_with_barrier_votes(lanewise::sim::detail::vote_at_barrier(vote != 0, where)).ayes);
}

LANEWISE_SIM_WRAPPER int __syncthreads_or(int vote, std::source_location where = std::source_location::current()) {
  return lanewise::sim::detail::resume_with_barrier_votes(lanewise::sim::detail::vote_at_barrier(vote != 0, where))
                     .ayes != 0
             ? 1
             : 0;
}

LANEWISE_SIM_WRAPPER int __syncthreads_and(int vote, std::source_location where = std::source_location::current()) {
  const auto votes =
      lanewise::sim::detail::resume_with_barrier_votes(lanewise::sim::detail::vote_at_barrier(vote != 0, where));
  return votes.ayes == votes.voters ? 1 : 0;
}

LANEWISE_SIM_WRAPPER void __threadfence_block() {
  lanewise::sim::detail::issue_fence(lanewise::sim::detail::ordering::sequential(), lanewise::memory_scope::block);
}

LANEWISE_SIM_WRAPPER void __threadfence() {
  lanewise::sim::detail::issue_fence(lanewise::sim::detail::ordering::sequential(), lanewise::memory_scope::device);
}

LANEWISE_SIM_WRAPPER void __threadfence_system() {
  lanewise::sim::detail::issue_fence(lanewise::sim::detail::ordering::sequential(), lanewise::memory_scope::system);
}

LANEWISE_SIM_WRAPPER void __nanosleep(unsigned /*nanoseconds*/) { lanewise::sim::detail::sleep_briefly(); }
LANEWISE_SIM_WRAPPER void LANEWISE_SIM_BUILTIN(s_sleep)(int /*periods*/) { lanewise::sim::detail::sleep_briefly(); }
LANEWISE_SIM_WRAPPER long long clock64() { return lanewise::sim::detail::read_clock(); }
LANEWISE_SIM_WRAPPER long long wall_clock64() { return lanewise::sim::detail::read_clock(); }

[[noreturn]] LANEWISE_SIM_WRAPPER void __trap() {
  lanewise::sim::detail::reject_call("__trap", "the kernel has stopped itself");
}
