#include <cuda_runtime.h>

int* allocate(int count);
void rotate(int* out);

int main() {
  rotate(allocate(32));
  return cudaDeviceSynchronize();
}
