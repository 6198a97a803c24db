// Kernels whose result or finding depends on the schedule. The first argument chooses one.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <string>
#include <vector>

int* filled(int count, int value) {
  const std::vector<int> host(count, value);
  int* device = nullptr;
  hipMalloc(&device, count * sizeof(int));
  hipMemcpy(device, host.data(), count * sizeof(int), hipMemcpyHostToDevice);
  return device;
}

__device__ int load(int* word) { return __hip_atomic_load(word, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT); }
__device__ void store(int* word, int value) { __hip_atomic_store(word, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT); }

// Correct. Its output is the order in which the waves ran.
__global__ void sign_in(int* next, int* names) {
  for (int round = 0; round < 2; ++round) {
    if (threadIdx.x % 64 == 0) names[atomicAdd(next, 1)] = blockIdx.x * 2 + threadIdx.x / 64;
    __syncthreads();
  }
}

// Two blocks take the same slot if one stops between its two steps.
__global__ void take_slot(int* next, int* slots) {
  const int mine = atomicAdd(next, 0);
  atomicMax(next, mine + 1);
  slots[mine] = blockIdx.x;
}

// No interleaving gives the old index after the flag. Only a stale load does.
__global__ void pass_index(int* index, int* flag, int* out) {
  if (blockIdx.x == 0) {
    store(index, 0);
    store(flag, 1);
  } else if (load(flag) == 1) {
    out[load(index)] = 1;
  }
}

// Hangs unless the blocks start in index order.
__global__ void chain(int* done) {
  if (blockIdx.x > 0)
    while (atomicAdd(&done[blockIdx.x - 1], 0) == 0) {}
  atomicExch(&done[blockIdx.x], 1);
}

__global__ void rotate(int* out) {
  __shared__ int items[128];
  items[threadIdx.x] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = items[(threadIdx.x + 64) % 128];
  items[threadIdx.x] = -1;
}

__global__ void find_any(int* found) { *found = 1; }

__device__ int load_tile(const int* tile) { return tile[0]; }

__global__ void use_tile(const int* tile, int* out) { *out = load_tile(tile); }

int main(int, char** argv) {
  const std::string scene = argv[1];
  if (scene == "order") {
    std::vector<int> names(48);
    int* device = filled(48, -1);
    sign_in<<<12, 128>>>(filled(1, 0), device);
    hipMemcpy(names.data(), device, 48 * sizeof(int), hipMemcpyDeviceToHost);
    for (const int name : names) std::printf("%d ", name);
  }
  if (scene == "slots") take_slot<<<3, 1>>>(filled(1, 0), filled(3, -1));
  if (scene == "stale") pass_index<<<2, 1>>>(filled(1, 1), filled(1, 0), filled(1, 0));
  if (scene == "chain") chain<<<24, 1>>>(filled(24, 0));
  if (scene == "several") {
    int* unwritten = nullptr;
    hipMalloc(&unwritten, sizeof(int));
    rotate<<<1, 128>>>(filled(128, 0));
    find_any<<<2, 1>>>(filled(1, 0));
    use_tile<<<1, 1>>>(unwritten, filled(1, 0));
  }
  hipDeviceSynchronize();
}
