// Built with AddressSanitizer, which must report line 1000 and nothing before it.

#include <lanewise/sim.hpp>

#include <hip/hip_runtime.h>

namespace {

__global__ void fill(int* out, unsigned count) {
  int items[8] = {};
  __syncthreads();
#line 1000
  for (unsigned index = 0; index < count; ++index) items[index] = __shfl_xor(1, 1);
  if (count == 0 && threadIdx.x == 0) __syncthreads();
  __syncthreads();
  atomicAdd(out, items[threadIdx.x % 8]);
}

}  // namespace

int main() {
  const lanewise::sim::scope run({.schedule = lanewise::sim::schedule::random});
  int* out = nullptr;
  hipMallocManaged(&out, sizeof(int));
  *out = 0;
  // A failed launch leaves frames on the lanes' stacks, which must not be held against the next.
  hipLaunchKernelGGL(fill, 4, 128, 0, nullptr, out, 0);
  if (hipDeviceSynchronize() != hipErrorLaunchFailure) return 1;
  hipLaunchKernelGGL(fill, 4, 128, 0, nullptr, out, 8);
  if (hipDeviceSynchronize() != hipSuccess || *out != 4 * 128) return 1;
  static_cast<void>(std::fputs("the correct launch has passed\n", stderr));
  hipLaunchKernelGGL(fill, 4, 128, 0, nullptr, out, 9);
}
