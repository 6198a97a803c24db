#pragma once

#include <lanewise/core/attributes.hpp>
#include <lanewise/core/dpp.hpp>
#include <lanewise/core/memory_model.hpp>
#include <lanewise/core/protocol.hpp>
#include <lanewise/core/target.hpp>
#include <lanewise/core/words.hpp>

#include <cstddef>
#include <cstdint>

#define LANEWISE_UNROLL _Pragma("unroll")

namespace lanewise::detail::backend {

// The host pass only parses device code, so either width will do there.
#if defined(__GFX8__) || defined(__GFX9__) || !defined(__HIP_DEVICE_COMPILE__)
inline constexpr unsigned compiled_wave_size = 64;
#elif defined(__GFX10__) || defined(__GFX11__) || defined(__GFX12__)
inline constexpr unsigned compiled_wave_size = 32;
// No macro gives the width in every ROCm, but this builtin exists only at 32.
#if !__has_builtin(__builtin_amdgcn_ballot_w32)
#error "lanewise runs RDNA GPUs at wave size 32, as HIP does: compile without -mwavefrontsize64"
#endif
#else
#error "lanewise cannot tell this GPU's wave size: it needs gfx8 to gfx12, and the compiler of ROCm 6 or later"
#endif

LANEWISE_DEVICE unsigned thread_x() { return __builtin_amdgcn_workitem_id_x(); }
LANEWISE_DEVICE unsigned thread_y() { return __builtin_amdgcn_workitem_id_y(); }
LANEWISE_DEVICE unsigned thread_z() { return __builtin_amdgcn_workitem_id_z(); }
LANEWISE_DEVICE unsigned block_x() { return __builtin_amdgcn_workgroup_id_x(); }

template <unsigned Wave>
LANEWISE_DEVICE unsigned lane_index() {
  const unsigned low = __builtin_amdgcn_mbcnt_lo(~0U, 0);
  return Wave == 64 ? __builtin_amdgcn_mbcnt_hi(~0U, low) : low;
}

LANEWISE_DEVICE void block_barrier() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

template <unsigned Wave>
LANEWISE_DEVICE void wave_barrier(lane_mask<Wave> /*members*/) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

template <unsigned Wave>
LANEWISE_DEVICE lane_mask<Wave> ballot(lane_mask<Wave> members, bool vote) {
  if constexpr (Wave == 64) {
    return __builtin_amdgcn_ballot_w64(vote) & members;
  } else {
    return __builtin_amdgcn_ballot_w32(vote) & members;
  }
}

/// The cross-lane builtins move one signed word.
template <std::size_t Count, class Move>
LANEWISE_DEVICE words<Count> move_each(words<Count> bits, Move move) {
  LANEWISE_UNROLL
  for (std::uint32_t& word : bits.at) word = static_cast<std::uint32_t>(move(static_cast<int>(word)));
  return bits;
}

template <dpp_move Move, std::size_t Count>
LANEWISE_DEVICE words<Count> move_by_dpp(words<Count> bits) {
  return move_each(bits, [](int word) {
    return __builtin_amdgcn_update_dpp(word, word, Move.control, Move.row_mask, Move.bank_mask, false);
  });
}

template <unsigned Wave, std::size_t Count>
LANEWISE_DEVICE words<Count> shuffle(lane_mask<Wave> /*members*/, words<Count> bits, unsigned source_lane) {
  const int byte_address = static_cast<int>(source_lane * sizeof(std::uint32_t));
  return move_each(bits, [=](int word) { return __builtin_amdgcn_ds_bpermute(byte_address, word); });
}

template <unsigned Wave, unsigned Distance, std::size_t Count>
LANEWISE_DEVICE words<Count> row_shift(lane_mask<Wave> /*members*/, words<Count> bits) {
  return move_by_dpp<dpp_row_shift(Distance)>(bits);
}

template <unsigned Wave, unsigned Span, std::size_t Count>
LANEWISE_DEVICE words<Count> row_carry(lane_mask<Wave> /*members*/, words<Count> bits) {
  if constexpr (Wave == 64) {
    return move_by_dpp<dpp_row_carry(Span)>(bits);
  } else {
    return move_each(bits, [](int word) { return __builtin_amdgcn_readlane(word, Span - 1); });
  }
}

/// No instruction does, and DPP moves are cheap.
template <unsigned Wave>
inline constexpr bool sums_words = false;

template <unsigned Wave>
LANEWISE_DEVICE std::uint32_t sum_words(lane_mask<Wave> members, std::uint32_t word) = delete;
template <unsigned Wave>
LANEWISE_DEVICE std::uint32_t scan_words(lane_mask<Wave> members, std::uint32_t word) = delete;

template <memory_order Order>
inline constexpr bool acquires = Order == memory_order::acquire || Order == memory_order::acq_rel;

template <memory_order Order>
inline constexpr bool releases = Order == memory_order::release || Order == memory_order::acq_rel;

template <memory_order Order>
inline constexpr int native_order = !releases<Order>   ? __ATOMIC_ACQUIRE
                                    : !acquires<Order> ? __ATOMIC_RELEASE
                                                       : __ATOMIC_ACQ_REL;

/// A release writes the L2 cache back. clang 19 drops the wait for that where it sees no access outstanding.
LANEWISE_DEVICE void await_write_back() {
#if defined(__GFX9__)
  asm volatile("s_waitcnt vmcnt(0)" ::: "memory");
#elif defined(__GFX12__)
  asm volatile("s_wait_storecnt 0" ::: "memory");
#endif
}

template <memory_order Order, memory_scope Scope>
LANEWISE_DEVICE void fence() {
  if constexpr (Scope == memory_scope::block) {
    __builtin_amdgcn_fence(native_order<Order>, "workgroup");
  } else if constexpr (Scope == memory_scope::device) {
    __builtin_amdgcn_fence(native_order<Order>, "agent");
  } else {
    __builtin_amdgcn_fence(native_order<Order>, "");
  }
  if constexpr (releases<Order> && Scope != memory_scope::block) await_write_back();
}

// ROCm 7.14 deprecates the builtins of HIP for those that clang has had since 18.
#ifdef __MEMORY_SCOPE_DEVICE
#define LANEWISE_RELAXED(hip_name, name, ...) __scoped_atomic_##name(__VA_ARGS__, __ATOMIC_RELAXED, native_scope<Scope>)
inline constexpr int native_scopes[] = {__MEMORY_SCOPE_WRKGRP, __MEMORY_SCOPE_DEVICE, __MEMORY_SCOPE_SYSTEM};
#else
#define LANEWISE_RELAXED(hip_name, name, ...) \
  __hip_atomic_##hip_name(__VA_ARGS__, __ATOMIC_RELAXED, native_scope<Scope>)
inline constexpr int native_scopes[] = {__HIP_MEMORY_SCOPE_WORKGROUP, __HIP_MEMORY_SCOPE_AGENT,
                                        __HIP_MEMORY_SCOPE_SYSTEM};
#endif

template <memory_scope Scope>
inline constexpr int native_scope = native_scopes[static_cast<std::size_t>(Scope)];

// An atomic's order comes from fences, since clang 19's ordered atomics order global or shared memory, but not both.

template <memory_order Order, memory_scope Scope, atomic_word T>
LANEWISE_DEVICE void atomic_store(T* address, T value) {
  if constexpr (releases<Order>) fence<memory_order::release, Scope>();
  LANEWISE_RELAXED(store, store_n, address, value);
}

template <memory_order Order, memory_scope Scope, atomic_addend T>
LANEWISE_DEVICE T acquired(T seen) {
  if constexpr (acquires<Order>) fence<memory_order::acquire, Scope>();
  return seen;
}

template <memory_order Order, memory_scope Scope, atomic_word T>
LANEWISE_DEVICE T atomic_load(const T* address) {
  return acquired<Order, Scope>(LANEWISE_RELAXED(load, load_n, address));
}

template <memory_order Order, memory_scope Scope, atomic_addend T>
LANEWISE_DEVICE T atomic_add(T* address, T value) {
  if constexpr (releases<Order>) fence<memory_order::release, Scope>();
  return acquired<Order, Scope>(LANEWISE_RELAXED(fetch_add, fetch_add, address, value));
}

template <memory_order Order, memory_scope Scope, atomic_word T>
LANEWISE_DEVICE T atomic_or(T* address, T value) {
  if constexpr (releases<Order>) fence<memory_order::release, Scope>();
  return acquired<Order, Scope>(LANEWISE_RELAXED(fetch_or, fetch_or, address, value));
}

template <memory_order Order, memory_scope Scope, atomic_word T>
LANEWISE_DEVICE T atomic_min(T* address, T value) {
  if constexpr (releases<Order>) fence<memory_order::release, Scope>();
  return acquired<Order, Scope>(LANEWISE_RELAXED(fetch_min, fetch_min, address, value));
}

template <memory_order Order, memory_scope Scope, atomic_word T>
LANEWISE_DEVICE T atomic_max(T* address, T value) {
  if constexpr (releases<Order>) fence<memory_order::release, Scope>();
  return acquired<Order, Scope>(LANEWISE_RELAXED(fetch_max, fetch_max, address, value));
}

template <memory_order Order, memory_scope Scope, atomic_word T>
LANEWISE_DEVICE T atomic_compare_and_swap(T* address, T expected, T desired) {
  if constexpr (releases<Order>) fence<memory_order::release, Scope>();
#ifdef __MEMORY_SCOPE_DEVICE
  __scoped_atomic_compare_exchange_n(address, &expected, desired, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED,
                                     native_scope<Scope>);
#else
  __hip_atomic_compare_exchange_strong(address, &expected, desired, __ATOMIC_RELAXED, __ATOMIC_RELAXED,
                                       native_scope<Scope>);
#endif
  return acquired<Order, Scope>(expected);
}

#undef LANEWISE_RELAXED

LANEWISE_DEVICE void sleep() { __builtin_amdgcn_s_sleep(1); }

[[noreturn]] LANEWISE_DEVICE void trap(const char* /*why*/) { __builtin_trap(); }

inline constexpr bool takes_notes = false;
LANEWISE_HOST_DEVICE void note(protocol_step /*step*/, unsigned /*tile*/ = 0, unsigned /*depth*/ = 0,
                               unsigned /*window*/ = 1) {}

LANEWISE_DEVICE std::uint32_t opaque(std::uint32_t word) {
  asm volatile("" : "+v"(word));
  return word;
}

/// clang 22 would set the signs of two floats' bits by a packed addition, which changes a signalling NaN.
LANEWISE_DEVICE std::uint32_t as_integer(std::uint32_t float_bits) {
#if __clang_major__ >= 20
  asm("" : "+v"(float_bits));
#endif
  return float_bits;
}

/// Given separate words, clang would share one's access with a caller's item-by-item path, and so split a wide access.
template <std::size_t Count>
struct word_vector {
  using type [[gnu::vector_size(Count * sizeof(std::uint32_t)), gnu::may_alias]] = std::uint32_t;
};

template <std::size_t Count>
LANEWISE_DEVICE words<Count> load_wide(const void* address) {
  using vector = typename word_vector<Count>::type;
  const vector bits = *static_cast<const vector*>(address);
  return __builtin_bit_cast(words<Count>, bits);
}

template <std::size_t Count>
LANEWISE_DEVICE void store_wide(void* address, words<Count> bits) {
  using vector = typename word_vector<Count>::type;
  *static_cast<vector*>(address) = __builtin_bit_cast(vector, bits);
}

/// No AMD row asks for it: only RDNA 4 has such an instruction.
LANEWISE_DEVICE void prefetch(const void* /*address*/, std::size_t /*bytes*/) {}

}  // namespace lanewise::detail::backend
