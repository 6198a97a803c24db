// Goes wrong in the way that its first argument names.
#include <hip/hip_runtime.h>

#include <cassert>
#include <cstdio>
#include <iostream>
#include <string>

__global__ void race(int* out) { *out = blockIdx.x; }
__global__ void same_value(int* out) { *out = 1; }
__global__ void first_block(int* out) { atomicCAS(out, 0, blockIdx.x + 1); }
__global__ void divide(int* out) { out[threadIdx.x] = 100 / (static_cast<int>(threadIdx.x) - 3); }
__global__ void follow(int* pointer) { *pointer = 1; }
__global__ void insist(int) { assert(threadIdx.x != 3); }
__device__ int descend(int depth) { return depth < 0 ? 0 : descend(depth + 1) + 1; }
__global__ void recurse(int* out) { *out = descend(0); }
__global__ void overflow(int* out, int most) { *out = most + 1; }

__global__ void overrun(int* out, int index) {
  int items[4] = {};
  int* item = items + index;
  *out = *item;
}

__global__ void toil(int* out) {
  printf("started\n");
  // Each round changes memory, so this is not seen to be a hang.
  while (atomicAdd(out, 1) != -1) continue;
}

__global__ void past_end(int* out) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  out[index] = 1;
}

__global__ void smash(int count) {
  int items[4];
  for (int* item = items; item != items + count;) *item++ = 1;
}

// The simulator's own check cannot tell which array this is in.
__global__ void hidden_overrun(int* out, int index) {
  int first[4] = {}, second[4] = {};
  int* volatile item = (*out == 0 ? first : second) + index;
  *out = *item;
}

int main(int, char** argv) {
  const std::string how = argv[1];
  int* out = nullptr;
  if (how == "allocate") return hipMalloc(&out, size_t{1} << 50) == hipErrorOutOfMemory ? 7 : 0;
  (void)hipMallocManaged(&out, 64 * sizeof(int));
  *out = 0;
  if (how == "echo") std::cout << argv[2] << std::cin.rdbuf();
  if (how == "race") race<<<2, 1>>>(out);
  if (how == "same_value") same_value<<<2, 1>>>(out);
  if (how.starts_with("order")) first_block<<<how.ends_with("_of_3") ? 3 : 32, 1>>>(out);
  if (how == "divide") divide<<<1, 8>>>(out);
  if (how == "null") follow<<<1, 1>>>(nullptr);
  if (how == "assert") insist<<<1, 8>>>(0);
  if (how == "recurse") recurse<<<1, 1>>>(out);
  if (how == "overflow") overflow<<<1, 1>>>(out, 0x7fffffff);
  if (how == "overrun") overrun<<<1, 1>>>(out, 4);
  if (how == "hidden_overrun") hidden_overrun<<<1, 1>>>(out, 4);
  if (how == "host_overrun") return (new int[4]{})[*out + 4];
  if (how == "past_end") past_end<<<2, 40>>>(out);
  if (how == "smash") smash<<<1, 1>>>(8);
  if (how == "toil") setlinebuf(stdout), toil<<<1, 1>>>(out);
  (void)hipDeviceSynchronize();
  assert(how != "order_asserted" || *out == 1);
  if (how.starts_with("order")) std::printf("order\n%s\n", *out == 1 ? "first" : "other");
  return how.starts_with("order_matters") && *out != 1 ? 9 : 0;
}
