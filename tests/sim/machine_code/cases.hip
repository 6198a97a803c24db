// Small programs, chosen by the first argument. machine_code_test says what each must print or report.

#include <lanewise/device/scan.hpp>

#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#include <cassert>
#include <cstdio>
#include <string_view>

__device__ int table[4] = {1, 2, 3, 4};
__device__ int* pointer_to_table = table;
__constant__ int factor;
__managed__ int managed = 5;

__global__ void use_variables() { managed += pointer_to_table[3] *= factor; }

__global__ void print(int number) {
  const char word[]{'o', static_cast<char>('k' + threadIdx.x), 0};
  printf("%d %5.2f %s %*lx %%\n", -number, number / 4.0, word, 3, 255UL);
}

__global__ void place(int* out) {
  extern __shared__ int cells[];
  cells[threadIdx.x] = blockIdx.z * 100000 + blockIdx.y * 10000 + blockIdx.x * 1000 + gridDim.y;
  if (__syncthreads_count(threadIdx.y == 2) == 10 && threadIdx.x == 4 && threadIdx.y == 6 && threadIdx.z == 1)
    atomicMax(out, cells[0] + threadIdx.y * 100 + blockDim.z * 10);
}

/// 70 threads count round and round, in global memory and in LDS.
__global__ void count_round(unsigned* cells) {
  __shared__ unsigned shared;
  __shared__ float sum;
  shared = sum = 0;
  __syncthreads();
  atomicInc(cells, 7);
  atomicDec(&shared, 8);
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
  atomicAddNoRet(&sum, 0.5);
  __syncthreads();
  cells[1] = shared;
  cells[128] = sum;
}

__global__ void print_dots(int one) {
  const unsigned all = -one;
  printf("%d %d %d ", amd_mixed_dot(short2(-3 * one, 400), short2(5, 200), 1, false),
         amd_mixed_dot(char4(-one, 2, 3, -128), char4(5, 6, 7, 100), 1, false), amd_mixed_dot(0x8f * one, 0x72, 1, false));
  printf("%u %u %u ", amd_mixed_dot(ushort2(all, all), ushort2(all, all), 0U, true),
         amd_mixed_dot(uchar4(all, 2, 3, 4), uchar4(all, 6, 7, 8), 1U, true), amd_mixed_dot(all, all, all, false));
  const __half2 pair(__half(1.5F * one), __half(-2.F));
  printf("%d %g\n", amd_mixed_dot(-one, 1, INT_MIN, true), amd_mixed_dot(pair, pair, 1.F, false));
}

__global__ void read_hardware(int* cells) {
  const long long before = clock64();
  atomicOr(cells, 1 << __smid());
  cooperative_groups::this_grid().sync();  // All blocks are resident at once.
  atomicAdd(cells + 1, clock64() > before);
}

/// In each round, every thread adds a value of another block to its own. After the first, the old value is in its cache.
__global__ void sync_grid(int* cells, int rounds) {
  const cooperative_groups::grid_group grid = cooperative_groups::this_grid();
  const unsigned own = grid.thread_rank();
  int* const values = cells + 256;
  values[own] = own;
  for (int round = 0; round < rounds; ++round) {
    grid.sync();
    const int other = values[(own + 70) % grid.size()];
    grid.sync();
    values[own] += other;
  }
  if (own != 5) return;
  cells[0] = values[own];
  cells[1] = grid.is_valid();
}

__global__ void store_at(int* out, int index) { out[index] = 1; }
__global__ void fail_assertion(int zero) { assert(zero == 1); }
__global__ void run_unknown() { asm volatile("v_cubeid_f32 v1, v1, v1, v1" ::: "v1"); }

__global__ void store_in_lds(int* out, int index) {
  __shared__ int cells[4];
  static_cast<volatile int*>(cells)[index] = 1;
  *out = cells[threadIdx.x];
}

/// The compiler makes such a load of the last three bytes of an array.
__global__ void load_across_end(int* out) {
  asm volatile("ds_read_b32 %0, %1\ns_waitcnt lgkmcnt(0)" : "=v"(*out) : "v"(13));
}

