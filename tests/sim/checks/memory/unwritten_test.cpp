#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <random>
#include <vector>

#include "checked_test.hpp"

namespace lanewise::sim {
namespace {

using unwritten_memory = checked_test;

template <class T>
__global__ void copy_items(const T* in, T* out) {
  out[threadIdx.x] = in[threadIdx.x];
}

TEST_F(unwritten_memory, run_goes_on_and_repeats_are_counted) {
  int* const in = unwritten<int>(64);
  ASSERT_EQ(hipMemset(in, 0, 60 * sizeof(int)), hipSuccess);
  EXPECT_EQ(run(60, copy_items<int>, in, unwritten<int>(64)), hipSuccess);
  EXPECT_EQ(found(), "");
  EXPECT_EQ(run(64, copy_items<int>, in, unwritten<int>(64)), hipSuccess);
  ASSERT_EQ(found(), "uninitialized-read: bytes 240..243 of a 256-byte device allocation");
  EXPECT_EQ(findings().front().count, 4U);
  EXPECT_EQ(findings().front().sides.front().thread->thread, 60U);
}

TEST_F(unwritten_memory, is_exact_to_the_byte) {
  int* const in = unwritten<int>(1);
  ASSERT_EQ(hipMemset(in, 0, 3), hipSuccess);
  EXPECT_EQ(run(3, copy_items<char>, reinterpret_cast<char*>(in), unwritten<char>(3)), hipSuccess);
  EXPECT_EQ(found(), "");
  EXPECT_EQ(run(1, copy_items<int>, in, unwritten<int>(1)), hipSuccess);
  ASSERT_EQ(found(), "uninitialized-read: bytes 0..3 of a 4-byte device allocation");
  EXPECT_EQ(findings().front().cause, "no kernel, copy or memset has written 1 of its 4 bytes yet");
}

TEST_F(unwritten_memory, vector_load_of_three_written_items) {
  auto* const in = unwritten<int4>(1);
  ASSERT_EQ(hipMemset(in, 0, 12), hipSuccess);
  EXPECT_EQ(run(1, copy_items<int4>, in, unwritten<int4>(1)), hipSuccess);
  EXPECT_EQ(found(), "uninitialized-read: bytes 0..15 of a 16-byte device allocation");
}

TEST_F(unwritten_memory, device_copy_carries_the_state) {
  int* const half = unwritten<int>(2);
  int* const copy = zeroed<int>(2);
  ASSERT_EQ(hipMemset(half, 0, 4), hipSuccess);
  ASSERT_EQ(hipMemcpy(copy, half, 8, hipMemcpyDeviceToDevice), hipSuccess);
  EXPECT_EQ(run(1, copy_items<int>, copy, unwritten<int>(2)), hipSuccess);
  EXPECT_EQ(found(), "");
  EXPECT_EQ(run(2, copy_items<int>, copy, unwritten<int>(2)), hipSuccess);
  EXPECT_EQ(found(), "uninitialized-read: bytes 4..7 of an 8-byte device allocation");
}

TEST_F(unwritten_memory, copy_to_the_host_names_the_first_unwritten_bytes) {
  int* const items = unwritten<int>(8);
  std::array<int, 8> host{};
  ASSERT_EQ(hipMemset(items, 0, 8), hipSuccess);
  ASSERT_EQ(hipMemset(items + 4, 0, 12), hipSuccess);
  ASSERT_EQ(hipMemcpy(host.data(), items, 8, hipMemcpyDeviceToHost), hipSuccess);
  EXPECT_EQ(found(), "");
  ASSERT_EQ(hipMemcpy(host.data(), items, sizeof host, hipMemcpyDeviceToHost), hipSuccess);
  ASSERT_EQ(found(), "uninitialized-copy: bytes 8..15 of a 32-byte device allocation");
  EXPECT_EQ(findings().front().cause, "the copy takes 12 bytes that no kernel, copy or memset has written");
}

TEST_F(unwritten_memory, copy_to_pinned_memory_is_reported_once) {
  int* const staging = pinned<int>(2);
  ASSERT_EQ(hipMemcpy(staging, unwritten<int>(2), 8, hipMemcpyDeviceToHost), hipSuccess);
  EXPECT_NE(staging[1], 0);
  EXPECT_EQ(found(), "uninitialized-copy: bytes 0..7 of an 8-byte device allocation");
}

TEST_F(unwritten_memory, pinned_memory_is_written_by_the_host) {
  int* const in = pinned<int>(2);
  in[0] = 1;
  EXPECT_EQ(run(1, copy_items<int>, in, unwritten<int>(2)), hipSuccess);
  __atomic_store_n(&in[1], 2, __ATOMIC_RELAXED);
  EXPECT_EQ(run(2, copy_items<int>, in, unwritten<int>(2)), hipSuccess);
  EXPECT_EQ(found(), "");
  EXPECT_EQ(run(1, copy_items<int>, pinned<int>(1), unwritten<int>(1)), hipSuccess);
  EXPECT_EQ(found(), "uninitialized-read: bytes 0..3 of a 4-byte pinned allocation");
}

TEST_F(unwritten_memory, upload_from_pinned_memory_carries_the_state) {
  int* const staging = pinned<int>(2);
  int* const in = zeroed<int>(2);
  staging[0] = 1;
  ASSERT_EQ(hipMemcpy(in, staging, 8, hipMemcpyHostToDevice), hipSuccess);
  EXPECT_EQ(run(2, copy_items<int>, in, unwritten<int>(2)), hipSuccess);
  EXPECT_EQ(found(), "uninitialized-read: bytes 4..7 of an 8-byte device allocation");
}

TEST_F(unwritten_memory, host_reads_what_no_kernel_wrote_to_a_large_managed_allocation) {
  int* const out = managed<int>(std::size_t{1} << 20U);
  EXPECT_EQ(run(2, copy_items<int>, zeroed<int>(2), out), hipSuccess);
  EXPECT_EQ(out[1], 0);
  EXPECT_EQ(found(), "");
  const int stray = out[2];
  EXPECT_NE(stray, 0);
  EXPECT_EQ(found(), "uninitialized-read: bytes 8..11 of a 4194304-byte managed allocation");
}

TEST_F(unwritten_memory, what_fread_wrote_counts_and_the_rest_does_not) {
  constexpr std::size_t size = 1 << 16;
  std::vector<unsigned char> noise(size);
  std::ranges::generate(noise, [random = std::mt19937(1)]() mutable { return static_cast<unsigned char>(random()); });
  auto* const in = managed<unsigned char>(size + 64);
  std::FILE* const file = fmemopen(noise.data(), size, "r");
  ASSERT_EQ(std::fread(in, 1, size, file), size);
  ASSERT_EQ(std::fclose(file), 0);
  for (std::size_t at = 0; at < size / 2; at += 2) in[at] = 0;
  auto* const out = unwritten<int>(1024);
  for (std::size_t end = size; end > 0; end -= 1024)
    EXPECT_EQ(run(1024, copy_items<unsigned char>, in + end - 1024, reinterpret_cast<unsigned char*>(out)), hipSuccess);
  EXPECT_EQ(found(), "");
  EXPECT_EQ(run(1, copy_items<int>, reinterpret_cast<int*>(in + size), out), hipSuccess);
  EXPECT_EQ(found(), "uninitialized-read: bytes 65536..65539 of a 65600-byte managed allocation");
}

__global__ void count_threads(int* total) { atomicAdd(total, 1); }

TEST_F(unwritten_memory, counter_that_was_never_zeroed) {
  EXPECT_EQ(run(64, count_threads, zeroed<int>(1)), hipSuccess);
  EXPECT_EQ(found(), "");
  EXPECT_EQ(run(64, count_threads, unwritten<int>(1)), hipSuccess);
  EXPECT_EQ(found(), "uninitialized-read: bytes 0..3 of a 4-byte device allocation");
}

__global__ void read_tile(unsigned blocks_that_write, int* out) {
  __shared__ struct {
    int flag;
    int rows[4][8];
  } tile;
  if (blockIdx.x < blocks_that_write) tile.rows[2][threadIdx.x + 5] = 1;
  __syncthreads();
  out[blockIdx.x] = tile.rows[2][5];
}

TEST_F(unwritten_memory, each_block_starts_with_fresh_shared_memory) {
  hipLaunchKernelGGL(read_tile, 40, 1, 0, nullptr, 40U, unwritten<int>(40));
  EXPECT_EQ(found(), "");
  hipLaunchKernelGGL(read_tile, 40, 1, 0, nullptr, 39U, unwritten<int>(40));
  ASSERT_EQ(found(), "uninitialized-read: tile.rows[2][5]");
  EXPECT_EQ(findings().front().sides.front().thread->block, 39U);
}

__global__ void read_never_written(int* out) {
  __shared__ int total;
  *out = total;
}

TEST_F(unwritten_memory, shared_variable_that_nothing_writes) {
  EXPECT_EQ(run(1, read_never_written, unwritten<int>(1)), hipSuccess);
  EXPECT_EQ(found(), "uninitialized-read: total");
}

__global__ void read_dynamic_shared(unsigned index, int* out) {
  HIP_DYNAMIC_SHARED(int, items)
  items[0] = 1;
  *out = items[index];
}

TEST_F(unwritten_memory, dynamic_shared_memory) {
  hipLaunchKernelGGL(read_dynamic_shared, 1, 1, 8, nullptr, 0U, unwritten<int>(1));
  EXPECT_EQ(found(), "");
  hipLaunchKernelGGL(read_dynamic_shared, 1, 1, 8, nullptr, 1U, unwritten<int>(1));
  EXPECT_EQ(found(), "uninitialized-read: bytes 4..7 of dynamic shared memory");
}

struct with_constructor {
  __device__ with_constructor() {}  // NOLINT(modernize-use-equals-default): this is what needs a guard variable.
  int value;
};

__global__ void use_guarded_variable(int* out) {
  __shared__ with_constructor item;
  if (threadIdx.x == 0) item.value = 1;
  __syncthreads();
  out[threadIdx.x] = item.value;
}

TEST_F(unwritten_memory, guard_variables_are_not_user_memory) {
  EXPECT_EQ(run(128, use_guarded_variable, unwritten<int>(128)), hipSuccess);
  EXPECT_EQ(found(), "");
}

struct bytes_24 {
  char at[24];
};

__global__ void write_with_library_calls(bytes_24* out, bytes_24 given) {
  std::memset(&out[0], 0, sizeof given);
  std::memcpy(&out[1], &given, sizeof given);
  __builtin_memcpy(&out[2], &given, sizeof given);
  __builtin_memset(&out[3], 0, sizeof given);
  std::copy_n(given.at, sizeof given, out[4].at);
  std::fill_n(out[5].at, sizeof given, char{1});
  out[6] = {};
  __builtin_memcpy(out[7].at, &given, 8);
  __builtin_memmove(out[7].at + 8, &given, 16);
}

TEST_F(unwritten_memory, memcpy_and_its_kin_count_as_writes) {
  auto* const items = unwritten<bytes_24>(8);
  EXPECT_EQ(run(1, write_with_library_calls, items, bytes_24{}), hipSuccess);
  EXPECT_EQ(run(8, copy_items<bytes_24>, items, unwritten<bytes_24>(8)), hipSuccess);
  EXPECT_EQ(found(), "");
}

__global__ void store_math_results(float value, float* reals, int* integers) {
  sincosf(value, &reals[0], &reals[1]);
  reals[3] = modff(value, &reals[2]) + frexpf(value, &integers[0]) + remquof(value, 1, &integers[1]);
}

TEST_F(unwritten_memory, results_of_math_functions_count_as_writes) {
  auto* const reals = unwritten<float>(4);
  int* const integers = unwritten<int>(2);
  EXPECT_EQ(run(1, store_math_results, 2.25F, reals, integers), hipSuccess);
  EXPECT_EQ(run(4, copy_items<float>, reals, unwritten<float>(4)), hipSuccess);
  EXPECT_EQ(run(2, copy_items<int>, integers, unwritten<int>(2)), hipSuccess);
  EXPECT_EQ(found(), "");
}

template <class First, class Second>
struct padded {
  First first;
  Second second;
};

template <class T>
__global__ void set_fields(T* out, bool both) {
  out[threadIdx.x].first = 1;
  if (both) out[threadIdx.x].second = 2;
}

template <class T>
__global__ void copy_through_shared(T* out) {
  __shared__ T items[2];
  items[threadIdx.x].first = 1;
  items[threadIdx.x].second = 2;
  __syncthreads();
  const T item = items[1 - threadIdx.x];
  out[threadIdx.x] = item;
}

template <class T>
__global__ void copy_by_words(const T* in, T* out) {
  for (std::size_t at = 0; at < 2 * sizeof(T); at += 4)
    std::memcpy(reinterpret_cast<char*>(out) + at, reinterpret_cast<const char*>(in) + at, 4);
}

template <class T>
class padding : public checked_test {};
using padded_types = testing::Types<padded<int, char>, padded<char, int>, padded<double, int>, padded<short, double>>;
TYPED_TEST_SUITE(padding, padded_types, );

TYPED_TEST(padding, is_silent_in_a_copy) {
  auto* const in = this->template unwritten<TypeParam>(2);
  auto* const out = this->template unwritten<TypeParam>(2);
  EXPECT_EQ(this->run(2, set_fields<TypeParam>, in, true), hipSuccess);
  EXPECT_EQ(this->run(2, copy_items<TypeParam>, in, out), hipSuccess);
  EXPECT_EQ(this->run(1, copy_by_words<TypeParam>, in, out), hipSuccess);
  EXPECT_EQ(this->run(2, copy_through_shared<TypeParam>, out), hipSuccess);
  std::array<TypeParam, 2> host{};
  EXPECT_EQ(hipMemcpy(host.data(), in, sizeof host, hipMemcpyDeviceToHost), hipSuccess);
  EXPECT_EQ(this->found(), "");
}

TYPED_TEST(padding, does_not_hide_an_unwritten_field) {
  auto* const in = this->template unwritten<TypeParam>(1);
  EXPECT_EQ(this->run(1, set_fields<TypeParam>, in, false), hipSuccess);
  EXPECT_EQ(this->run(1, copy_items<TypeParam>, in, this->template unwritten<TypeParam>(1)), hipSuccess);
  ASSERT_EQ(this->findings().size(), 1U);
  EXPECT_EQ(this->findings().front().kind, finding_kind::uninitialized_read);
}

struct flags {
  unsigned first : 3;
  unsigned second : 7;
};

struct tagged {
  int tag;
  union {
    int small;
    int large[3];
  };
};

__global__ void set_small(tagged* out) {
  out->tag = 0;
  out->small = 1;
}

TEST_F(unwritten_memory, bit_fields_and_unions_are_silent) {
  auto* const bits = unwritten<flags>(1);
  EXPECT_EQ(run(1, set_fields<flags>, bits, true), hipSuccess);
  EXPECT_EQ(run(1, copy_items<flags>, bits, unwritten<flags>(1)), hipSuccess);
  auto* const variant = unwritten<tagged>(1);
  EXPECT_EQ(run(1, set_small, variant), hipSuccess);
  EXPECT_EQ(run(1, copy_items<tagged>, variant, unwritten<tagged>(1)), hipSuccess);
  EXPECT_EQ(found(), "");
}

}  // namespace
}  // namespace lanewise::sim
