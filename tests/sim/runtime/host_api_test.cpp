#include <thread>

#include "sim/support/kernels.hpp"

namespace lanewise::sim::testing {
namespace {

__global__ void do_nothing() {}
__global__ void add_twice(int* to, const int* from) { *to += 2 * *from; }
__global__ void add(int* item, int amount) { *item += amount; }

hipStream_t new_stream(unsigned flags = hipStreamNonBlocking) {
  hipStream_t stream = nullptr;
  EXPECT_EQ(hipStreamCreateWithFlags(&stream, flags), hipSuccess);
  return stream;
}

TEST(memory, is_limited_to_what_the_device_states) {
  const scope run({.device_memory = 1000});
  char* first = nullptr;
  char* second = nullptr;
  std::size_t free = 0;
  std::size_t total = 0;
  ASSERT_EQ(hipMalloc(&first, 600), hipSuccess);
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(first) % 256, 0);
  hipMemGetInfo(&free, &total);
  EXPECT_EQ(std::pair(free, total), std::pair(400UL, 1000UL));
  EXPECT_EQ(hipMalloc(&second, 401), hipErrorOutOfMemory);
  EXPECT_EQ(second, nullptr);
  EXPECT_STREQ(hipGetErrorName(hipPeekAtLastError()), "hipErrorOutOfMemory");
  EXPECT_STREQ(hipGetErrorString(hipGetLastError()), "out of memory");
  EXPECT_EQ(hipGetLastError(), hipSuccess);
  EXPECT_EQ(hipDeviceReset(), hipSuccess);
  EXPECT_EQ(hipMalloc(&second, 1000), hipSuccess);
  EXPECT_EQ(hipFree(second), hipSuccess);
}

TEST(memory, bad_calls_fail_even_without_checks) {
  const scope run({.checks = false});
  std::array<char, 32> host{};
  char* memory = nullptr;
  ASSERT_EQ(hipMalloc(&memory, 16), hipSuccess);
  EXPECT_EQ(hipMemcpy(memory + 1, host.data(), 16, hipMemcpyDefault), hipErrorInvalidValue);
  EXPECT_EQ(hipMemcpy(memory, nullptr, 1, hipMemcpyDefault), hipErrorInvalidValue);
  EXPECT_EQ(hipMemcpy(memory, host.data(), 1, static_cast<hipMemcpyKind>(9)), hipErrorInvalidMemcpyDirection);
  EXPECT_EQ(hipFree(memory + 1), hipErrorInvalidValue);
  EXPECT_EQ(hipFree(memory), hipSuccess);
  EXPECT_EQ(hipFree(memory), hipErrorInvalidValue);
  EXPECT_EQ(hipMemset(memory, 0, 1), hipErrorInvalidValue);
}

TEST(memory, freed_addresses_rest_before_they_are_used_again) {
  const scope run;
  const auto fresh_address = [] {
    void* memory = nullptr;
    hipMalloc(&memory, 100);
    hipFree(memory);
    return memory;
  };
  const void* const first = fresh_address();
  int allocations = 1;
  while (fresh_address() != first && allocations < 5000) ++allocations;
  EXPECT_GT(allocations, 500);
  EXPECT_LT(allocations, 5000);
}

void* allocated_by_helper(std::size_t size) {
  void* memory = nullptr;
  EXPECT_EQ(hipMalloc(&memory, size), hipSuccess);
  return memory;
}

TEST(leak_check, lists_by_call_what_its_scope_has_not_freed) {
  const buffer<int> older(1);
  const scope run({.checks = false, .leak_check = true});
  std::array<void*, 3> blocks{};
  for (void*& block : blocks) block = allocated_by_helper(100);  // the loop
  void* const single = allocated_by_helper(8);                   // the single call
  hipFree(blocks[0]);
  const std::vector<finding> leaks = run.findings();
  ASSERT_EQ(kinds(run), "memory-leak, memory-leak");
  EXPECT_EQ(leaks[0].message, "a 100-byte device allocation");
  EXPECT_EQ(leaks[0].cause, "nothing frees it, and this call loses 200 bytes in all");
  EXPECT_EQ(leaks[0].count, 2);
  EXPECT_TRUE(is_at(leaks[0].sides.at(0), "the loop"));
  EXPECT_TRUE(is_at(leaks[1].sides.at(0), "the single call"));
  for (void* const block : {blocks[1], blocks[2], single}) hipFree(block);
  EXPECT_EQ(kinds(run), "");
}

TEST(leak_check, does_not_take_a_reset_for_a_free) {
  const scope run({.leak_check = true});
  allocated_by_helper(4);
  allocated_by_helper(4);
  EXPECT_EQ(hipDeviceReset(), hipSuccess);
  EXPECT_EQ(kinds(run), "memory-leak, memory-leak");
}

__global__ void add_subnormals(float* out) {
  __shared__ float in_shared;
  in_shared = 0;
  atomicAdd(&in_shared, 1e-40F);
  atomicAdd(&out[0], 1e-40F);
  out[1] = in_shared;
}

TEST(float_atomics, flush_subnormals_only_in_nvidias_global_memory) {
  for (const target gpu : {target::gfx90a, target::sm_90}) {
    const scope run({.target = gpu});
    const buffer<float> out(2);
    hipLaunchKernelGGL(add_subnormals, 1, 1, 0, nullptr, out);
    EXPECT_EQ(out.read(), (std::vector{gpu == target::sm_90 ? 0 : 1e-40F, 1e-40F}));
  }
}

__device__ int table_on_device[4];

TEST(symbol, copies_reach_the_variable_and_stay_inside_it) {
  const scope run;
  const std::array values{5, 6};
  int* address = nullptr;
  int result = 0;
  EXPECT_EQ(hipMemcpyToSymbol(HIP_SYMBOL(table_on_device), values.data(), sizeof values, sizeof(int)), hipSuccess);
  EXPECT_EQ(hipGetSymbolAddress(reinterpret_cast<void**>(&address), table_on_device), hipSuccess);
  hipLaunchKernelGGL(add, 1, 1, 0, nullptr, address + 2, 10);
  EXPECT_EQ(hipMemcpyFromSymbol(&result, &table_on_device, sizeof result, 2 * sizeof(int)), hipSuccess);
  EXPECT_EQ(result, 16);
  EXPECT_EQ(hipMemcpyToSymbol(result, values.data(), sizeof result), hipErrorInvalidSymbol);
  EXPECT_EQ(kinds(run), "");
  EXPECT_EQ(hipMemcpyToSymbol(table_on_device, values.data(), sizeof values, 3 * sizeof(int)), hipErrorInvalidValue);
  EXPECT_EQ(kinds(run), "out-of-bounds");
}

/// The findings when two streams write one item, with `between(first, second)` called after the first write.
template <class Between>
std::string two_writes(unsigned flags, Between between) {
  const scope run;
  const buffer<int> item(1);
  hipStream_t first = new_stream(flags);
  hipStream_t second = new_stream(flags);
  hipLaunchKernelGGL(add, 1, 1, 0, first, item, 1);
  between(first, second);
  hipLaunchKernelGGL(add, 1, 1, 0, second, item, 1);
  hipStreamDestroy(first);
  hipStreamDestroy(second);
  hipDeviceSynchronize();
  EXPECT_EQ(item.read()[0], 2);
  return kinds(run);
}

TEST(stream, is_ordered_by_waits_events_and_the_null_stream_only) {
  hipEvent_t event = nullptr;
  const scope run;
  ASSERT_EQ(hipEventCreateWithFlags(&event, hipEventDisableTiming), hipSuccess);
  const auto nothing = [](hipStream_t, hipStream_t) {};
  const auto null_stream = [](hipStream_t, hipStream_t) { hipLaunchKernelGGL(do_nothing, 1, 1, 0, nullptr); };
  const auto host_waits = [](hipStream_t first, hipStream_t) { hipStreamSynchronize(first); };
  const auto stream_waits = [event](hipStream_t first, hipStream_t second) {
    hipEventRecord(event, first);
    hipStreamWaitEvent(second, event);
  };
  const auto stale_event = [event](hipStream_t first, hipStream_t second) {
    hipEventRecord(event, first);
    hipEventRecord(event, second);
    hipEventSynchronize(event);
  };
  EXPECT_EQ(two_writes(hipStreamDefault, nothing), "stream-race");
  EXPECT_EQ(two_writes(hipStreamDefault, null_stream), "");
  EXPECT_EQ(two_writes(hipStreamNonBlocking, null_stream), "stream-race");
  EXPECT_EQ(two_writes(hipStreamNonBlocking, host_waits), "");
  EXPECT_EQ(two_writes(hipStreamNonBlocking, stream_waits), "");
  EXPECT_EQ(two_writes(hipStreamNonBlocking, stale_event), "stream-race");
  EXPECT_EQ(hipEventDestroy(event), hipSuccess);
  EXPECT_EQ(hipEventSynchronize(event), hipErrorInvalidHandle);
}

TEST(event, measures_simulated_time) {
  const scope run;
  hipEvent_t start = nullptr;
  hipEvent_t stop = nullptr;
  float milliseconds = 0;
  hipEventCreate(&start);
  hipEventCreate(&stop);
  hipEventRecord(start);
  EXPECT_EQ(hipEventElapsedTime(&milliseconds, start, stop), hipErrorInvalidHandle);
  hipLaunchKernelGGL(do_nothing, 10, 100, 0, nullptr);
  hipEventRecord(stop);
  hipEventSynchronize(stop);
  EXPECT_EQ(hipEventElapsedTime(&milliseconds, start, stop), hipSuccess);
  EXPECT_FLOAT_EQ(milliseconds, 0.002F);
}

TEST(graph, replays_what_was_captured_on_new_data) {
  const scope run;
  const buffer<int> item(1, 1);
  hipStream_t stream = new_stream(hipStreamDefault);
  int* scratch = nullptr;
  hipGraph_t graph = nullptr;
  hipGraphExec_t executable = nullptr;
  std::size_t nodes = 0;
  std::size_t free_before = 0;
  std::size_t free_after = 0;
  hipMemGetInfo(&free_before, nullptr);

  ASSERT_EQ(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal), hipSuccess);
  hipMallocAsync(&scratch, sizeof(int), stream);
  hipMemsetAsync(scratch, 0, sizeof(int), stream);
  hipLaunchKernelGGL(add_twice, 1, 1, 0, stream, scratch, item);
  hipMemcpyAsync(item, scratch, sizeof(int), hipMemcpyDeviceToDevice, stream);
  hipFreeAsync(scratch, stream);
  ASSERT_EQ(hipStreamEndCapture(stream, &graph), hipSuccess);
  EXPECT_EQ(item.read()[0], 1);

