// Right in C++17 and wrong in C++20. It includes each family of headers, and uses their templates.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cuComplex.h>
#include <cublasLt.h>
#include <cublas_v2.h>
#include <cuda.h>
#include <cuda_awbarrier_primitives.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <cuda_pipeline.h>
#include <immintrin.h>
#include <malloc.h>
#include <mma.h>
#include <sys/random.h>

#include <memory>

namespace groups = cooperative_groups;

struct results {
  results() = default;  // In C++20, this is no aggregate.
  long standard;
  int wide_sum, narrow_sum, count, differ, least;
  float half, fp8;
};

template <class Left, class Right>
__device__ int min(Left, Right) {
  return 7;
}

__global__ void use_templates(results* out) {
  const int concept = threadIdx.x;
  const groups::thread_block block = groups::this_thread_block();
  const int wide = groups::reduce(groups::tiled_partition<128>(block), concept, groups::plus<int>());
  const int requires = groups::reduce(groups::tiled_partition<32>(block), concept, groups::plus<int>());
  if (concept % 2 == 0) atomicAdd(&out->count, 1);
  __syncthreads();
  if (concept != 0) return;
  out->standard = __cplusplus;
  out->wide_sum = wide;
  out->narrow_sum = requires;
  const __half2 pair = __floats2half2_rn(1, 1.5F);
  out->differ = make_int2(1, 2) != make_int2(1, 3) && 1 != make_int2(1, 2) && pair != __lowhigh2highlow(pair);
  out->least = min(1, 2.0F);
  out->half = __hadd(pair.x, pair.y);
  out->fp8 = static_cast<float>(__nv_fp8_e4m3(3));
}

int main() {
  std::allocator<results>::pointer out = nullptr;
  if (cudaMallocManaged(&out, sizeof *out) != cudaSuccess) return 3;
  *out = {0, 0, 0, 0, 0, 0, 0, 0};
  use_templates<<<1, 128>>>(out);
  if (cudaDeviceSynchronize() != cudaSuccess) return 3;
  std::printf("%ld %ld %d %d %d %d %d %g %g\n", __cplusplus, out->standard, out->wide_sum, out->narrow_sum, out->count,
              out->differ, out->least, out->half, out->fp8);
  return cudaFree(out);
}
