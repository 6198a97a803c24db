#include <cstdio>

__global__ void print() {
#ifdef __CUDA_ARCH__
  printf("%d %d %d %d\n", __CUDA_ARCH__, FIRST, SECOND);
#endif
}

int main() {
  print<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
