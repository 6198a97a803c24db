#include "ops.h"
int* upload(const int* h, int n) {
  int* d;
  (void)cudaMalloc((void**)&d, n * 4);
  (void)cudaMemcpy(d, h, n * 4, cudaMemcpyHostToDevice);
  return d;
}
