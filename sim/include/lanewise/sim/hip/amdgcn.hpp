#pragma once

// The AMD compiler's builtins, which stand for single instructions. Under lanewise-hipcc, any other one fails by name.

#include <lanewise/sim/hip/intrinsics.hpp>
#include <lanewise/sim/hip/synchronisation.hpp>
#include <lanewise/sim/hip/unsupported.hpp>
#include <lanewise/sim/hip/wave_match.hpp>

#include <cstdint>

namespace lanewise::sim::detail {

/// Stands for whatever a register held before.
inline constexpr int undefined_word = 0x0badf00d;

/// The data share's moves read 0 from an inactive lane.
LANEWISE_SIM_WRAPPER int read_or_zero(int value, unsigned source_lane) {
  int received = 0;
  resume(wave_read_lane({}, &value, &received, sizeof value, source_lane));
  return received;
}

inline unsigned lane_at_byte(int address) {
  return static_cast<unsigned>(address) / 4 % static_cast<unsigned>(coordinates.wave_size);
}

/// The top bit of a pattern chooses between a permutation of each four lanes, and three masks within each 32.
inline unsigned swizzled_lane(unsigned pattern) {
  const unsigned lane = coordinates.lane;
  if (pattern >= 0xc000) reject_feature("__builtin_amdgcn_ds_swizzle", "its rotate and FFT modes");
  if (pattern >= 0x8000) return (lane & ~3U) | (pattern >> 2 * (lane % 4) & 3U);
  return (lane & 32U) | ((((lane & pattern) | pattern >> 5U) ^ pattern >> 10U) & 31U);
}

struct pushed_word {
  unsigned to;
  int value;
};

/// Of the lanes that push to this one, the highest wins.
inline int word_pushed_here(const wave_values<pushed_word>& pushes) {
  int received = 0;
  for (std::uint64_t rest = pushes.members(); rest != 0; rest &= rest - 1) {
    if (const pushed_word push = pushes.of(__builtin_ctzll(rest)); push.to == coordinates.lane) received = push.value;
  }
  return received;
}

}  // namespace lanewise::sim::detail

/// A lane that the masks leave out keeps `old`. So does one without a source, unless `zero_if_absent`.
template <class T>
LANEWISE_SIM_WRAPPER T LANEWISE_SIM_BUILTIN(update_dpp)(lanewise::sim::detail::same_type<T> old, T value,
                                                        unsigned control, unsigned row_mask, unsigned bank_mask,
                                                        bool zero_if_absent) {
  const unsigned lane = __lane_id();
  const bool is_written = (row_mask >> lane / 16 & bank_mask >> lane / 4 % 4 & 1U) != 0;
  T received = is_written && zero_if_absent ? T{} : old;
  lanewise::sim::detail::resume(
      lanewise::sim::detail::wave_move_dpp({}, &value, &received, sizeof(T), {control, row_mask, bank_mask}));
  return received;
}

LANEWISE_SIM_WRAPPER int LANEWISE_SIM_BUILTIN(mov_dpp)(int value, unsigned control, unsigned row_mask,
                                                       unsigned bank_mask, bool zero_if_absent) {
  return LANEWISE_SIM_BUILTIN(update_dpp)(lanewise::sim::detail::undefined_word, value, control, row_mask, bank_mask,
                                          zero_if_absent);
}

LANEWISE_SIM_WRAPPER int LANEWISE_SIM_BUILTIN(ds_swizzle)(int value, unsigned pattern) {
  return lanewise::sim::detail::read_or_zero(value, lanewise::sim::detail::swizzled_lane(pattern));
}

LANEWISE_SIM_WRAPPER int LANEWISE_SIM_BUILTIN(ds_bpermute)(int address, int value) {
  return lanewise::sim::detail::read_or_zero(value, lanewise::sim::detail::lane_at_byte(address));
}

LANEWISE_SIM_WRAPPER int LANEWISE_SIM_BUILTIN(ds_permute)(int address, int value) {
  return lanewise::sim::detail::word_pushed_here({{}, {lanewise::sim::detail::lane_at_byte(address), value}});
}

