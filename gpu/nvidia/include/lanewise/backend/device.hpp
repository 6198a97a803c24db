#pragma once

#include <lanewise/core/attributes.hpp>
#include <lanewise/core/dpp.hpp>
#include <lanewise/core/memory_model.hpp>
#include <lanewise/core/target.hpp>
#include <lanewise/core/words.hpp>

#ifndef __CUDACC_RELAXED_CONSTEXPR__
#error "lanewise needs nvcc's --expt-relaxed-constexpr; the CMake target lanewise::cuda adds it"
#endif

#define LANEWISE_UNROLL _Pragma("unroll")

namespace lanewise::detail::backend {

inline constexpr unsigned compiled_wave_size = 32;

LANEWISE_DEVICE unsigned thread_x() { return threadIdx.x; }
LANEWISE_DEVICE unsigned thread_y() { return threadIdx.y; }
LANEWISE_DEVICE unsigned thread_z() { return threadIdx.z; }
LANEWISE_DEVICE unsigned block_x() { return blockIdx.x; }

template <unsigned Wave>
LANEWISE_DEVICE unsigned lane_index() {
  static_assert(Wave == compiled_wave_size, "NVIDIA waves have 32 lanes");
  unsigned lane = 0;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  __builtin_assume(lane < Wave);
  return lane;
}

LANEWISE_DEVICE void block_barrier() { __syncthreads(); }

template <unsigned Wave>
LANEWISE_DEVICE void wave_barrier(lane_mask<Wave> members) {
  __syncwarp(members);
}

template <unsigned Wave>
LANEWISE_DEVICE lane_mask<Wave> ballot(lane_mask<Wave> members, bool vote) {
  return __ballot_sync(members, vote);
}

template <unsigned Wave, std::size_t Count>
LANEWISE_DEVICE words<Count> shuffle(lane_mask<Wave> members, words<Count> bits, unsigned source_lane) {
  LANEWISE_UNROLL
  for (std::uint32_t& word : bits.at) word = __shfl_sync(members, word, static_cast<int>(source_lane));
  return bits;
}

template <unsigned Wave, unsigned Distance, std::size_t Count>
LANEWISE_DEVICE words<Count> row_shift(lane_mask<Wave> members, words<Count> bits) {
  LANEWISE_UNROLL
  for (std::uint32_t& word : bits.at) word = __shfl_up_sync(members, word, Distance, row_size);
  return bits;
}

template <unsigned Wave, unsigned Span, std::size_t Count>
LANEWISE_DEVICE words<Count> row_carry(lane_mask<Wave> members, words<Count> bits) {
  return shuffle<Wave>(members, bits, Span - 1);
}

template <memory_order Order>
inline constexpr int native_order = Order == memory_order::relaxed   ? __NV_ATOMIC_RELAXED
                                    : Order == memory_order::acquire ? __NV_ATOMIC_ACQUIRE
                                    : Order == memory_order::release ? __NV_ATOMIC_RELEASE
                                                                     : __NV_ATOMIC_ACQ_REL;

template <memory_scope Scope>
inline constexpr int native_scope = Scope == memory_scope::block    ? __NV_THREAD_SCOPE_BLOCK
                                    : Scope == memory_scope::device ? __NV_THREAD_SCOPE_DEVICE
                                                                    : __NV_THREAD_SCOPE_SYSTEM;

template <memory_order Order, memory_scope Scope, atomic_word T>
LANEWISE_DEVICE T atomic_load(const T* address) {
  return __nv_atomic_load_n(const_cast<T*>(address), native_order<Order>, native_scope<Scope>);
}

template <memory_order Order, memory_scope Scope, atomic_word T>
LANEWISE_DEVICE void atomic_store(T* address, T value) {
  __nv_atomic_store_n(address, value, native_order<Order>, native_scope<Scope>);
}

template <memory_order Order, memory_scope Scope, atomic_word T>
LANEWISE_DEVICE T atomic_add(T* address, T value) {
  return __nv_atomic_fetch_add(address, value, native_order<Order>, native_scope<Scope>);
}

template <memory_order Order, memory_scope Scope, atomic_word T>
LANEWISE_DEVICE T atomic_or(T* address, T value) {
  return __nv_atomic_fetch_or(address, value, native_order<Order>, native_scope<Scope>);
}

template <memory_order Order, memory_scope Scope>
LANEWISE_DEVICE void fence() {
  __nv_atomic_thread_fence(native_order<Order>, native_scope<Scope>);
}

LANEWISE_DEVICE void sleep() { __nanosleep(32); }

template <std::size_t Count>
struct alignas(sizeof(words<Count>)) aligned_words {
  words<Count> bits;
};

template <std::size_t Count>
LANEWISE_DEVICE words<Count> load_wide(const void* address) {
  const aligned_words<Count> loaded = *static_cast<const aligned_words<Count>*>(address);
  return loaded.bits;
}

template <std::size_t Count>
LANEWISE_DEVICE void store_wide(void* address, words<Count> bits) {
  *static_cast<aligned_words<Count>*>(address) = {bits};
}

}  // namespace lanewise::detail::backend