__global__ void read_unwritten(int* out) {
  extern __shared__ int cells[];
  asm volatile("v_mov_b32 %0, v9" : "=v"(out[0])::"v9");
  out[1] = cells[threadIdx.x];
}

__global__ void skip_wait(int* out) {
  int value;
  asm volatile("global_load_dword %0, %1, off" : "=v"(value) : "v"(out));
  out[1] = value;
}

/// Each thread touches a word of LDS, and after the barrier one that the other waves touched.
__global__ void skip_wait_before_barrier(int* out, bool first_writes, bool second_writes) {
  extern __shared__ int cells[];
  // The arguments arrive now, since a later wait for them would be one for LDS too.
  int* place = out + threadIdx.x;
  int writes = second_writes;
  asm volatile("" : "+v"(place), "+v"(writes));
  if (first_writes) {
    asm volatile("ds_write_b32 %0, %0" : : "v"(threadIdx.x * 4) : "memory");
  } else {
    asm volatile("ds_read_b32 v20, %0" : : "v"(threadIdx.x * 4) : "v20", "memory");
  }
#ifdef __GFX12__
  asm volatile("s_barrier_signal -1\ns_barrier_wait -1" ::: "memory");
#else
  asm volatile("s_barrier" ::: "memory");
#endif
  if (writes != 0) {
    cells[127 - threadIdx.x] = 1;
  } else {
    *place = cells[127 - threadIdx.x];
  }
}

/// Block 0 has the data in its caches before block 1 changes it.
template <int Scope, bool Acquires>
__global__ void pass_message(int* cells) {
  int* const flag = cells + 64;
  if (blockIdx.x == 1) {
    cells[1] = 42;
    __hip_atomic_store(flag, 1, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_AGENT);
    return;
  }
  const int zero = __hip_atomic_load(cells + threadIdx.x, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WAVEFRONT);
  while (__hip_atomic_load(flag + zero, __ATOMIC_RELAXED, Scope) == 0) {
  }
  if (Acquires) __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent");
  cells[128] = __hip_atomic_load(cells + 1 + zero, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WAVEFRONT);
}

/// Two dependent loads and a store, of 64 and 4 bytes a lane apart, and LDS words that all lie in one bank.
__global__ void chase(int* cells) {
  extern __shared__ int words[];
  words[threadIdx.x * 32] = cells[cells[threadIdx.x * 16] + threadIdx.x];
  __builtin_amdgcn_wave_barrier();
  cells[threadIdx.x] = words[0];
}

/// Prints whether a scan of many tiles is right.
void scan() {
  constexpr unsigned size = 60'000;
  unsigned* items = nullptr;
  assert(hipMallocManaged(&items, size * sizeof(unsigned)) == hipSuccess);
  for (unsigned index = 0; index < size; ++index) items[index] = index;
  assert(lanewise::inclusive_scan(items, items, size) == hipSuccess);
  if (hipDeviceSynchronize() != hipSuccess) return;
  unsigned index = 0;
  for (unsigned sum = 0; index < size && items[index] == (sum += index);) ++index;
  std::puts(index == size ? "right" : "wrong");
}

