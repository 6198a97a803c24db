#include <array>
#include <cstdint>
#include <cstring>

#include "checked_test.hpp"

namespace lanewise::sim {
namespace {

using bounds = checked_test;
using lifetime = checked_test;
using alignment = checked_test;

constexpr unsigned line_of_store = __LINE__ + 1;
__global__ void store_at(int* out, int index) { out[index] = 1; }

TEST_F(bounds, first_and_last_item_are_silent) {
  int* const out = unwritten<int>(129);
  EXPECT_EQ(run(1, store_at, out, 0), hipSuccess);
  EXPECT_EQ(run(1, store_at, out, 128), hipSuccess);
  EXPECT_EQ(found(), "");
}

TEST_F(bounds, overrun_names_the_line_the_thread_and_the_allocation) {
  EXPECT_NE(run(1, store_at, unwritten<int>(129), 129), hipSuccess);
  ASSERT_EQ(found(), "out-of-bounds: bytes 516..519 of a 516-byte device allocation");
  const finding overrun = findings().front();
  EXPECT_EQ(overrun.cause, "it ends 4 bytes past the end of the allocation");
  ASSERT_EQ(overrun.sides.size(), 2U);
  EXPECT_EQ(overrun.sides[0].action, "write");
  EXPECT_EQ(overrun.sides[0].thread, thread_id{});
  EXPECT_EQ(overrun.sides[0].frames.at(0).function, "store_at");
  EXPECT_EQ(overrun.sides[0].frames.at(0).line, line_of_store);
  EXPECT_EQ(overrun.sides[1].action, "allocated");
  EXPECT_EQ(overrun.sides[1].frames.at(0).function, "unwritten");
}

TEST_F(bounds, underrun) {
  EXPECT_NE(run(1, store_at, unwritten<int>(64), -1), hipSuccess);
  EXPECT_EQ(found(), "out-of-bounds: bytes -4..-1 of a 256-byte device allocation");
}

TEST_F(bounds, access_that_straddles_the_end) {
  EXPECT_NE(run(1, store_at, reinterpret_cast<int*>(unwritten<char>(7)), 1), hipSuccess);
  EXPECT_EQ(found(), "out-of-bounds: bytes 4..7 of a 7-byte device allocation");
}

TEST_F(bounds, null_pointer_ends_the_launch_and_the_next_one_runs) {
  EXPECT_NE(run(64, store_at, static_cast<int*>(nullptr), 3), hipSuccess);
  EXPECT_EQ(run(1, store_at, unwritten<int>(1), 0), hipSuccess);
  EXPECT_EQ(found(), "out-of-bounds: a null pointer");
}

__device__ void store_through(volatile int* items, int index) { items[index] = 1; }

template <int Count>
__global__ void store_between_neighbours(int index) {
  __shared__ int before[Count];
  __shared__ int items[Count];
  __shared__ int after[Count];
  store_through(before, 0);
  store_through(after, 0);
  store_through(items, index);
}

TEST_F(bounds, shared_array_is_silent_within) {
  EXPECT_EQ(run(1, store_between_neighbours<64>, 0), hipSuccess);
  EXPECT_EQ(run(1, store_between_neighbours<64>, 63), hipSuccess);
  EXPECT_EQ(found(), "");
}

TEST_F(bounds, shared_overrun_does_not_hide_in_a_neighbour) {
  EXPECT_NE(run(1, store_between_neighbours<64>, 64), hipSuccess);
  ASSERT_EQ(found(), "out-of-bounds: items[64]");
  EXPECT_EQ(findings().front().cause, "it ends 4 bytes past the end of items, which has 256 bytes");
}

TEST_F(bounds, far_shared_overrun_names_its_own_variable) {
  EXPECT_NE(run(1, store_between_neighbours<64>, 1000), hipSuccess);
  EXPECT_EQ(found(), "out-of-bounds: items[1000]");
}

TEST_F(bounds, shared_underrun) {
  EXPECT_NE(run(1, store_between_neighbours<64>, -1), hipSuccess);
  EXPECT_EQ(found(), "out-of-bounds: items[-1]");
}

__device__ int histogram[16];
__constant__ int weights[4] = {1, 2, 3, 4};
__global__ void store_in_histogram(int index) { store_through(histogram, index); }
__global__ void store_in_weights(int index) { store_through(weights, index); }

TEST_F(bounds, device_variables) {
  EXPECT_EQ(run(1, store_in_histogram, 15), hipSuccess);
  EXPECT_EQ(found(), "");
  EXPECT_NE(run(1, store_in_histogram, 16), hipSuccess);
  EXPECT_EQ(found(), "out-of-bounds: histogram[16]");
}

TEST_F(bounds, initialised_device_variables) {
  EXPECT_NE(run(1, store_in_weights, 4), hipSuccess);
  EXPECT_EQ(found(), "out-of-bounds: weights[4]");
}

__global__ void fill_dynamic_shared() {
  HIP_DYNAMIC_SHARED(int, items)
  items[threadIdx.x] = 1;
}

TEST_F(bounds, dynamic_shared_memory_has_the_size_of_the_launch) {
  hipLaunchKernelGGL(fill_dynamic_shared, 1, 64, 256, nullptr);
  EXPECT_EQ(hipDeviceSynchronize(), hipSuccess);
  EXPECT_EQ(found(), "");
  hipLaunchKernelGGL(fill_dynamic_shared, 1, 64, 252, nullptr);
  EXPECT_NE(hipDeviceSynchronize(), hipSuccess);
  EXPECT_EQ(found(), "out-of-bounds: bytes 252..255 of dynamic shared memory");
}

TEST_F(bounds, copies_and_memsets) {
  std::array<char, 32> host{};
  char* const device = zeroed<char>(16);
  EXPECT_EQ(hipMemcpy(device, host.data(), 16, hipMemcpyHostToDevice), hipSuccess);
  EXPECT_EQ(hipMemcpy(device + 16, host.data(), 0, hipMemcpyHostToDevice), hipSuccess);
  EXPECT_EQ(found(), "");
  host.fill(7);
  EXPECT_NE(hipMemcpy(device, host.data(), 17, hipMemcpyHostToDevice), hipSuccess);
  EXPECT_NE(hipMemcpy(host.data(), device + 8, 16, hipMemcpyDeviceToHost), hipSuccess);
  EXPECT_NE(hipMemset(device + 1, 0, 16), hipSuccess);
  EXPECT_EQ(host[0], 7);
  EXPECT_EQ(found(),
            "out-of-bounds: bytes 0..16 of a 16-byte device allocation\n"
            "out-of-bounds: bytes 8..23 of a 16-byte device allocation\n"
            "out-of-bounds: bytes 1..16 of a 16-byte device allocation");
}

TEST_F(bounds, free_of_an_inner_pointer) {
  EXPECT_NE(hipFree(unwritten<int>(4) + 1), hipSuccess);
  EXPECT_EQ(found(), "out-of-bounds: byte 4 of a 16-byte device allocation");
}

TEST_F(lifetime, freed_memory_in_a_kernel_a_copy_and_a_free) {
  int* gone = nullptr;
  ASSERT_EQ(hipMalloc(&gone, 12), hipSuccess);
  EXPECT_EQ(run(1, store_at, gone, 1), hipSuccess);
  EXPECT_EQ(hipFree(gone), hipSuccess);
  EXPECT_EQ(hipFree(nullptr), hipSuccess);
  EXPECT_NE(unwritten<int>(3), gone);
  EXPECT_EQ(found(), "");

  int host = 0;
  EXPECT_NE(run(1, store_at, gone, 1), hipSuccess);
  EXPECT_NE(hipMemcpy(&host, gone, 4, hipMemcpyDeviceToHost), hipSuccess);
  EXPECT_NE(hipFree(gone), hipSuccess);
  ASSERT_EQ(found(),
            "use-after-free: index 1 of int[3]\n"
            "use-after-free: index 0 of int[3]\n"
            "use-after-free: index 0 of int[3]");
  EXPECT_EQ(findings().front().sides.at(1).action, "freed");
  EXPECT_EQ(findings().back().cause, "it is freed twice");
}

__global__ void load_vector(const int* in, int* out) {
  const int4& items = *reinterpret_cast<const int4*>(in);
  *out = items.x + items.w;
}

__global__ void copy_vector(const int* in, int* out) {
  *reinterpret_cast<int4*>(out) = *reinterpret_cast<const int4*>(in);
}

__global__ void store_four(int* out) {
  for (int index = 0; index < 4; ++index) out[index] = 9;
}

struct four_ints {
  int at[4];
};

__global__ void copy_four(const int* in, int* out) {
  *reinterpret_cast<four_ints*>(out) = *reinterpret_cast<const four_ints*>(in);
}

__global__ void copy_bytes(const char* in, char* out) { std::memcpy(out, in, 8); }
__global__ void add_one(unsigned long long* total) { atomicAdd(total, 1ULL); }

TEST_F(alignment, wide_accesses_of_narrow_types_are_silent) {
  int* const items = zeroed<int>(16);
  EXPECT_EQ(run(1, load_vector, items + 4, items), hipSuccess);
  EXPECT_EQ(run(1, store_four, items + 1), hipSuccess);
  EXPECT_EQ(run(1, copy_four, items + 1, items + 7), hipSuccess);
  char* const bytes = zeroed<char>(32);
  EXPECT_EQ(run(1, copy_bytes, bytes + 1, bytes + 11), hipSuccess);
  EXPECT_EQ(found(), "");
}

TEST_F(alignment, vector_needs_its_whole_size) {
  int* const items = zeroed<int>(16);
  EXPECT_NE(run(1, load_vector, items + 2, items), hipSuccess);
  ASSERT_EQ(found(), "misaligned: byte 8 of a 64-byte device allocation");
  EXPECT_EQ(findings().front().cause,
            "the type needs an address that is a multiple of 16, and this is 8 bytes past one");
}

TEST_F(alignment, copy_of_a_vector) {
#ifdef __clang__
  GTEST_SKIP() << "with clang, only lanewise-hipcc checks the alignment of a struct copy";
#endif
  int* const items = zeroed<int>(16);
  EXPECT_EQ(run(1, copy_vector, items, items + 8), hipSuccess);
  EXPECT_NE(run(1, copy_vector, items, items + 10), hipSuccess);
  EXPECT_EQ(found(), "misaligned: byte 40 of a 64-byte device allocation");
}

TEST_F(alignment, scalar) {
  EXPECT_NE(run(1, store_at, reinterpret_cast<int*>(zeroed<char>(16) + 2), 0), hipSuccess);
  EXPECT_EQ(found(), "misaligned: byte 2 of a 16-byte device allocation");
}

TEST_F(alignment, atomic) {
  EXPECT_NE(run(1, add_one, reinterpret_cast<unsigned long long*>(zeroed<int>(4) + 1)), hipSuccess);
  EXPECT_EQ(found(), "misaligned: byte 4 of a 16-byte device allocation");
}

}  // namespace
}  // namespace lanewise::sim