  hipGraphGetNodes(graph, nullptr, &nodes);
  EXPECT_EQ(nodes, 5);
  ASSERT_EQ(hipGraphInstantiate(&executable, graph), hipSuccess);
  hipGraphDestroy(graph);
  hipGraphLaunch(executable, stream);
  hipGraphLaunch(executable, stream);
  EXPECT_EQ(item.read()[0], 4);
  hipGraphExecDestroy(executable);
  hipMemGetInfo(&free_after, nullptr);
  EXPECT_EQ(free_after, free_before);
  EXPECT_EQ(kinds(run), "");
}

TEST(graph, a_wait_spoils_the_capture) {
  const scope run;
  hipStream_t stream = new_stream(hipStreamDefault);
  hipGraph_t graph = nullptr;
  hipStreamCaptureStatus status{};
  for (const auto& [wait, error] : std::vector<std::pair<hipError_t (*)(hipStream_t), hipError_t>>{
           {hipStreamSynchronize, hipErrorStreamCaptureUnsupported},
           {[](hipStream_t) { return hipDeviceSynchronize(); }, hipErrorStreamCaptureUnsupported},
           {[](hipStream_t) { return hipStreamSynchronize(nullptr); }, hipErrorStreamCaptureImplicit},
       }) {
    hipStreamBeginCapture(stream, hipStreamCaptureModeThreadLocal);
    EXPECT_EQ(wait(stream), error);
    hipStreamIsCapturing(stream, &status);
    EXPECT_EQ(status, hipStreamCaptureStatusInvalidated);
    EXPECT_EQ(hipStreamEndCapture(stream, &graph), hipErrorStreamCaptureInvalidated);
  }
  EXPECT_EQ(hipStreamEndCapture(stream, &graph), hipErrorIllegalState);
}