// HIP's own names for those four.
#define __hip_move_dpp(...) ::__builtin_amdgcn_mov_dpp(__VA_ARGS__)
#define __hip_ds_swizzle(...) ::__builtin_amdgcn_ds_swizzle(__VA_ARGS__)
#define __hip_ds_bpermute(...) ::__builtin_amdgcn_ds_bpermute(__VA_ARGS__)
#define __hip_ds_permute(...) ::__builtin_amdgcn_ds_permute(__VA_ARGS__)
#define __hip_ds_swizzlef(value, pattern) ::__int_as_float(__hip_ds_swizzle(::__float_as_int(value), pattern))
#define __hip_ds_bpermutef(address, value) ::__int_as_float(__hip_ds_bpermute(address, ::__float_as_int(value)))
#define __hip_ds_permutef(address, value) ::__int_as_float(__hip_ds_permute(address, ::__float_as_int(value)))

LANEWISE_SIM_WRAPPER int LANEWISE_SIM_BUILTIN(readlane)(int value, int lane) { return __shfl(value, lane); }

LANEWISE_SIM_WRAPPER int LANEWISE_SIM_BUILTIN(readfirstlane)(int value) {
  const lanewise::sim::detail::wave_values<int> values({}, value);
  return values.of(__builtin_ctzll(values.members()));
}

LANEWISE_SIM_WRAPPER std::uint64_t LANEWISE_SIM_BUILTIN(ballot_w64)(bool vote) { return __ballot(vote ? 1 : 0); }
LANEWISE_SIM_WRAPPER unsigned LANEWISE_SIM_BUILTIN(ballot_w32)(bool vote) {
  return static_cast<unsigned>(__ballot(vote ? 1 : 0));
}
LANEWISE_SIM_WRAPPER std::uint64_t LANEWISE_SIM_BUILTIN(read_exec)() { return __ballot(1); }
LANEWISE_SIM_WRAPPER unsigned LANEWISE_SIM_BUILTIN(wavefrontsize)() { return static_cast<unsigned>(warpSize); }

LANEWISE_SIM_WRAPPER unsigned long long __lanemask_eq() { return 1ULL << __lane_id(); }
LANEWISE_SIM_WRAPPER unsigned long long __lanemask_lt() { return __lanemask_eq() - 1; }
LANEWISE_SIM_WRAPPER unsigned long long __lanemask_gt() { return ~1ULL << __lane_id() & ~0ULL >> (64 - warpSize); }

LANEWISE_SIM_WRAPPER unsigned LANEWISE_SIM_BUILTIN(mbcnt_lo)(unsigned mask, unsigned sum) {
  return sum + static_cast<unsigned>(__builtin_popcountll(mask & __lanemask_lt()));
}
LANEWISE_SIM_WRAPPER unsigned LANEWISE_SIM_BUILTIN(mbcnt_hi)(unsigned mask, unsigned sum) {
  return sum + static_cast<unsigned>(__builtin_popcountll(mask & __lanemask_lt() >> 32U));
}
LANEWISE_SIM_WRAPPER unsigned __mbcnt_lo(unsigned mask, unsigned sum) { return __builtin_amdgcn_mbcnt_lo(mask, sum); }
LANEWISE_SIM_WRAPPER unsigned __mbcnt_hi(unsigned mask, unsigned sum) { return __builtin_amdgcn_mbcnt_hi(mask, sum); }

LANEWISE_SIM_WRAPPER void LANEWISE_SIM_BUILTIN(s_barrier)(
    std::source_location where = std::source_location::current()) {
  lanewise::sim::detail::resume(lanewise::sim::detail::wait_at_barrier(where));
}

// These steer only the order and timing of instructions.
inline void LANEWISE_SIM_BUILTIN(sched_barrier)(int /*mask*/) {}
inline void LANEWISE_SIM_BUILTIN(s_setprio)(short /*priority*/) {}

constexpr unsigned LANEWISE_SIM_BUILTIN(ubfe)(unsigned word, unsigned first, unsigned width) {
  return __bitextract_u32(word, first, width);
}
constexpr unsigned LANEWISE_SIM_BUILTIN(alignbit)(unsigned high, unsigned low, unsigned count) {
  return __funnelshift_r(low, high, count);
}
inline float LANEWISE_SIM_BUILTIN(rcpf)(float value) { return 1 / value; }
inline float LANEWISE_SIM_BUILTIN(sqrtf)(float value) { return sqrtf(value); }
inline float LANEWISE_SIM_BUILTIN(rsqf)(float value) { return 1 / sqrtf(value); }
