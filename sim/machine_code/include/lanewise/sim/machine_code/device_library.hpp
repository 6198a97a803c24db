#pragma once

// The functions of ROCm's kernel library that HIP's headers call, written with the compiler's builtins. Debian 12's own
// is older than most of the targets. The lanewise library itself needs none of them.

#include <lanewise/sim/machine_code/protocol.hpp>

#include <hip/hip_runtime.h>

#include <cstddef>
#include <cstdint>

#define LANEWISE_ALONG(axis, builtin) ((axis) == 0 ? builtin##_x() : (axis) == 1 ? builtin##_y() : builtin##_z())

namespace lanewise::sim::machine_code {

__device__ inline void send(print_port port, std::uint64_t value) {
  using global_word = volatile __attribute__((address_space(1))) std::uint64_t;
  *reinterpret_cast<global_word*>(print_aperture << 32U | static_cast<std::uint64_t>(port)) = value;
}

/// How many threads of the block have voted yes.
__device__ inline int count_in_block(bool vote) {
  __shared__ int total;
  const auto meet = [] {
    __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "workgroup");
  };
  __hip_atomic_store(&total, 0, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
  meet();
  if (vote) __hip_atomic_fetch_add(&total, 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
  meet();
  const int seen = total;
  meet();
  return seen;
}

}  // namespace lanewise::sim::machine_code

extern "C" {

__device__ inline std::size_t __ockl_get_local_id(unsigned axis) {
  return LANEWISE_ALONG(axis, __builtin_amdgcn_workitem_id);
}

__device__ inline std::size_t __ockl_get_group_id(unsigned axis) {
  return LANEWISE_ALONG(axis, __builtin_amdgcn_workgroup_id);
}

__device__ inline std::size_t __ockl_get_local_size(unsigned axis) {
  return LANEWISE_ALONG(axis, __builtin_amdgcn_workgroup_size);
}

__device__ inline std::size_t __ockl_get_global_size(unsigned axis) {
  return LANEWISE_ALONG(axis, __builtin_amdgcn_grid_size);
}

__device__ inline std::size_t __ockl_get_num_groups(unsigned axis) {
  return __ockl_get_global_size(axis) / __ockl_get_local_size(axis);
}

__device__ inline unsigned __ockl_lane_u32() {
  return __builtin_amdgcn_mbcnt_hi(~0U, __builtin_amdgcn_mbcnt_lo(~0U, 0));
}
__device__ inline bool __ockl_wfall_i32(int vote) { return __builtin_amdgcn_sicmp(vote, 0, /*equal*/ 32) == 0; }
__device__ inline bool __ockl_wfany_i32(int vote) { return __builtin_amdgcn_sicmp(vote, 0, /*unequal*/ 33) != 0; }

// HIP passes these 0 or 1.
__device__ inline int __ockl_wgred_add_i32(int vote) { return lanewise::sim::machine_code::count_in_block(vote != 0); }
__device__ inline int __ockl_wgred_or_i32(int vote) { return __ockl_wgred_add_i32(vote) != 0 ? 1 : 0; }
__device__ inline int __ockl_wgred_and_i32(int vote) { return 1 - __ockl_wgred_or_i32(1 - vote); }

__device__ inline unsigned __ockl_clz_u32(unsigned bits) { return bits == 0 ? 32 : __builtin_clz(bits); }
__device__ inline std::uint64_t __ockl_clz_u64(std::uint64_t bits) { return bits == 0 ? 64 : __builtin_clzll(bits); }
__device__ inline unsigned __ockl_mul24_u32(unsigned a, unsigned b) { return (a & 0xffffffU) * (b & 0xffffffU); }
__device__ inline int __ockl_mul24_i32(int a, int b) {
  return static_cast<int>(std::int64_t{a << 8 >> 8} * (b << 8 >> 8));
}
__device__ inline unsigned __ockl_mul_hi_u32(unsigned a, unsigned b) { return std::uint64_t{a} * b >> 32U; }
__device__ inline int __ockl_mul_hi_i32(int a, int b) { return static_cast<int>(std::int64_t{a} * b >> 32U); }
__device__ inline unsigned __ockl_sadd_u32(unsigned a, unsigned b, unsigned c) { return (a < b ? b - a : a - b) + c; }

/// At least as strong as asked for.
__device__ inline void __atomic_work_item_fence(__cl_mem_fence_flags /*flags*/, __memory_order /*order*/,
                                                __memory_scope scope) {
  if (scope <= __memory_scope_work_group) {
    __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup");
  } else {
    __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "");
  }
}

// Printing goes to the interpreter's ports, and not to ROCm's runtime.

__device__ inline std::uint64_t __ockl_fprintf_stderr_begin() {
  send(lanewise::sim::machine_code::print_port::to_errors, 0);
  return 0;
}

__device__ inline std::uint64_t __ockl_fprintf_append_args(std::uint64_t /*message*/, unsigned count, std::uint64_t a,
                                                           std::uint64_t b, std::uint64_t c, std::uint64_t d,
                                                           std::uint64_t e, std::uint64_t f, std::uint64_t g,
                                                           unsigned is_last) {
  const std::uint64_t values[]{a, b, c, d, e, f, g};
  for (unsigned index = 0; index < count; ++index) send(lanewise::sim::machine_code::print_port::number, values[index]);
  if (is_last != 0) send(lanewise::sim::machine_code::print_port::end, 0);
  return 0;
}

__device__ inline std::uint64_t __ockl_fprintf_append_string_n(std::uint64_t /*message*/, const char* text,
                                                               std::uint64_t /*size*/, unsigned is_last) {
  asm volatile("" : : "v"(text) : "memory");  // The text must be in memory by now.
  send(lanewise::sim::machine_code::print_port::string, reinterpret_cast<std::uint64_t>(text));
  if (is_last != 0) send(lanewise::sim::machine_code::print_port::end, 0);
  return 0;
}

// `used`, since only the code that clang makes of printf calls these.

[[gnu::used]] __device__ inline std::uint64_t __ockl_printf_begin(std::uint64_t /*version*/) { return 0; }

[[gnu::used]] __device__ inline std::uint64_t __ockl_printf_append_args(std::uint64_t message, unsigned count,
                                                                        std::uint64_t a, std::uint64_t b,
                                                                        std::uint64_t c, std::uint64_t d,
                                                                        std::uint64_t e, std::uint64_t f,
                                                                        std::uint64_t g, unsigned is_last) {
  return __ockl_fprintf_append_args(message, count, a, b, c, d, e, f, g, is_last);
}

[[gnu::used]] __device__ inline std::uint64_t __ockl_printf_append_string_n(std::uint64_t message, const char* text,
                                                                            std::uint64_t size, unsigned is_last) {
  return __ockl_fprintf_append_string_n(message, text, size, is_last);
}
}

#undef LANEWISE_ALONG
