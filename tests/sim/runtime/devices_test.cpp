// Several devices, pools, the opt-in to more shared memory, and kernels that wait for the host.

#include <lanewise/sim/pool.hpp>

#include "sim/support/kernels.hpp"

namespace lanewise::sim::testing {
namespace {

__global__ void add_one(int* item) { ++*item; }

/// Leaves device 0 current.
int* allocate_on(int device) {
  int* item = nullptr;
  EXPECT_EQ(hipSetDevice(device), hipSuccess);
  EXPECT_EQ(hipMalloc(&item, sizeof(int)), hipSuccess);
  EXPECT_EQ(hipMemset(item, 0, sizeof(int)), hipSuccess);
  EXPECT_EQ(hipDeviceSynchronize(), hipSuccess);
  EXPECT_EQ(hipSetDevice(0), hipSuccess);
  return item;
}

int value_at(const int* item) {
  int value = -1;
  EXPECT_EQ(hipMemcpy(&value, item, sizeof value, hipMemcpyDeviceToHost), hipSuccess);
  return value;
}

TEST(devices, have_their_own_memory) {
  const scope run({.device_memory = 4096, .devices = 2});
  int count = 0;
  EXPECT_EQ(hipGetDeviceCount(&count), hipSuccess);
  EXPECT_EQ(count, 2);
  EXPECT_EQ(hipSetDevice(2), hipErrorInvalidDevice);
  int* const far = allocate_on(1);
  hipPointerAttribute_t attributes{};
  EXPECT_EQ(hipPointerGetAttributes(&attributes, far), hipSuccess);
  EXPECT_EQ(attributes.device, 1);
  void* all = nullptr;
  EXPECT_EQ(hipMalloc(&all, 4096), hipSuccess);
  EXPECT_EQ(hipDeviceReset(), hipSuccess);
  EXPECT_EQ(value_at(far), 0);
  std::array<char, 16> bus{};
  EXPECT_EQ(hipDeviceGetPCIBusId(bus.data(), bus.size(), 1), hipSuccess);
  EXPECT_STREQ(bus.data(), "0000:01:00.0");
  EXPECT_EQ(hipFree(far), hipSuccess);
  EXPECT_EQ(kinds(run), "");
  EXPECT_THROW(scope({.devices = 0}), std::invalid_argument);
  EXPECT_EQ(parse_options("--devices 3").devices, 3);
}

TEST(devices, reach_each_others_memory_only_as_peers) {
  const scope run({.devices = 2});
  int* const far = allocate_on(1);
  int supported = 0;
  EXPECT_EQ(hipDeviceGetP2PAttribute(&supported, hipDevP2PAttrAccessSupported, 0, 1), hipSuccess);
  EXPECT_EQ(supported, 1);
  EXPECT_EQ(hipDeviceEnablePeerAccess(1, 0), hipSuccess);
  EXPECT_EQ(hipDeviceEnablePeerAccess(1, 0), hipErrorPeerAccessAlreadyEnabled);
  hipLaunchKernelGGL(add_one, 1, 1, 0, nullptr, far);
  EXPECT_EQ(value_at(far), 1);
  EXPECT_EQ(kinds(run), "");
  EXPECT_EQ(hipDeviceDisablePeerAccess(1), hipSuccess);
  EXPECT_EQ(hipDeviceDisablePeerAccess(1), hipErrorPeerAccessNotEnabled);
  hipLaunchKernelGGL(add_one, 1, 1, 0, nullptr, far);
  EXPECT_EQ(hipDeviceSynchronize(), hipErrorIllegalAddress);
  ASSERT_EQ(kinds(run), "device-pointer");
  EXPECT_TRUE(has_text(run.findings()[0].cause, "runs on device 0, and the memory is device 1's"));
  EXPECT_EQ(hipFree(far), hipSuccess);
}

TEST(devices, wait_for_each_other_only_in_a_synchronous_peer_copy) {
  for (const bool is_synchronous : {true, false}) {
    const scope run({.devices = 2});
    int* const near = allocate_on(0);
    int* const far = allocate_on(1);
    EXPECT_EQ(hipSetDevice(1), hipSuccess);
    hipLaunchKernelGGL(add_one, 1, 1, 0, nullptr, far);
    EXPECT_EQ(hipSetDevice(0), hipSuccess);
    EXPECT_EQ(hipDeviceSynchronize(), hipSuccess);
    EXPECT_EQ(is_synchronous ? hipMemcpyPeer(near, 0, far, 1, 4) : hipMemcpyPeerAsync(near, 0, far, 1, 4), hipSuccess);
    EXPECT_EQ(value_at(near), 1);
    EXPECT_EQ(kinds(run), is_synchronous ? "" : "stream-race");
    EXPECT_EQ(hipMemcpyPeer(near, 0, far, 2, 4), hipErrorInvalidDevice);
    EXPECT_EQ(std::pair(hipFree(near), hipFree(far)), std::pair(hipSuccess, hipSuccess));
  }
}

TEST(devices, keep_their_streams_in_cuda) {
  const scope run({.target = target::sm_90, .devices = 2});
  const buffer<int> item(1);
  hipStream_t stream = nullptr;
  hipEvent_t event = nullptr;
  EXPECT_EQ(hipSetDevice(1), hipSuccess);
  EXPECT_EQ(hipStreamCreate(&stream), hipSuccess);
  EXPECT_EQ(hipSetDevice(0), hipSuccess);
  EXPECT_EQ(hipGetStreamDeviceId(stream), 1);
  hipLaunchKernelGGL(add_one, 1, 1, 0, stream, item);
  EXPECT_EQ(hipGetLastError(), hipErrorInvalidHandle);
  EXPECT_EQ(hipEventCreate(&event), hipSuccess);
  EXPECT_EQ(hipEventRecord(event, stream), hipErrorInvalidHandle);
  const hipStreamAttrValue hint{};
  EXPECT_EQ(hipStreamSetAttribute(stream, hipStreamAttributeAccessPolicyWindow, &hint), hipSuccess);
}

__device__ int own_count;
__managed__ int common_count;

__global__ void count(bool in_common) {
  ++common_count;  // That this is allowed must say nothing of its neighbours.
  if (!in_common) ++own_count;
}

void expect_refusal_of_variables(bool checks) {
  const scope run({.checks = checks, .devices = 2});
  const int zero = 0;
  for (const int device : {0, 1}) {
    EXPECT_EQ(hipSetDevice(device), hipSuccess);
    EXPECT_EQ(hipMemcpyToSymbol(common_count, &zero, sizeof zero), hipSuccess);
    hipLaunchKernelGGL(count, 1, 1, 0, nullptr, true);
    EXPECT_EQ(hipMemcpyToSymbol(own_count, &zero, sizeof zero), device == 0 ? hipSuccess : hipErrorNotSupported);
    EXPECT_EQ(kinds(run), "");
    hipLaunchKernelGGL(count, 1, 1, 0, nullptr, false);
    EXPECT_EQ(hipDeviceSynchronize(), device == 0 ? hipSuccess : hipErrorIllegalAddress);
  }
  ASSERT_EQ(kinds(run), "bad-launch");
  EXPECT_EQ(run.findings()[0].message, "own_count");
  EXPECT_TRUE(has_text(run.findings()[0].cause, "on a device other than 0, unless lanewise-hipcc builds"));
  EXPECT_EQ(hipGetLastError(), hipErrorIllegalAddress);
  EXPECT_EQ(hipSetDevice(0), hipSuccess);
}

TEST(devices, refuse_variables_that_a_host_compiler_has_built) { expect_refusal_of_variables(true); }

TEST(devices, refuse_those_variables_even_with_no_checks) { expect_refusal_of_variables(false); }

__constant__ int step = 1;
__device__ int totals[3]{10, 20};
__device__ int* last_total = &totals[2];
__managed__ int resets_survived = 7;

__global__ void add_step(int* seen) {
  totals[0] += step;
  atomicAdd(last_total--, step);
  ++resets_survived;
  *seen = totals[0] * 10000 + totals[1] * 100 + totals[2];
}

int totals_after_a_step() {
  int* const seen = allocate_on(0);
  hipLaunchKernelGGL(add_step, 1, 1, 0, nullptr, seen);
  return value_at(seen);
}

TEST(devices, renew_all_but_managed_variables_at_a_reset) {
  const scope run({.devices = 2});
  const int five = 5;
  EXPECT_EQ(totals_after_a_step(), 112001);
  EXPECT_EQ(hipMemcpyToSymbol(step, &five, sizeof five), hipSuccess);
  EXPECT_EQ(hipSetDevice(1), hipSuccess);
  EXPECT_EQ(hipDeviceReset(), hipSuccess);
  EXPECT_EQ(totals_after_a_step(), 162501);
  EXPECT_EQ(hipDeviceReset(), hipSuccess);
  EXPECT_EQ(totals_after_a_step(), 112001);
  EXPECT_EQ(resets_survived, 10);
  EXPECT_EQ(kinds(run), "");
}

TEST(memory_pools, have_their_own_peers) {
  const scope run({.devices = 2});
  hipMemPoolProps properties{};
  properties.location = {hipMemLocationTypeDevice, 1};
  hipMemPool_t pool = nullptr;
  ASSERT_EQ(hipMemPoolCreate(&pool, &properties), hipSuccess);
  std::uint64_t threshold = 77;
  EXPECT_EQ(hipMemPoolSetAttribute(pool, hipMemPoolAttrReleaseThreshold, &threshold), hipSuccess);
  threshold = 0;
  EXPECT_EQ(hipMemPoolGetAttribute(pool, hipMemPoolAttrReleaseThreshold, &threshold), hipSuccess);
  EXPECT_EQ(threshold, 77);
  int* item = nullptr;
  ASSERT_EQ(hipMallocAsync(&item, sizeof(int), pool, nullptr), hipSuccess);
  EXPECT_EQ(hipMemset(item, 0, sizeof(int)), hipSuccess);
  for (const hipMemAccessFlags flags : {hipMemAccessFlagsProtReadWrite, hipMemAccessFlagsProtNone}) {
    EXPECT_EQ(kinds(run), "");
    const hipMemAccessDesc user{{hipMemLocationTypeDevice, 0}, flags};
    EXPECT_EQ(hipMemPoolSetAccess(pool, &user, 1), hipSuccess);
    hipLaunchKernelGGL(add_one, 1, 1, 0, nullptr, item);
  }
  EXPECT_EQ(kinds(run), "device-pointer");
  EXPECT_EQ(hipFreeAsync(item, nullptr), hipSuccess);
  EXPECT_EQ(hipMemPoolDestroy(pool), hipSuccess);
  EXPECT_EQ(hipMallocAsync(&item, sizeof(int), pool, nullptr), hipErrorInvalidValue);
  EXPECT_EQ(hipDeviceGetMemPool(&pool, 1), hipSuccess);
  EXPECT_EQ(hipMemPoolDestroy(pool), hipErrorInvalidValue);
}

__global__ void count_up(int* items) { items[threadIdx.x] = static_cast<int>(threadIdx.x); }

/// What a pool with a live buffer at items 4 to 7, and a dead one at 16 to 19, makes of `use`.
template <class Use>
std::string in_a_pool(Use use) {
  const scope run;
  const buffer<int> pool(32);
  EXPECT_EQ(mark_buffer(pool + 4, 16), hipSuccess);
  EXPECT_EQ(mark_buffer(pool + 16, 16), hipSuccess);
  EXPECT_EQ(unmark_buffer(pool + 16), hipSuccess);
  use(static_cast<int*>(pool));
  return kinds(run).empty() ? "" : kinds(run) + ": " + run.findings()[0].cause;
}

TEST(marked_buffers, end_where_their_pool_says) {
  const auto launch = [](int first, unsigned threads) {
    return in_a_pool([=](int* pool) { hipLaunchKernelGGL(count_up, 1, threads, 0, nullptr, pool + first); });
  };
  EXPECT_EQ(launch(4, 4), "");
  EXPECT_EQ(launch(4, 5), "out-of-bounds: it ends 4 bytes past the end of the pool's buffer of 16 bytes at offset 16");
  EXPECT_EQ(launch(3, 1), "out-of-bounds: it starts before the pool's first buffer");
  EXPECT_EQ(launch(17, 1), "use-after-free: the pool's buffer of 16 bytes at offset 64 has been given back");
  EXPECT_TRUE(in_a_pool([](int* pool) { hipMemset(pool + 4, 0, 17); }).starts_with("out-of-bounds: it ends 1 byte"));
  EXPECT_EQ(in_a_pool([](int* pool) {
              EXPECT_EQ(hipMemset(pool, 0, 128), hipSuccess);
              EXPECT_EQ(mark_buffer(pool + 7, 8), hipErrorInvalidValue);
              EXPECT_EQ(mark_buffer(pool + 30, 12), hipErrorInvalidValue);
              EXPECT_EQ(unmark_buffer(pool + 16), hipErrorInvalidValue);
              EXPECT_EQ(mark_buffer(pool + 18, 32), hipSuccess);
              hipLaunchKernelGGL(count_up, 1, 8, 0, nullptr, pool + 18);
            }),
            "");
}

TEST(gpus, have_their_own_shared_memory) {
  for (const auto& [name, plain, most] : {std::tuple{"sm_80", 49152U, 166912},
                                          {"sm_89", 49152U, 101376},
                                          {"gfx950", 163840U, 163840},
                                          {"gfx1151", 65536U, 65536}}) {
    EXPECT_EQ(hipDeviceReset(), hipSuccess);
    const scope run(parse_options(std::string("--target ") + name));
    const buffer<int> item(1);
    EXPECT_EQ(run.replay_token(), std::string("1:") + name + ":in-order:0");
    hipLaunchKernelGGL(add_one, 1, 1, plain, nullptr, item);
    EXPECT_EQ(kinds(run), "");
    hipLaunchKernelGGL(add_one, 1, 1, plain + 1, nullptr, item);
    ASSERT_EQ(kinds(run), "bad-launch");
    EXPECT_EQ(has_text(run.findings()[0].cause, "cudaFuncSetAttribute"), name[0] == 's');
    EXPECT_EQ(hipFuncSetAttribute(add_one, hipFuncAttributeMaxDynamicSharedMemorySize, most + 1), hipErrorInvalidValue);
    EXPECT_EQ(hipFuncSetAttribute(add_one, hipFuncAttributeMaxDynamicSharedMemorySize, most), hipSuccess);
    hipLaunchKernelGGL(add_one, 1, 1, static_cast<std::size_t>(most), nullptr, item);
    EXPECT_EQ(item.read()[0], 2);
  }
  EXPECT_EQ(hipDeviceReset(), hipSuccess);
}

/// Answers each of the host's first three numbers with the same. It uses the compiler's atomics, since under
/// ci/coverage HIP's have counters, and a loop that counts never comes back to the same state.
__global__ void echo(const int* asked, int* answered) {  // NOLINT(readability-non-const-parameter): a builtin stores.
  for (int turn = 1; turn <= 3; ++turn) {
    while (__atomic_load_n(asked, __ATOMIC_ACQUIRE) < turn) continue;
    __atomic_store_n(answered, turn, __ATOMIC_RELEASE);
  }
}

int* two_flags() {
  int* flags = nullptr;
  EXPECT_EQ(hipHostMalloc(&flags, 2 * sizeof(int)), hipSuccess);
  flags[0] = flags[1] = 0;
  return flags;
}

TEST(waiting_kernel, takes_turns_with_the_host_ahead_of_later_work) {
  under_every_schedule([](const scope& run) {
    int* const flags = two_flags();
    const buffer<int> later(1);
    hipLaunchKernelGGL(echo, 1, 1, 0, nullptr, flags, flags + 1);
    EXPECT_EQ(hipMemcpyAsync(later, flags + 1, sizeof(int), hipMemcpyHostToDevice), hipSuccess);
    hipLaunchKernelGGL(add_one, 1, 1, 0, nullptr, later);
    for (int turn = 1; turn <= 3; ++turn) {
      for (int query = 0; query < 5; ++query) EXPECT_EQ(hipStreamQuery(nullptr), hipErrorNotReady);
      __atomic_store_n(flags, turn, __ATOMIC_RELEASE);
      while (__atomic_load_n(flags + 1, __ATOMIC_ACQUIRE) != turn) continue;
    }
    EXPECT_EQ(later.read()[0], 4);
    EXPECT_EQ(hipHostFree(flags), hipSuccess);
    EXPECT_EQ(kinds(run), "");
  });
}

TEST(waiting_kernel, makes_no_progress_if_the_host_waits_for_it) {
  const scope run;
  int* const flags = two_flags();
  hipLaunchKernelGGL(echo, 1, 1, 0, nullptr, flags, flags + 1);
  __atomic_store_n(flags, 2, __ATOMIC_RELEASE);
  EXPECT_EQ(hipDeviceSynchronize(), hipErrorLaunchTimeOut);
  ASSERT_EQ(kinds(run), "no-progress");
  EXPECT_TRUE(has_text(run.findings()[0].message, "which stays 2"));
  EXPECT_EQ(hipHostFree(flags), hipSuccess);
}

}  // namespace
}  // namespace lanewise::sim::testing
