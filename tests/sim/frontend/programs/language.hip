// What only the compiler's own two passes can build. Each scene prints what it computed.
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_ext.h>
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#include <string>

__host__ int side() { return 1; }
__device__ int side() { return 2; }

__device__ int from_other_file(int value);
__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__device__ int endless(int n) { return endless(n + 1) + endless(n + 2); }
__device__ int twice(int value) { return 2 * value; }
__device__ int (*chosen)(int) = twice;
__managed__ int results[64];
__constant__ int bias = 5;
__device__ int lent = 19;

struct alignas(32) large {
  char tag;
  double values[5];
};

__global__ void calls(char small, large big, short last) {
  results[0] = side();
  results[1] = from_other_file(3);
  results[2] = fibonacci(10);
  results[3] = chosen(bias);
  results[4] = small + big.tag + static_cast<int>(big.values[4]) + last;
  results[5] = static_cast<int>(__half2float(__float2half(1.5F) * __float2half(4.0F)) + sqrtf(16.0F));
}

// Lanes that skip the rest of a round wait for the others before the next.
__global__ void rounds() {
  int round = 0, seen = 0;
#pragma unroll
  while (round < 3) {
    seen += __popcll(__ballot(1));
    ++round;
    if (threadIdx.x % 2 == 0) continue;
    seen += __popcll(__ballot(1));
  }
  results[threadIdx.x] = seen;
}

__global__ void groups() {
  extern __shared__ int items[];
  items[threadIdx.x] = threadIdx.x;
  cooperative_groups::this_thread_block().sync();
  results[threadIdx.x] = items[7 - threadIdx.x];
  if (threadIdx.x == 0) printf("%s %d %.1f\n", "from the device:", items[3], 2.5);
}

__global__ void assembly() {
#ifdef __HIP__
  asm volatile("v_mov_b32 %0, 1" : "=v"(results[0]));
#else
  asm volatile("mov.u32 %0, %%pm0;" : "=r"(results[0]));
#endif
}

__global__ void recurse() { results[0] = endless(0); }

void show(int count) {
  const hipError_t error = hipDeviceSynchronize();
  for (int i = 0; i < count; ++i) printf("%d ", results[i]);
  printf("%s\n", hipGetErrorName(error));
}

int main(int argc, char** argv) {
  const std::string scene = argc > 1 ? argv[1] : "";
  if (scene == "assembly") assembly<<<1, 1>>>();
  if (scene == "recurse") recurse<<<1, 1>>>();
  if (!scene.empty()) return show(0), 0;

  calls<<<1, 1>>>(side(), large{2, {0, 0, 0, 0, 30}}, 400);
  show(6);
  const void* const held = reinterpret_cast<const void*>(rounds);
  static_cast<void>(hipLaunchKernel(held, 1, 8, nullptr, 0, nullptr));
  show(2);
  hipExtLaunchKernelGGL(groups, 1, 8, 8 * sizeof(int), nullptr, nullptr, nullptr, 0);
  show(2);
  printf("%s\n", hipGetErrorName(hipLaunchKernel(&scene, 1, 1, nullptr, 0, nullptr)));
}
