#pragma once

#include "fixture.hpp"

namespace race_test {

__global__ inline void fill(unsigned* items) { items[threadIdx.x] = threadIdx.x; }
__global__ inline void copy(const unsigned* from, unsigned* to) { to[threadIdx.x] = from[threadIdx.x]; }

inline constexpr unsigned threads = 64;
inline constexpr std::size_t bytes = threads * sizeof(unsigned);

inline void ok(hipError_t error) { EXPECT_EQ(error, hipSuccess); }

struct two_streams {
  buffer a;
  buffer b;
  unsigned* pinned = nullptr;
  hipStream_t first = nullptr;
  hipStream_t second = nullptr;
  hipEvent_t event = nullptr;

  void fill_a(hipStream_t stream) const { hipLaunchKernelGGL(fill, 1, threads, 0, stream, a.get()); }
  void copy_a_to_b(hipStream_t stream) const { hipLaunchKernelGGL(copy, 1, threads, 0, stream, a.get(), b.get()); }
};

inline program with_streams(const std::function<void(const two_streams&)>& body,
                            unsigned flags = hipStreamNonBlocking) {
  return [=] {
    two_streams made;
    ok(hipHostMalloc(&made.pinned, bytes));
    ok(hipStreamCreateWithFlags(&made.first, flags));
    ok(hipStreamCreateWithFlags(&made.second, flags));
    ok(hipEventCreate(&made.event));
    body(made);
    ok(hipDeviceSynchronize());
    ok(hipEventDestroy(made.event));
    ok(hipStreamDestroy(made.first));
    ok(hipStreamDestroy(made.second));
    ok(hipHostFree(made.pinned));
  };
}

}  // namespace race_test
