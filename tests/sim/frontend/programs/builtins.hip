// AMD's builtins, in a wave of 64. It prints what lane 37 got.
#include <hip/hip_runtime.h>

constexpr int count = 16;
__managed__ long long results[64][count];
__device__ unsigned word = 7;
__device__ float sum = 0.5F;

__global__ void run() {
  const int t = threadIdx.x;
  long long* const out = results[t];
  out[0] = __builtin_amdgcn_mbcnt_hi(~0U, __builtin_amdgcn_mbcnt_lo(~0U, 0));
  out[1] = static_cast<long long>(__builtin_amdgcn_ballot_w64(t % 3 == 1));
  out[2] = __builtin_amdgcn_readlane(t * 2, 9);
  out[3] = t < 5 ? -1 : __builtin_amdgcn_readfirstlane(t);
  out[4] = __builtin_amdgcn_ds_bpermute(4 * (63 - t), t);
  out[5] = __builtin_amdgcn_ds_permute(4 * ((t + 1) % 64), t);
  out[6] = __builtin_amdgcn_ds_swizzle(t, 0x041f);
  out[7] = __builtin_amdgcn_update_dpp(-1, t, 0x111, 0xf, 0xf, false);
  out[8] = __builtin_amdgcn_ubfe(0xabcdU, 4, 8) + __builtin_amdgcn_alignbit(1U, 0U, 28);
  out[9] = static_cast<long long>(__builtin_amdgcn_rcpf(0.25F) + __builtin_amdgcn_sqrtf(9.0F) + __builtin_amdgcn_rsqf(0.25F));
  out[10] = __builtin_amdgcn_wavefrontsize() + __builtin_popcountll(__builtin_amdgcn_read_exec());
  __builtin_amdgcn_s_setprio(1);
  __builtin_amdgcn_sched_barrier(0);
  __builtin_amdgcn_wave_barrier();
  if (t != 37) return;
  out[11] = __hip_atomic_fetch_max(&word, 9U, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  unsigned expected = 1;
  out[12] = __hip_atomic_compare_exchange_strong(&word, &expected, 2U, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_SYSTEM);
  out[13] = expected;
  __hip_atomic_fetch_add(&sum, 2.5F, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_WORKGROUP);
  out[14] = static_cast<long long>(__hip_atomic_load(&sum, __ATOMIC_SEQ_CST, __HIP_MEMORY_SCOPE_AGENT));
  out[15] = __builtin_amdgcn_readfirstlane(t);
}

int main() {
  run<<<1, 64>>>();
  if (hipDeviceSynchronize() != hipSuccess) return 1;
  for (int i = 0; i < count; ++i) printf("%lld ", results[37][i]);
}
