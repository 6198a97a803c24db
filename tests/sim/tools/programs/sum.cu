// CUDA as it is usually written, and then two things that the simulator lacks.

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_profiler_api.h>

namespace cg = cooperative_groups;

static_assert(sizeof(__ballot_sync(0xffffffff, 1)) == sizeof(unsigned));
static_assert(cuCreal(cuCmul(make_cuDoubleComplex(0, 2), make_cuDoubleComplex(0, 3))) == -6);

template <int Threads>
__global__ void sum(float* total, const __grid_constant__ half scale) {
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  const __nv_bfloat16 own = static_cast<float>(cg::this_grid().thread_rank());
  const float part = cg::reduce(warp, __bfloat162float(own) * __half2float(scale), cg::plus<float>());
  if (blockIdx.x == 0 && threadIdx.x == 0) *total = 0;
  cg::this_grid().sync();
  if (warp.thread_rank() == 0) atomicAdd(total, part);
}

__global__ void use_assembly() {
  unsigned processor;
  asm volatile("mov.u32 %0, %%pm0;" : "=r"(processor));
  printf("%u\n", processor);
}

__global__ void use_matrix_cores(float* out) {
  asm("wgmma.fence.sync.aligned;" : "=f"(*out));
}

int main() {
  if (cudaProfilerStart() != cudaSuccess) return 1;
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  float* total = nullptr;
  cudaMallocManaged(&total, sizeof(float));
  half scale = 1;
  void* arguments[] = {&total, &scale};
  cudaLaunchCooperativeKernel((void*)sum<32>, 2, 32, arguments);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  printf("%s: %g\n", device.name, *total);

  use_assembly<<<1, 1>>>();
  if (cudaDeviceSynchronize() != cudaErrorNotSupported) printf("assembly ran\n");
  use_matrix_cores<<<1, 1>>>(total);
  if (cudaDeviceSynchronize() != cudaErrorNotSupported) printf("matrix cores ran\n");
}
