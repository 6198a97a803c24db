#if !defined(FOR_ALL) || !defined(FOR_GPUS) || !defined(FOR_HOST) || defined(FOR_CXX) || defined(NOT_FOR_CUDA)
#error these are not the options for CUDA
#endif

// Only where lanes run independently, as on sm_90, is this an error.
__global__ void rotate_lanes(int* out) {
  __shared__ int items[BLOCK];
  items[threadIdx.x] = threadIdx.x;
  out[threadIdx.x] = items[(threadIdx.x + 1) % BLOCK];
}

void rotate(int* out) { rotate_lanes<<<1, BLOCK>>>(out); }
