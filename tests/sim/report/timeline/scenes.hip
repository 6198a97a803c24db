// The runs whose pages the browser tests open. The argument names one, and each has a launch of 1,000 blocks.
#include <hip/hip_runtime.h>

#include <lanewise/grid/look_back.hpp>
#include <lanewise/grid/tickets.hpp>

#include <cstdint>
#include <string_view>

constexpr unsigned blocks = 1000;
using states = lanewise::tile_states<std::uint64_t>;  // A tile's state has two words.

template <class T>
T* zeros(std::size_t count) {
  T* device = nullptr;
  (void)hipMalloc(&device, count * sizeof(T));
  (void)hipMemset(device, 0, count * sizeof(T));
  return device;
}

__global__ void warm_up() {}

// Block 700 has three races, and the sides of each wave fall in one step.
__global__ void race(int* out) {
  __shared__ int cells[3];
  for (int round = 0; round < 4; ++round) __syncthreads();
  if (blockIdx.x == 700 && threadIdx.x == 0) {
    cells[0] = 1;  // </script><b>stays text</b>
    cells[1] = 2;
    cells[2] = 3;
  }
  if (blockIdx.x == 700 && threadIdx.x == 32) {
    out[0] = cells[0];
    out[1] = cells[1];
    out[2] = cells[2];
  }
  __syncthreads();
}

__device__ void add_earlier_tiles(unsigned tile, states all) {
  const auto add = [](std::uint64_t a, std::uint64_t b) { return a + b; };
  if (threadIdx.x < 32) lanewise::look_back<lanewise::look_back_config{8}>(lanewise::this_warp(), all, tile, 1, add);
}

__global__ void scan(lanewise::tile_tickets tickets, states all) {
  __shared__ lanewise::ticket_scratch scratch;
  add_earlier_tiles(claim_tile(lanewise::this_block<64>(), tickets, scratch), all);
}

// These two hang unless blocks start in index order.
__global__ void scan_without_tickets(states all) { add_earlier_tiles(blockIdx.x, all); }

__global__ void chain(int* links, unsigned quitter) {
  const unsigned index = blockIdx.x + (gridDim.x * (blockIdx.y + (gridDim.y * blockIdx.z)));
  if (index == quitter) return;
  if (index > 0)
    while (atomicAdd(&links[2 * (index - 1)], 0) == 0) {}
  atomicExch(&links[2 * index], 1);
}

// This hangs unless all blocks are resident at once.
__global__ void grid_barrier(unsigned* arrived) {
  atomicAdd(arrived, 1U);
  while (atomicAdd(arrived, 0U) < gridDim.x) {}
}

int main(int, char** arguments) {
  const std::string_view scene = arguments[1];
  const states all(zeros<char>(states::bytes(blocks)), blocks);
  warm_up<<<1, 1>>>();
  if (scene == "race") race<<<blocks, 64>>>(zeros<int>(3));
  if (scene == "scan") scan<<<blocks, 64>>>({zeros<unsigned>(1), blocks}, all);
  if (scene == "scan_without_tickets") scan_without_tickets<<<blocks, 32>>>(all);
  if (scene == "chain") chain<<<blocks, 1>>>(zeros<int>(2 * blocks), blocks);
  if (scene == "chain_in_a_box") chain<<<dim3(20, 10, 5), dim3(1, 2)>>>(zeros<int>(2 * blocks), blocks);
  if (scene == "broken_chain") chain<<<blocks, 1>>>(zeros<int>(2 * blocks), 500);
  if (scene == "grid_barrier") grid_barrier<<<blocks, 1>>>(zeros<unsigned>(1));
  return hipDeviceSynchronize() != hipSuccess;
}
