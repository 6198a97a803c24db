#include <cublas_v2.h>

int seven();

__managed__ float result;

__global__ void note_gpu(float* out) {
#ifdef __CUDA_ARCH__
  *out = __CUDA_ARCH__;
#endif
}

extern "C" int scaled_gpu(bool waits) {
  float* item;
  cudaMalloc(&item, sizeof(float));
  note_gpu<<<1, 1>>>(item);
  cublasHandle_t handle;
  cublasCreate(&handle);
  const float factor = FACTOR * seven();
  cublasSscal(handle, 1, &factor, item, 1);
  cublasScopy(handle, 1, item, 1, &result, 1);
  if (waits) cudaDeviceSynchronize();
  return result;
}
