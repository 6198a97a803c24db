#pragma once

// HIP's votes and shuffles. Each has a form that takes the converged lanes, and a `_sync` form that takes a mask.

#include <lanewise/sim/hip/coordinates.hpp>
#include <lanewise/sim/hip/device_calls.hpp>

#include <cstdint>
#include <type_traits>

namespace lanewise::sim::detail {

/// What the functions that HIP shares with CUDA return for a set of lanes.
using sync_mask = std::conditional_t<compiled_target == target::sm_90, unsigned, unsigned long long>;

LANEWISE_SIM_WRAPPER wave_group masked_group(std::uint64_t mask) {
  return {.formed = wave_group::kind::masked, .members = mask};
}

/// NVIDIA's shuffles look only at the lowest five bits, so a distance of 33 is one of 1.
inline unsigned decoded(unsigned selector) { return coordinates.target == target::sm_90 ? selector % 32 : selector; }

// Each of these finds a shuffle's source, within the caller's segment of `width` lanes.

inline unsigned lane_in_segment(int index, int width) {
  const auto last = static_cast<unsigned>(width - 1);
  return (coordinates.lane & ~last) | (static_cast<unsigned>(index) & last);
}

inline unsigned lane_below(unsigned selector, int width) {
  const unsigned distance = decoded(selector);
  const unsigned lane = coordinates.lane;
  return distance > (lane & static_cast<unsigned>(width - 1)) ? lane : lane - distance;
}

inline unsigned lane_above(unsigned selector, int width) {
  const unsigned distance = decoded(selector);
  const unsigned lane = coordinates.lane;
  return distance > (~lane & static_cast<unsigned>(width - 1)) ? lane : lane + distance;
}

/// An earlier segment can be read, but not a later one.
inline unsigned lane_across(int flipped_bits, int width) {
  const unsigned lane = coordinates.lane;
  const unsigned other = lane ^ decoded(static_cast<unsigned>(flipped_bits));
  return other > (lane | static_cast<unsigned>(width - 1)) ? lane : other;
}

template <class T, only_if<std::is_trivially_copyable_v<T>> = 0>
LANEWISE_SIM_WRAPPER T shuffled(wave_group group, T value, unsigned source_lane) {
  T received = value;
  resume(wave_shuffle(group, &value, &received, sizeof(T), source_lane));
  return received;
}

}  // namespace lanewise::sim::detail

LANEWISE_SIM_WRAPPER unsigned __lane_id() { return lanewise::sim::detail::coordinates.lane; }

LANEWISE_SIM_WRAPPER void __syncwarp() {
  namespace detail = lanewise::sim::detail;
  // NVIDIA waits for every lane that has not exited; AMD's lanes are in lockstep and wait for nobody.
  const bool waits_for_all = detail::coordinates.target == lanewise::target::sm_90;
  detail::resume(
      detail::wave_synchronise(waits_for_all ? detail::masked_group(~std::uint64_t{0}) : detail::wave_group{}));
}

LANEWISE_SIM_WRAPPER void __syncwarp(unsigned long long mask) {
  lanewise::sim::detail::resume(lanewise::sim::detail::wave_synchronise(lanewise::sim::detail::masked_group(mask)));
}

LANEWISE_SIM_WRAPPER void LANEWISE_SIM_BUILTIN(wave_barrier)() {
  lanewise::sim::detail::resume(lanewise::sim::detail::wave_synchronise({}));
}

LANEWISE_SIM_WRAPPER lanewise::sim::detail::sync_mask __activemask() {
  namespace detail = lanewise::sim::detail;
  return static_cast<detail::sync_mask>(detail::resume_with_wave_votes(detail::wave_vote({}, true)).voters);
}

LANEWISE_SIM_WRAPPER unsigned long long __ballot(int vote) {
  return lanewise::sim::detail::resume_with_wave_votes(lanewise::sim::detail::wave_vote({}, vote != 0)).ayes;
}
LANEWISE_SIM_WRAPPER unsigned long long __ballot64(int vote) { return __ballot(vote); }
LANEWISE_SIM_WRAPPER int __any(int vote) { return __ballot(vote) != 0 ? 1 : 0; }
LANEWISE_SIM_WRAPPER int __all(int vote) { return __ballot(vote == 0 ? 1 : 0) == 0 ? 1 : 0; }

LANEWISE_SIM_WRAPPER lanewise::sim::detail::sync_mask __ballot_sync(unsigned long long mask, int vote) {
  namespace detail = lanewise::sim::detail;
  return static_cast<detail::sync_mask>(
      detail::resume_with_wave_votes(detail::wave_vote(detail::masked_group(mask), vote != 0)).ayes);
}
LANEWISE_SIM_WRAPPER int __any_sync(unsigned long long mask, int vote) {
  return __ballot_sync(mask, vote) != 0 ? 1 : 0;
}
LANEWISE_SIM_WRAPPER int __all_sync(unsigned long long mask, int vote) {
  return __ballot_sync(mask, vote == 0 ? 1 : 0) == 0 ? 1 : 0;
}

#define LANEWISE_SIM_SHUFFLE(name, selector_type, source_lane)                                                         \
  template <class T>                                                                                                   \
  LANEWISE_SIM_WRAPPER T name(T value, selector_type selector, int width = warpSize) {                                 \
    return lanewise::sim::detail::shuffled({}, value, lanewise::sim::detail::source_lane(selector, width));            \
  }                                                                                                                    \
  template <class T>                                                                                                   \
  LANEWISE_SIM_WRAPPER T name##_sync(unsigned long long mask, T value, selector_type selector, int width = warpSize) { \
    return lanewise::sim::detail::shuffled(lanewise::sim::detail::masked_group(mask), value,                           \
                                           lanewise::sim::detail::source_lane(selector, width));                       \
  }

LANEWISE_SIM_SHUFFLE(__shfl, int, lane_in_segment)
LANEWISE_SIM_SHUFFLE(__shfl_up, unsigned, lane_below)
LANEWISE_SIM_SHUFFLE(__shfl_down, unsigned, lane_above)
LANEWISE_SIM_SHUFFLE(__shfl_xor, int, lane_across)
#undef LANEWISE_SIM_SHUFFLE
