// Transposes a matrix through shared memory. It lacks a barrier, which docs/tutorial-checking.md finds.
#include <hip/hip_runtime.h>

#include <cstdio>

constexpr int side = 32;

__global__ void transpose(const int* in, int* out) {
  __shared__ int tile[16][16];
  const int x = threadIdx.x, y = threadIdx.y;
  const int left = blockIdx.x * 16, top = blockIdx.y * 16;
  tile[y][x] = in[(top + y) * side + left + x];
  out[(left + y) * side + top + x] = tile[x][y];
}

int main() {
  int* in = nullptr;
  int* out = nullptr;
  if (hipMallocManaged(&in, side * side * sizeof(int)) != hipSuccess) return 2;
  if (hipMallocManaged(&out, side * side * sizeof(int)) != hipSuccess) return 2;
  for (int i = 0; i < side * side; ++i) in[i] = i;

  transpose<<<dim3(2, 2), dim3(16, 16)>>>(in, out);
  if (hipDeviceSynchronize() != hipSuccess) return 2;

  int wrong = 0;
  for (int i = 0; i < side * side; ++i) wrong += out[i] != i % side * side + i / side;
  std::printf("%d items are wrong\n", wrong);
  return wrong == 0 ? 0 : 1;
}