int main(int /*argc*/, char** argv) {
  const std::string_view name = argv[1];
  int* cells = nullptr;
  assert(hipMallocManaged(&cells, 4096) == hipSuccess && hipMemset(cells, 0, 4096) == hipSuccess);
  int rounds = 2;
  void* arguments[]{&cells, &rounds};
  if (name == "scan") scan();
  if (name == "variables") {
    const int ten = 10;
    assert(hipMemcpyToSymbol(factor, &ten, sizeof ten) == hipSuccess);
    assert(hipMemcpyToSymbol(factor, &ten, sizeof ten, 1) == hipErrorInvalidValue);
    use_variables<<<1, 1>>>();
    assert(hipMemcpyFromSymbol(cells, table, sizeof(int), 3 * sizeof(int)) == hipSuccess);
    cells[1] = managed;
  }
  if (name == "reset") {
    const int ten = 10;
    for (const bool sets_factor : {true, true, false}) {
      if (sets_factor) assert(hipMemcpyToSymbol(factor, &ten, sizeof ten) == hipSuccess);
      use_variables<<<1, 1>>>();
      assert(hipDeviceReset() == hipSuccess);
      printf("%d\n", managed);
    }
    return 0;
  }
  if (name == "second-device") {
    assert(hipDeviceSynchronize() == hipSuccess && hipSetDevice(1) == hipSuccess);
    cells[0] = hipMemcpyToSymbol(factor, cells, sizeof(int));
    use_variables<<<1, 1>>>();
    cells[1] = hipGetLastError();
  }
  if (name == "device") {
    hipDeviceProp_t properties;
    assert(hipGetDeviceProperties(&properties, 0) == hipSuccess);
    assert(hipDeviceGetAttribute(cells + 1, hipDeviceAttributeWarpSize, 0) == hipSuccess);
    cells[0] = properties.maxThreadsDim[1];
  }
  if (name == "print") print<<<1, 2>>>(6);
  if (name == "place") place<<<dim3(2, 3, 4), dim3(5, 7, 2), 20>>>(cells);
  if (name == "atomics") count_round<<<1, 70>>>(reinterpret_cast<unsigned*>(cells));
  if (name == "dots") print_dots<<<1, 1>>>(1);
  if (name == "hardware") assert(hipLaunchCooperativeKernel(read_hardware, 3, 1, arguments, 0, nullptr) == hipSuccess);
  if (name == "grid-sync") assert(hipLaunchCooperativeKernel(sync_grid, 3, 70, arguments, 0, nullptr) == hipSuccess);
  if (name == "plain-grid") sync_grid<<<3, 70>>>(cells, 0);
  if (name == "plain-grid-sync") sync_grid<<<3, 70>>>(cells, 1);
  if (name == "overrun") store_at<<<1, 1>>>(cells, 1024);
  if (name == "null") store_at<<<1, 1>>>(nullptr, 0);
  if (int own = 0; name == "host") store_at<<<1, 1>>>(&own, 0);
  if (int* freed = nullptr; name == "freed") {
    assert(hipMalloc(&freed, 4) == hipSuccess && hipFree(freed) == hipSuccess);
    store_at<<<1, 1>>>(freed, 0);
  }
  if (name == "lds-overrun") store_in_lds<<<1, 1>>>(cells, 4);
  if (name == "widened") load_across_end<<<1, 1, 16>>>(cells + 2);
  if (name == "too-much-lds") store_in_lds<<<1, 1, 65536>>>(cells, 0);
  if (name == "assertion") fail_assertion<<<1, 1>>>(0);
  if (name == "unknown") run_unknown<<<1, 1>>>();
  if (name == "unwritten") read_unwritten<<<1, 1, 4>>>(cells);
  if (name == "no-wait") skip_wait<<<1, 1>>>(cells);
  if (name.find("-barrier-") != name.npos)
    skip_wait_before_barrier<<<1, 128, 512>>>(cells, name.starts_with("write"), name.ends_with("write"));
  if (name == "acquire") pass_message<__HIP_MEMORY_SCOPE_AGENT, true><<<2, 1>>>(cells);
  if (name == "no-acquire") pass_message<__HIP_MEMORY_SCOPE_AGENT, false><<<2, 1>>>(cells);
  if (name == "narrow-scope") pass_message<__HIP_MEMORY_SCOPE_WAVEFRONT, true><<<2, 1>>>(cells);
  if (name == "no-signal") pass_message<__HIP_MEMORY_SCOPE_AGENT, true><<<1, 1>>>(cells);
  if (name == "chase") chase<<<1, 32, 4096>>>(cells);
  if (hipDeviceSynchronize() == hipSuccess && name != "scan") std::printf("%d %d %d\n", cells[0], cells[1], cells[128]);
}
