#include <hip/hip_runtime.h>

#ifndef __gfx1151__
#error The first architecture should count.
#endif

__global__ void add_up(const int* in, int count, int* out, bool is_racy) {
  __shared__ int sums[BLOCK];
  const int t = threadIdx.x, i = blockIdx.x * BLOCK + t;
  sums[t] = i < count ? in[i] : 0;
  __syncthreads();
  for (int distance = BLOCK / 2; distance != 0; distance /= 2) {
    if (t < distance) sums[t] += sums[t + distance];
    if (!is_racy) __syncthreads();
  }
  if (t == 0) atomicAdd(out, sums[0]);
}

extern "C" int sum(int value, int count, bool is_racy) {
  int *items, total = -1;
  (void)hipMalloc(&items, (count + 1) * sizeof(int));
  (void)hipMemsetD32(items, value, count);
  (void)hipMemsetD32(items + count, 0, 1);
  add_up<<<(count + BLOCK - 1) / BLOCK, BLOCK>>>(items, count, items + count, is_racy);
  (void)hipMemcpy(&total, items + count, sizeof total, hipMemcpyDeviceToHost);
  return total;
}