TEST(host_threads, may_call_at_once) {
  const scope run({.schedule = schedule::random});
  const auto count_to_fifty = [] {
    const buffer<int> item(1);
    hipStream_t stream = new_stream();
    for (int step = 0; step < 50; ++step) hipLaunchKernelGGL(add, 1, 1, 0, stream, item, 1);
    EXPECT_EQ(hipStreamSynchronize(stream), hipSuccess);
    EXPECT_EQ(item.read()[0], 50);
  };
  std::array threads{std::thread(count_to_fifty), std::thread(count_to_fifty), std::thread(count_to_fifty)};
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(kinds(run), "");
}

TEST(device, describes_its_target) {
  for (const auto& gpu : lanewise::detail::target_descriptions) {
    const scope run({.target = gpu.id});
    hipDeviceProp_t properties{};
    ASSERT_EQ(hipGetDeviceProperties(&properties, 0), hipSuccess);
    EXPECT_EQ(properties.gcnArchName, gpu.name);
    EXPECT_EQ(properties.warpSize, gpu.wave_size);
    EXPECT_EQ(properties.sharedMemPerBlock, gpu.shared_bytes);
    EXPECT_EQ(hipSetDevice(1), hipErrorInvalidDevice);
  }
}

}  // namespace
}  // namespace lanewise::sim::testing
