#pragma once

// What lanewise-lower turns a GPU's own operations into. The model of the intrinsic `llvm.a.b` is `__lanewise_a_b`,
// with the same type. An intrinsic that has none fails by name if it runs, so to support one more is to add a line
// here.

#include <hip/hip_runtime.h>

#if defined(__HIP_DEVICE_COMPILE__) || defined(__CUDA_ARCH__)

#define LANEWISE_SIM_MODEL extern "C" __attribute__((device, used)) inline

namespace lanewise::sim::detail {

__device__ inline atomic_access access_of(const void* address, unsigned size, int order, int scope) {
  return {address, size, order_from(order), static_cast<memory_scope>(scope)};
}

LANEWISE_SIM_MODEL std::uint64_t __lanewise_atomic_load(const void* address, unsigned size, int order, int scope) {
  return load_atomically(access_of(address, size, order, scope));
}
LANEWISE_SIM_MODEL void __lanewise_atomic_store(const void* address, unsigned size, int order, int scope,
                                                std::uint64_t value) {
  store_atomically(access_of(address, size, order, scope), value);
}
LANEWISE_SIM_MODEL std::uint64_t __lanewise_atomic_update(const void* address, unsigned size, int order, int scope,
                                                          atomic_update update, std::uint64_t operand) {
  return update_atomically(access_of(address, size, order, scope), update, operand);
}
LANEWISE_SIM_MODEL std::uint64_t __lanewise_atomic_add_float(const void* address, unsigned size, int order, int scope,
                                                             std::uint64_t operand) {
  return add_float_atomically(access_of(address, size, order, scope), operand);
}
LANEWISE_SIM_MODEL std::uint64_t __lanewise_atomic_compare_exchange(const void* address, unsigned size, int order,
                                                                    int scope, std::uint64_t expected,
                                                                    std::uint64_t desired) {
  return compare_exchange_atomically(access_of(address, size, order, scope), expected, desired);
}
extern "C" __device__ void lanewise_access_16_bytes_atomically(const atomic_access& access, bool writes,
                                                               std::uint64_t* halves);
LANEWISE_SIM_MODEL void __lanewise_atomic_16_bytes(const void* address, unsigned size, int order, int scope,
                                                   unsigned writes, std::uint64_t* halves) {
  lanewise_access_16_bytes_atomically(access_of(address, size, order, scope), writes != 0, halves);
}
LANEWISE_SIM_MODEL void __lanewise_multiply_matrices(std::uint64_t operation, const void* a, const void* b,
                                                     const void* c, void* d) {
  resume(wave_multiply({__builtin_bit_cast(matrix_operation, operation), a, b, c, d}));
}
LANEWISE_SIM_MODEL void __lanewise_fence(int order, int scope) {
  issue_fence(order_from(order), static_cast<memory_scope>(scope));
}
LANEWISE_SIM_MODEL void __lanewise_reject(const char* what, const char* feature) { reject_feature(what, feature); }
LANEWISE_SIM_MODEL void __lanewise_syncthreads() { resume(wait_at_barrier(std::source_location::current())); }
LANEWISE_SIM_MODEL void __lanewise_trap() { __trap(); }
LANEWISE_SIM_MODEL long long __lanewise_readcyclecounter() { return read_clock(); }

#define LANEWISE_SIM_COORDINATE_MODELS(prefix, source)                      \
  LANEWISE_SIM_MODEL unsigned prefix##_x() { return coordinates.source.x; } \
  LANEWISE_SIM_MODEL unsigned prefix##_y() { return coordinates.source.y; } \
  LANEWISE_SIM_MODEL unsigned prefix##_z() { return coordinates.source.z; }

#ifdef __HIP__

LANEWISE_SIM_COORDINATE_MODELS(__lanewise_amdgcn_workitem_id, thread)
LANEWISE_SIM_COORDINATE_MODELS(__lanewise_amdgcn_workgroup_id, block)

LANEWISE_SIM_MODEL void __lanewise_amdgcn_s_barrier() {
  resume(wait_at_barrier_without_fence(std::source_location::current()));
}
LANEWISE_SIM_MODEL void __lanewise_amdgcn_wave_barrier() { __lanewise_model_wave_barrier(); }
LANEWISE_SIM_MODEL void __lanewise_amdgcn_s_sleep(int /*periods*/) { sleep_briefly(); }
LANEWISE_SIM_MODEL long long __lanewise_amdgcn_s_memtime() { return read_clock(); }
LANEWISE_SIM_MODEL long long __lanewise_amdgcn_s_memrealtime() { return read_clock(); }

// These steer only the order and timing of instructions.
LANEWISE_SIM_MODEL void __lanewise_amdgcn_s_waitcnt(int /*counts*/) {}
LANEWISE_SIM_MODEL void __lanewise_amdgcn_sched_barrier(int /*mask*/) {}
LANEWISE_SIM_MODEL void __lanewise_amdgcn_s_setprio(short /*priority*/) {}

LANEWISE_SIM_MODEL unsigned __lanewise_amdgcn_wavefrontsize() { return static_cast<unsigned>(warpSize); }
LANEWISE_SIM_MODEL unsigned __lanewise_amdgcn_mbcnt_lo(unsigned mask, unsigned sum) {
  return __lanewise_model_mbcnt_lo(mask, sum);
}
LANEWISE_SIM_MODEL unsigned __lanewise_amdgcn_mbcnt_hi(unsigned mask, unsigned sum) {
  return __lanewise_model_mbcnt_hi(mask, sum);
}
LANEWISE_SIM_MODEL unsigned __lanewise_amdgcn_ballot_i32(bool vote) { return __lanewise_model_ballot_w32(vote); }
LANEWISE_SIM_MODEL std::uint64_t __lanewise_amdgcn_ballot_i64(bool vote) { return __lanewise_model_ballot_w64(vote); }
LANEWISE_SIM_MODEL int __lanewise_amdgcn_readlane_i32(int value, int lane) {
  return __lanewise_model_readlane(value, lane);
}
LANEWISE_SIM_MODEL int __lanewise_amdgcn_readfirstlane_i32(int value) { return __lanewise_model_readfirstlane(value); }
LANEWISE_SIM_MODEL int __lanewise_amdgcn_ds_swizzle(int value, unsigned pattern) {
  return __lanewise_model_ds_swizzle(value, pattern);
}
LANEWISE_SIM_MODEL int __lanewise_amdgcn_ds_bpermute(int address, int value) {
  return __lanewise_model_ds_bpermute(address, value);
}
LANEWISE_SIM_MODEL int __lanewise_amdgcn_ds_permute(int address, int value) {
  return __lanewise_model_ds_permute(address, value);
}
LANEWISE_SIM_MODEL int __lanewise_amdgcn_update_dpp_i32(int old, int value, unsigned control, unsigned row_mask,
                                                        unsigned bank_mask, bool zero_if_absent) {
  return __lanewise_model_update_dpp(old, value, control, row_mask, bank_mask, zero_if_absent);
}

LANEWISE_SIM_MODEL unsigned __lanewise_amdgcn_ubfe_i32(unsigned word, unsigned first, unsigned width) {
  return __lanewise_model_ubfe(word, first, width);
}
/// Past the eight bytes, a selector takes the sign of one of the odd ones, and then zeros or ones.
LANEWISE_SIM_MODEL unsigned __lanewise_amdgcn_perm(unsigned high, unsigned low, unsigned selectors) {
  const std::uint64_t bytes = std::uint64_t{high} << 32U | low;
  unsigned result = 0;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    const unsigned selector = selectors >> shift & 0xffU;
    const bool is_ones =
        selector > 12 || (selector >= 8 && selector < 12 && (bytes >> (16 * selector - 113) & 1U) != 0);
    result |= (selector < 8 ? static_cast<unsigned>(bytes >> 8 * selector & 0xffU) : is_ones ? 0xffU : 0U) << shift;
  }
  return result;
}
LANEWISE_SIM_MODEL int __lanewise_amdgcn_sudot4(bool is_a_signed, int a, bool is_b_signed, int b, int addend,
                                                bool clamps) {
  long sum = addend;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    sum += (is_a_signed ? static_cast<signed char>(a >> shift) : a >> shift & 0xff) *
           (is_b_signed ? static_cast<signed char>(b >> shift) : b >> shift & 0xff);
  }
  return static_cast<int>(clamps ? max(min(sum, long{INT_MAX}), long{INT_MIN}) : sum);
}
LANEWISE_SIM_MODEL int __lanewise_amdgcn_sdot4(int a, int b, int addend, bool clamps) {
  return __lanewise_amdgcn_sudot4(true, a, true, b, addend, clamps);
}
LANEWISE_SIM_MODEL float __lanewise_amdgcn_rcp_f32(float value) { return __lanewise_model_rcpf(value); }
LANEWISE_SIM_MODEL float __lanewise_amdgcn_sqrt_f32(float value) { return __lanewise_model_sqrtf(value); }
LANEWISE_SIM_MODEL float __lanewise_amdgcn_rsq_f32(float value) { return __lanewise_model_rsqf(value); }

#else

LANEWISE_SIM_COORDINATE_MODELS(__lanewise_nvvm_read_ptx_sreg_tid, thread)
LANEWISE_SIM_COORDINATE_MODELS(__lanewise_nvvm_read_ptx_sreg_ctaid, block)
LANEWISE_SIM_COORDINATE_MODELS(__lanewise_nvvm_read_ptx_sreg_ntid, block_size)
LANEWISE_SIM_COORDINATE_MODELS(__lanewise_nvvm_read_ptx_sreg_nctaid, grid_size)

LANEWISE_SIM_MODEL unsigned __lanewise_nvvm_read_ptx_sreg_laneid() { return coordinates.lane; }
LANEWISE_SIM_MODEL void __lanewise_nvvm_barrier0() { resume(wait_at_barrier(std::source_location::current())); }

#endif

}  // namespace lanewise::sim::detail

#undef LANEWISE_SIM_COORDINATE_MODELS

#endif

#ifndef LANEWISE_SIM_TARGET
// clang has this builtin only where it knows that a wave has 32 lanes.
#define __builtin_amdgcn_ballot_w32 __lanewise_model_ballot_w32
#endif
