#include "scans.hpp"

#include <lanewise/backend.hpp>

#include <hip/hip_runtime.h>

#include <bit>

namespace bench {
namespace {

namespace backend = lanewise::detail::backend;
using lanewise::memory_order;
using lanewise::memory_scope;

constexpr unsigned wave = 64;
constexpr std::uint64_t all_lanes = ~std::uint64_t{0};

// A tile's state holds one of these above its sum.
constexpr std::uint64_t aggregate = std::uint64_t{1} << 32U;
constexpr std::uint64_t inclusive = std::uint64_t{2} << 32U;

template <class T>
__device__ T scan_block(T item) {
  __shared__ T sums[tile_items];
  const unsigned me = threadIdx.x;
  sums[me] = item;
  __syncthreads();
  for (unsigned distance = 1; distance < tile_items; distance *= 2) {
    const T below = me >= distance ? sums[me - distance] : T{0};
    __syncthreads();
    sums[me] = static_cast<T>(sums[me] + below);
    __syncthreads();
  }
  return sums[me];
}

template <class T>
__global__ void tiles_kernel(const T* input, T* output) {
  const unsigned at = blockIdx.x * tile_items + threadIdx.x;
  output[at] = scan_block(input[at]);
}

__device__ void publish(std::uint64_t* state, std::uint64_t value) {
  backend::wave_barrier<wave>(all_lanes);
  if (threadIdx.x == 0) backend::atomic_store<memory_order::release, memory_scope::device>(state, value);
}

/// The sum of all earlier tiles. Each lane of the first wave polls one predecessor.
__device__ unsigned look_back(const std::uint64_t* states, unsigned tile) {
  const unsigned lane = threadIdx.x;
  unsigned prefix = 0;
  for (unsigned end = tile;;) {
    const std::uint64_t state =
        lane < end ? backend::atomic_load<memory_order::acquire, memory_scope::device>(&states[end - 1 - lane])
                   : inclusive;
    const auto last = static_cast<unsigned>(std::countr_zero(backend::ballot<wave>(all_lanes, state >= inclusive)));
    if (backend::ballot<wave>(all_lanes, lane <= last && state == 0) != 0) {
      backend::sleep();
      continue;
    }
    unsigned sum = lane <= last ? static_cast<unsigned>(state) : 0;
    for (unsigned distance = 1; distance < wave; distance *= 2)
      sum += backend::shuffle<wave>(all_lanes, lanewise::detail::words<1>{{sum}}, lane ^ distance).at[0];
    prefix += sum;
    if (last < wave) return prefix;
    end -= wave;
  }
}

template <class T>
__global__ void look_back_kernel(const T* input, T* output, std::uint64_t* states) {
  __shared__ unsigned tile;
  __shared__ unsigned total;
  __shared__ unsigned prefix;
  if (threadIdx.x == 0)
    tile = static_cast<unsigned>(
        backend::atomic_add<memory_order::relaxed, memory_scope::device>(&states[gridDim.x], std::uint64_t{1}));
  __syncthreads();
  const unsigned at = tile * tile_items + threadIdx.x;
  const T sum = scan_block(input[at]);
  if (threadIdx.x == tile_items - 1) total = sum;
  __syncthreads();
  if (threadIdx.x < wave) {
    publish(&states[tile], aggregate | total);
    const unsigned before = look_back(states, tile);
    publish(&states[tile], inclusive | (before + total));
    if (threadIdx.x == 0) prefix = before;
  }
  __syncthreads();
  output[at] = static_cast<T>(prefix + sum);
}

}  // namespace

template <class T>
void scan_tiles(const T* input, T* output, unsigned tiles) {
  hipLaunchKernelGGL(tiles_kernel<T>, tiles, tile_items, 0, nullptr, input, output);
}

template <class T>
void scan_with_look_back(const T* input, T* output, std::uint64_t* states, unsigned tiles) {
  hipLaunchKernelGGL(look_back_kernel<T>, tiles, tile_items, 0, nullptr, input, output, states);
}

template void scan_tiles(const std::uint8_t*, std::uint8_t*, unsigned);
template void scan_tiles(const std::uint32_t*, std::uint32_t*, unsigned);
template void scan_with_look_back(const std::uint32_t*, std::uint32_t*, std::uint64_t*, unsigned);

}  // namespace bench
