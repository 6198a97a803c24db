// The host's interface beyond plain allocations and copies: pitched, registered and managed memory, callbacks, queries.

#include <hip/hip_ext.h>
#include <hip/hiprtc.h>

#include <thread>

#include "sim/support/kernels.hpp"

namespace lanewise::sim::testing {
namespace {

__global__ void add_one(int* item) { ++*item; }

TEST(pitched_memory, copies_and_fills_rows_but_not_their_padding) {
  const scope run;
  char* rows = nullptr;
  std::size_t pitch = 0;
  ASSERT_EQ(hipMallocPitch(&rows, &pitch, 3, 2), hipSuccess);
  EXPECT_EQ(pitch, 256);
  std::string text = "........";
  EXPECT_EQ(hipMemcpy2DAsync(rows, pitch, "abcdef", 3, 3, 2, hipMemcpyDefault), hipSuccess);
  EXPECT_EQ(hipMemset2D(rows + 1, pitch, 'x', 1, 2), hipSuccess);
  EXPECT_EQ(hipMemset2DAsync(rows + 2, pitch, 'y', 1, 1), hipSuccess);
  EXPECT_EQ(hipMemcpy2D(text.data(), 4, rows, pitch, 3, 2, hipMemcpyDeviceToHost), hipSuccess);
  EXPECT_EQ(text, "axy.dxf.");
  EXPECT_EQ(hipMemcpy2D(text.data(), 2, rows, pitch, 3, 2, hipMemcpyDeviceToHost), hipErrorInvalidPitchValue);
  EXPECT_EQ(hipMemset2D(rows, 2, 0, 3, 2), hipErrorInvalidValue);
  EXPECT_EQ(kinds(run), "");
  EXPECT_EQ(hipMemset2D(rows, pitch, 0, 3, 3), hipErrorInvalidValue);
  EXPECT_EQ(kinds(run), "out-of-bounds");
  EXPECT_EQ(hipFree(rows), hipSuccess);
  EXPECT_EQ(hipMallocPitch(&rows, &pitch, SIZE_MAX / 2, 4), hipErrorOutOfMemory);
}

TEST(pitched_memory, copies_a_box) {
  const scope run;
  hipPitchedPtr cube{};
  ASSERT_EQ(hipMalloc3D(&cube, make_hipExtent(2, 2, 2)), hipSuccess);
  EXPECT_EQ(hipMemset3D(cube, '.', {2, 2, 2}), hipSuccess);
  EXPECT_EQ(hipMemset3DAsync(cube, '-', {1, 1, 2}), hipSuccess);
  std::string text = "abcdefgh";
  hipMemcpy3DParms copy{};
  copy.srcPtr = make_hipPitchedPtr(text.data(), 2, 2, 2);
  copy.dstPtr = cube;
  copy.dstPos = make_hipPos(1, 1, 0);
  copy.extent = {1, 1, 2};
  copy.kind = hipMemcpyDefault;
  EXPECT_EQ(hipMemcpy3DAsync(&copy), hipSuccess);
  copy.extent = {1, 2, 2};
  EXPECT_EQ(hipMemcpy3D(&copy), hipErrorInvalidValue);
  std::swap(copy.srcPtr, copy.dstPtr);
  copy.dstPos = {};
  copy.extent = {2, 2, 2};
  EXPECT_EQ(hipMemcpy3D(&copy), hipSuccess);
  EXPECT_EQ(text, "-..a-..e");
  EXPECT_EQ(hipFree(cube.ptr), hipSuccess);
  EXPECT_EQ(kinds(run), "");
}

TEST(memset, repeats_wider_values) {
  const scope run;
  const buffer<unsigned> items(4);
  EXPECT_EQ(hipMemsetD32(items, 0x01020304, 4), hipSuccess);
  EXPECT_EQ(hipMemsetD32Async(items + 3, 7, 1), hipSuccess);
  EXPECT_EQ(hipMemsetD16(items, 0xaabb, 3), hipSuccess);
  EXPECT_EQ(hipMemsetD16Async(items, 0xccdd, 1), hipSuccess);
  std::vector<unsigned> copied(4);
  EXPECT_EQ(hipMemcpyWithStream(copied.data(), items, 16, hipMemcpyDeviceToHost, nullptr), hipSuccess);
  EXPECT_EQ(copied, (std::vector<unsigned>{0xaabbccdd, 0x0102aabb, 0x01020304, 7}));
}

hipMemoryType type_of(const void* pointer) {
  hipPointerAttribute_t attributes{};
  EXPECT_EQ(hipPointerGetAttributes(&attributes, pointer), hipSuccess);
  return attributes.type;
}

TEST(registered_memory, is_open_to_kernels_until_it_is_unregistered) {
  const scope run;
  std::vector<int> items(8, 5);
  int* mapped = nullptr;
  ASSERT_EQ(hipHostRegister(&items[1], 16, hipHostRegisterMapped), hipSuccess);
  EXPECT_EQ(hipHostRegister(items.data(), 8, 0), hipErrorHostMemoryAlreadyRegistered);
  EXPECT_EQ(hipHostGetDevicePointer(&mapped, &items[2], 0), hipSuccess);
  EXPECT_EQ(type_of(mapped), hipMemoryTypeHost);
  hipLaunchKernelGGL(add_one, 1, 1, 0, nullptr, mapped);
  EXPECT_EQ(hipFree(&items[1]), hipErrorInvalidValue);
  EXPECT_EQ(hipHostUnregister(mapped), hipErrorHostMemoryNotRegistered);
  EXPECT_EQ(hipHostUnregister(&items[1]), hipSuccess);
  EXPECT_EQ(items[2], 6);
  EXPECT_EQ(type_of(mapped), hipMemoryTypeUnregistered);
  EXPECT_EQ(kinds(run), "");
  hipLaunchKernelGGL(add_one, 1, 1, 0, nullptr, mapped);
  EXPECT_EQ(hipDeviceSynchronize(), hipErrorIllegalAddress);
  EXPECT_EQ(kinds(run), "host-pointer");
}

TEST(managed_memory, alone_takes_hints) {
  const scope run;
  const buffer<int> plain(1);
  int* managed = nullptr;
  ASSERT_EQ(hipMallocManaged(&managed, 8), hipSuccess);
  EXPECT_EQ(std::pair(type_of(plain), type_of(managed + 1)), std::pair(hipMemoryTypeDevice, hipMemoryTypeManaged));
  EXPECT_EQ(hipMemPrefetchAsync(managed, 8, hipCpuDeviceId), hipSuccess);
  EXPECT_EQ(hipMemPrefetchAsync(managed + 1, 8, 0), hipErrorInvalidValue);
  EXPECT_EQ(hipMemAdvise(managed, 8, hipMemAdviseSetReadMostly, 1), hipErrorInvalidDevice);
  EXPECT_EQ(hipMemAdvise(plain, 4, hipMemAdviseSetReadMostly, 0), hipErrorInvalidValue);
  EXPECT_EQ(hipMemPrefetchAsync(managed, 8, {hipMemLocationTypeHost, 0}, 0, nullptr), hipSuccess);
  EXPECT_EQ(hipMemAdvise(managed, 8, hipMemAdviseSetReadMostly, {hipMemLocationTypeDevice, 1}), hipErrorInvalidDevice);
  EXPECT_EQ(hipStreamAttachMemAsync(nullptr, managed), hipSuccess);
  EXPECT_EQ(hipStreamAttachMemAsync(nullptr, plain), hipErrorInvalidValue);
  EXPECT_EQ(hipFree(managed), hipSuccess);

  hipMemPool_t pool = nullptr;
  std::uint64_t threshold = 0;
  EXPECT_EQ(hipMemPoolTrimTo(pool, 0), hipErrorInvalidValue);
  EXPECT_EQ(hipDeviceGetDefaultMemPool(&pool, 0), hipSuccess);
  EXPECT_EQ(hipMemPoolSetAttribute(pool, hipMemPoolAttrReleaseThreshold, &threshold), hipSuccess);
}

void double_it(void* item) { *static_cast<int*>(item) *= 2; }

TEST(callbacks, run_in_their_streams_order_and_in_graphs) {
  const scope run;
  int* item = nullptr;
  ASSERT_EQ(hipMallocHost(&item, sizeof(int)), hipSuccess);
  *item = 0;
  hipGraph_t graph = nullptr;
  hipGraphExec_t executable = nullptr;
  ASSERT_EQ(hipStreamBeginCapture(hipStreamPerThread, hipStreamCaptureModeGlobal), hipSuccess);
  hipLaunchKernelGGL(add_one, 1, 1, 0, hipStreamPerThread, item);
  EXPECT_EQ(hipLaunchHostFunc(hipStreamPerThread, double_it, item), hipSuccess);
  ASSERT_EQ(hipStreamEndCapture(hipStreamPerThread, &graph), hipSuccess);
  ASSERT_EQ(hipGraphInstantiateWithFlags(&executable, graph, 0), hipSuccess);
  hipGraphLaunch(executable, hipStreamLegacy);
  hipGraphLaunch(executable, hipStreamLegacy);
  EXPECT_EQ(hipStreamAddCallback(
                nullptr, [](hipStream_t, hipError_t status, void* data) { *static_cast<int*>(data) += 100 + status; },
                item, 0),
            hipSuccess);
  EXPECT_EQ(hipStreamSynchronize(nullptr), hipSuccess);
  EXPECT_EQ(*item, 106);
  EXPECT_EQ(hipLaunchHostFunc(nullptr, nullptr, item), hipErrorInvalidValue);
  EXPECT_EQ(kinds(run), "");
  EXPECT_EQ(hipDeviceReset(), hipSuccess);
}

TEST(streams, of_two_threads_are_not_ordered) {
  const scope run;
  const buffer<int> item(1);
  const auto launch = [&] { hipLaunchKernelGGL(add_one, 1, 1, 0, hipStreamPerThread, item); };
  launch();
  launch();
  EXPECT_EQ(kinds(run), "");
  std::thread(launch).join();
  EXPECT_EQ(kinds(run), "stream-race");
}

/// What `query(&value, arguments...)` gives.
template <class T, class... Parameters, class... Arguments>
T answer(hipError_t (*query)(T*, Parameters...), Arguments... arguments) {
  T value{};
  EXPECT_EQ(query(&value, arguments...), hipSuccess);
  return value;
}

TEST(device, answers_queries) {
  const scope run({.target = target::sm_90, .resident = 3, .device_memory = 4096});
  EXPECT_EQ(hipInit(0), hipSuccess);
  EXPECT_EQ(answer(hipRuntimeGetVersion), answer(hipDriverGetVersion));
  EXPECT_EQ(answer(hipDeviceTotalMem, answer(hipDeviceGet, 0)), 4096);
  EXPECT_EQ(answer(hipDeviceGetAttribute, hipDeviceAttributeSharedMemPerBlockOptin, 0), 232448);
  EXPECT_EQ(answer(hipDeviceCanAccessPeer, 0, 0), 0);
  EXPECT_EQ(hipDeviceEnablePeerAccess(1, 0), hipErrorInvalidDevice);
  std::array<char, 9> name{};
  EXPECT_EQ(hipDeviceGetName(name.data(), name.size(), 0), hipSuccess);
  EXPECT_STREQ(name.data(), "lanewise");
  EXPECT_EQ(hipSetDeviceFlags(hipDeviceMapHost), hipSuccess);
  EXPECT_EQ(hipSetDeviceFlags(1000), hipErrorInvalidValue);
  EXPECT_EQ(answer(hipGetDeviceFlags), hipDeviceMapHost);
  EXPECT_EQ(hipDeviceSetLimit(hipLimitStackSize, answer(hipDeviceGetLimit, hipLimitStackSize) + 1),
            hipErrorInvalidValue);
  EXPECT_EQ(hipDeviceSetLimit(hipLimitPrintfFifoSize, 1 << 30), hipSuccess);
  EXPECT_EQ(hipDeviceSetSharedMemConfig(hipSharedMemBankSizeEightByte), hipSuccess);

  int blocks = 0;
  int threads = 0;
  EXPECT_EQ(hipOccupancyMaxPotentialBlockSize(&blocks, &threads, add_one, 0, 96), hipSuccess);
  EXPECT_EQ(std::pair(blocks, threads), std::pair(3, 96));
  hipFuncAttributes attributes{};
  EXPECT_EQ(hipFuncGetAttributes(&attributes, add_one), hipSuccess);
  EXPECT_EQ(
      hipFuncSetAttribute(add_one, hipFuncAttributeMaxDynamicSharedMemorySize, attributes.maxDynamicSharedSizeBytes),
      hipSuccess);
  EXPECT_EQ(hipFuncSetAttribute(add_one, hipFuncAttributePreferredSharedMemoryCarveout, 101), hipErrorInvalidValue);
  EXPECT_EQ(hipFuncSetCacheConfig(add_one, hipFuncCachePreferL1), hipSuccess);

  int least = 0;
  int greatest = 0;
  EXPECT_EQ(hipDeviceGetStreamPriorityRange(&least, &greatest), hipSuccess);
  ihipStream_t* const stream = answer(hipStreamCreateWithPriority, hipStreamNonBlocking, -100);
  unsigned flags = 0;
  EXPECT_EQ(hipStreamGetPriority(stream, &least), hipSuccess);
  EXPECT_EQ(hipStreamGetFlags(stream, &flags), hipSuccess);
  EXPECT_EQ(std::pair(least, flags), std::pair(greatest, hipStreamNonBlocking));
  EXPECT_EQ(hipStreamDestroy(stream), hipSuccess);
}

TEST(extended_launch, lies_between_its_events) {
  const scope run;
  const buffer<int> item(1);
  ihipEvent_t* const start = answer(hipEventCreateWithFlags, hipEventDisableSystemFence);
  ihipEvent_t* const stop = answer(hipEventCreateWithFlags, hipEventReleaseToSystem);
  int* const pointer = item;
  hipExtLaunchKernelGGL(add_one, 1, 1, 0, nullptr, start, stop, 0, pointer);
  EXPECT_EQ(hipEventSynchronize(stop), hipSuccess);
  EXPECT_GT(answer(hipEventElapsedTime, start, stop), 0);
  hipExtLaunchKernelGGL(add_one, 1, 1, 0, nullptr, nullptr, nullptr, hipExtAnyOrderLaunch, pointer);
  EXPECT_EQ(hipGetLastError(), hipErrorNotSupported);
  EXPECT_EQ(item.read()[0], 1);
  EXPECT_EQ(hipEventDestroy(start), hipSuccess);
  EXPECT_EQ(hipEventDestroy(stop), hipSuccess);
}

TEST(unsupported, host_calls_fail_and_name_themselves) {
  const scope run;
  hiprtcProgram program = nullptr;
  ::testing::internal::CaptureStderr();
  EXPECT_EQ(hipMallocMipmappedArray(nullptr), hipErrorNotSupported);
  EXPECT_NE(hiprtcCompileProgram(program, 0, nullptr), HIPRTC_SUCCESS);
  EXPECT_EQ(hipLaunchKernel(reinterpret_cast<const void*>(add_one), 1, 1, nullptr), hipErrorNotSupported);
  const std::string errors = ::testing::internal::GetCapturedStderr();
  EXPECT_TRUE(has_text(errors, "lanewise: hipMallocMipmappedArray: the simulator does not support mipmaps\n"));
  EXPECT_TRUE(has_text(errors, "hiprtcCompileProgram: the simulator does not support run-time compilation"));
  EXPECT_TRUE(has_text(errors, "hipLaunchKernel: the simulator does not support a kernel in a void*, unless"));
  EXPECT_EQ(hipGetLastError(), hipErrorNotSupported);
}

}  // namespace
}  // namespace lanewise::sim::testing
