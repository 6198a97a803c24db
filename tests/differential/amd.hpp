// The parts of CUDA that the generated kernels use, for an AMD GPU. A warp is 32 lanes: on CDNA, half a wave.

#include <hip/hip_runtime.h>

#include <cstdint>
#include <type_traits>

#define cudaDeviceProp hipDeviceProp_t
#define cudaError_t hipError_t
#define cudaFree hipFree
#define cudaGetDeviceProperties hipGetDeviceProperties
#define cudaGetErrorString hipGetErrorString
#define cudaGetLastError hipGetLastError
#define cudaMalloc hipMalloc
#define cudaMemcpy hipMemcpy
#define cudaMemcpyDeviceToHost hipMemcpyDeviceToHost
#define cudaMemcpyHostToDevice hipMemcpyHostToDevice
#define cudaSuccess hipSuccess

namespace amd {

template <class T>
using bits_of = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;

__device__ inline unsigned lane() { return __lane_id() % 32; }

template <class T>
__device__ T read_lane(T value, unsigned source) {
  const int address = static_cast<int>(4 * (__lane_id() - lane() + source));
  const auto move = [&](std::uint64_t word) -> std::uint64_t {
    return static_cast<unsigned>(__builtin_amdgcn_ds_bpermute(address, static_cast<int>(word)));
  };
  const std::uint64_t bits = __builtin_bit_cast(bits_of<T>, value);
  return __builtin_bit_cast(T, static_cast<bits_of<T>>(move(bits) | (sizeof(T) == 8 ? move(bits >> 32) << 32 : 0)));
}

/// Folds the values of the lanes in `mask`, each with its lane's number.
template <class T, class Result, class Fold>
__device__ Result fold_lanes(unsigned mask, T value, Result result, Fold fold) {
#pragma nounroll
  for (unsigned source = 0; source < 32; ++source) {
    const T other = read_lane(value, source);
    if ((mask >> source & 1) != 0) result = fold(result, other, source);
  }
  return result;
}

}  // namespace amd

__device__ inline unsigned __ballot_sync(unsigned mask, int vote) {
  return static_cast<unsigned>(__ballot(vote) >> (__lane_id() - amd::lane())) & mask;
}
__device__ inline int __any_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote) != 0; }
__device__ inline int __all_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote == 0) == 0; }

__device__ inline void __syncwarp(unsigned /*mask*/ = 0) {
  __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "wavefront");
  __builtin_amdgcn_wave_barrier();
}

template <class T>
__device__ T __shfl_sync(unsigned /*mask*/, T value, int source, unsigned width = 32) {
  return amd::read_lane(value, (amd::lane() & ~(width - 1)) | (source & (width - 1)));
}
template <class T>
__device__ T __shfl_up_sync(unsigned /*mask*/, T value, unsigned distance, unsigned width = 32) {
  return amd::read_lane(value, amd::lane() - (amd::lane() % width >= distance % 32 ? distance % 32 : 0));
}
template <class T>
__device__ T __shfl_down_sync(unsigned /*mask*/, T value, unsigned distance, unsigned width = 32) {
  return amd::read_lane(value, amd::lane() + (amd::lane() % width + distance % 32 < width ? distance % 32 : 0));
}
template <class T>
__device__ T __shfl_xor_sync(unsigned /*mask*/, T value, int bits, unsigned width = 32) {
  const unsigned source = amd::lane() ^ (bits & 31);
  return amd::read_lane(value, source <= (amd::lane() | (width - 1)) ? source : amd::lane());
}

template <class T>
__device__ unsigned __match_any_sync(unsigned mask, T value) {
  const auto own = __builtin_bit_cast(amd::bits_of<T>, value);
  return amd::fold_lanes(mask & __ballot_sync(mask, 1), own, 0U, [&](unsigned same, auto other, unsigned source) {
    return other == own ? same | 1U << source : same;
  });
}
template <class T>
__device__ unsigned __match_all_sync(unsigned mask, T value, int* same) {
  *same = __match_any_sync(mask, value) == __ballot_sync(mask, 1);
  return *same != 0 ? mask : 0;
}

#define AMD_REDUCE(name, start, combined)                                                           \
  template <class T>                                                                                \
  __device__ T __reduce_##name##_sync(unsigned mask, T value) {                                     \
    return amd::fold_lanes(__ballot_sync(mask, 1), value, static_cast<T>(start),                    \
                           [](T a, T b, unsigned /*source*/) { return static_cast<T>(combined); }); \
  }
AMD_REDUCE(add, 0, static_cast<unsigned>(a) + b)
AMD_REDUCE(min, value, a < b ? a : b)
AMD_REDUCE(max, value, a < b ? b : a)
AMD_REDUCE(and, value, a& b)
AMD_REDUCE(or, value, a | b)
AMD_REDUCE(xor, 0, a ^ b)

// HIP 5 lacks several of CUDA's atomics, so all get new names.
#define AMD_ATOMIC(name, scope, ...)                                                                 \
  template <class T, class... More>                                                                  \
  __device__ T amd_##name(T* cell, std::type_identity_t<T> operand, [[maybe_unused]] More... more) { \
    constexpr int Scope = scope;                                                                     \
    __VA_ARGS__;                                                                                     \
  }
#define AMD_ATOMICS(name, ...)                                                \
  AMD_ATOMIC(atomic##name, __HIP_MEMORY_SCOPE_AGENT, __VA_ARGS__)             \
  AMD_ATOMIC(atomic##name##_block, __HIP_MEMORY_SCOPE_WORKGROUP, __VA_ARGS__) \
  AMD_ATOMIC(atomic##name##_system, __HIP_MEMORY_SCOPE_SYSTEM, __VA_ARGS__)
#define AMD_BUILTIN(builtin) return __hip_atomic_##builtin(cell, operand, __ATOMIC_RELAXED, Scope)

AMD_ATOMICS(Add, AMD_BUILTIN(fetch_add))
AMD_ATOMICS(Sub, AMD_BUILTIN(fetch_sub))
AMD_ATOMICS(Min, AMD_BUILTIN(fetch_min))
AMD_ATOMICS(Max, AMD_BUILTIN(fetch_max))
AMD_ATOMICS(And, AMD_BUILTIN(fetch_and))
AMD_ATOMICS(Or, AMD_BUILTIN(fetch_or))
AMD_ATOMICS(Xor, AMD_BUILTIN(fetch_xor))
AMD_ATOMICS(Exch, AMD_BUILTIN(exchange))
AMD_ATOMICS(Inc, return __builtin_amdgcn_atomic_inc32(cell, operand, __ATOMIC_RELAXED, ""))
AMD_ATOMICS(Dec, return __builtin_amdgcn_atomic_dec32(cell, operand, __ATOMIC_RELAXED, ""))
AMD_ATOMICS(CAS,
            __hip_atomic_compare_exchange_strong(cell, &operand, T(more...), __ATOMIC_RELAXED, __ATOMIC_RELAXED, Scope);
            return operand)
