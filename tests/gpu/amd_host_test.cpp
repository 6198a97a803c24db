// How the AMD back end finds a stream's target. ci/amd builds this with HIP's headers but without its library, whose
// three functions below behave as the source of ROCm 6.3's do.

#include <hip/hip_runtime.h>

#ifndef hipStreamLegacy
#define hipStreamLegacy (reinterpret_cast<hipStream_t>(1))
#endif

#include <lanewise/backend.hpp>

#include <gtest/gtest.h>

#include <cstring>
#include <iterator>
#include <thread>

struct ihipStream_t {
  int device;
};

namespace {

using lanewise::target;

struct gpu {
  const char* name;
  int wave_size;
  target runs_as;
};

constexpr gpu gpus[] = {{"gfx90a:sramecc+:xnack-", 64, target::gfx90a},
                        {"gfx908", 64, target::gfx90a},
                        {"gfx942:sramecc+:xnack-", 64, target::gfx942},
                        {"gfx950:sramecc+:xnack-", 64, target::gfx942},
                        {"gfx1032", 32, target::gfx1030},
                        {"gfx1101", 32, target::gfx1100},
                        {"gfx1151", 32, target::gfx1100},
                        {"gfx1200", 32, target::gfx1201}};

constexpr int no_device = -1;
thread_local int current_device = no_device;

void expect_target(hipStream_t stream, target wanted) {
  target found = target::sm_90;
  EXPECT_EQ(lanewise::detail::backend::stream_target(stream, found), hipSuccess);
  EXPECT_EQ(found, wanted);
}

}  // namespace

hipError_t hipGetDevice(int* device) {
  if (current_device == no_device) current_device = 0;
  *device = current_device;
  return hipSuccess;
}

int hipGetStreamDeviceId(hipStream_t stream) {
  return stream == nullptr || stream == hipStreamPerThread ? current_device : stream->device;
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  if (device < 0 || device >= std::ssize(gpus)) return hipErrorInvalidDevice;
  std::strcpy(properties->gcnArchName, gpus[device].name);
  properties->warpSize = gpus[device].wave_size;
  return hipSuccess;
}

TEST(stream_target, is_the_nearest_to_the_streams_gpu) {
  for (ihipStream_t stream{0}; stream.device < std::ssize(gpus); ++stream.device) {
    SCOPED_TRACE(gpus[stream.device].name);
    expect_target(&stream, gpus[stream.device].runs_as);
  }
}

TEST(stream_target, of_a_default_stream_is_the_current_devices_even_in_a_new_thread) {
  for (hipStream_t stream : {hipStream_t{}, hipStreamPerThread, hipStreamLegacy}) {
    std::thread([stream] {
      expect_target(stream, target::gfx90a);
      current_device = 5;
      expect_target(stream, target::gfx1100);
    }).join();
  }
}

TEST(stream_target, of_a_destroyed_stream_is_an_error) {
  ihipStream_t destroyed{no_device};
  target found{};
  EXPECT_EQ(lanewise::detail::backend::stream_target(&destroyed, found), hipErrorInvalidHandle);
}
