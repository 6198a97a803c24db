// HIP as kernels see it: coordinates, arguments, shared memory, atomics, vectors and intrinsics.

#include <climits>

#include "sim/support/kernels.hpp"

namespace lanewise::sim::testing {
namespace {

__global__ void number_threads(int* out) {
  const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  const unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  out[block * blockDim.x * blockDim.y * blockDim.z + thread] += static_cast<int>(__lane_id()) + 1;
}

TEST(coordinates, number_every_thread_once_with_x_fastest) {
  under_every_schedule([](const scope& run) {
    const buffer<int> out(12 * 105);
    hipLaunchKernelGGL(number_threads, dim3(2, 3, 2), dim3(5, 7, 3), 0, nullptr, out);
    EXPECT_EQ(out.read(), table(12 * 105, [](int index) { return index % 105 % warpSize + 1; }));
    EXPECT_EQ(kinds(run), "");
  });
}

template <int Factor, class T>
__global__ void scale(T* item, T by) {
  *item *= Factor * by;
}

__global__ void convert(int* item, const int* optional, int2 pair, int last = 100) {
  *item += (optional == nullptr ? pair.x + pair.y : 0) + last;
}

TEST(launch, deduces_and_converts_arguments_as_a_call_does) {
  const scope run;
  const buffer<int> item(1, 1);
  int* const pointer = item;
  hipLaunchKernelGGL(scale<2>, 1, 1, 0, nullptr, pointer, 3);
  hipLaunchKernelGGL(HIP_KERNEL_NAME(scale<1, int>), 1, 1, 0, nullptr, item, short{2});
  hipLaunchKernelGGL(convert, 1, 1, 0, nullptr, item, {}, {1, 2}, 0);
  hipLaunchKernelGGL(convert, 1, 1, 0, nullptr, pointer, pointer, int2{});
  EXPECT_EQ(item.read()[0], 115);
  EXPECT_EQ(kinds(run), "");
}

__global__ void keep_in_shared(int* out) {
  __shared__ int fixed;
  HIP_DYNAMIC_SHARED(int, dynamic)
  if (threadIdx.x == 0) fixed = static_cast<int>(blockIdx.x);
  dynamic[threadIdx.x] = static_cast<int>(blockIdx.x * threadIdx.x);
  __nanosleep(1);
  const int all_low = __syncthreads_and(threadIdx.x < 1023 ? 1 : 0);
  if (threadIdx.x == 0) out[blockIdx.x] = fixed + dynamic[1023] + all_low;
}

TEST(shared_memory, belongs_to_one_block_while_several_are_resident) {
  const scope run;
  const buffer<int> out(3);
  hipLaunchKernelGGL(keep_in_shared, 3, 1024, 1024 * sizeof(int), nullptr, out);
  EXPECT_EQ(out.read(), (std::vector{0, 1024, 2048}));
  EXPECT_EQ(kinds(run), "");
}

/// The value that `operation` returns and the one that it leaves, on a word that holds `before`.
template <class T, class Operation>
std::vector<T> outcome(T before, Operation operation) {
  const buffer<T> words(2, before);
  detail::launch_body("atomic", 1, 1, 0, nullptr,
                      [at = static_cast<T*>(words), operation] { at[0] = operation(at + 1); });
  return words.read();
}

TEST(atomics, return_the_old_value_and_leave_the_new) {
  const scope run;
  EXPECT_EQ(outcome(INT_MAX, [](int* at) { return atomicAdd(at, 1); }), (std::vector{INT_MAX, INT_MIN}));
  EXPECT_EQ(outcome(0U, [](unsigned* at) { return atomicSub_block(at, 1); }), (std::vector{0U, UINT_MAX}));
  EXPECT_EQ(outcome(1.5, [](double* at) { return atomicAdd_system(at, 2); }), (std::vector{1.5, 3.5}));
  EXPECT_EQ(outcome(3, [](int* at) { return atomicMin(at, -4); }), (std::vector{3, -4}));
  EXPECT_EQ(outcome(-2.F, [](float* at) { return atomicMax(at, -1.F); }), (std::vector{-2.F, -1.F}));
  EXPECT_EQ(outcome(6ULL, [](auto* at) { return atomicAnd(at, 3) + atomicXor(at, 7) + atomicOr(at, 8); }),
            (std::vector{13ULL, 13ULL}));
  EXPECT_EQ(outcome(2.0, [](double* at) { return unsafeAtomicMin(at, 1); }), (std::vector{2.0, 1.0}));
  EXPECT_EQ(outcome(2.F, [](float* at) { return safeAtomicMax(at, 3); }), (std::vector{2.F, 3.F}));
  EXPECT_EQ(outcome(4U, [](unsigned* at) { return atomicInc(at, 4); }), (std::vector{4U, 0U}));
  EXPECT_EQ(outcome(0U, [](unsigned* at) { return atomicDec(at, 9); }), (std::vector{0U, 9U}));
  EXPECT_EQ(outcome(-1, [](int* at) { return atomicCAS(at, -1, 2); }), (std::vector{-1, 2}));
  EXPECT_EQ(outcome(5, [](int* at) { return atomicCAS(at, 4, 2); }), (std::vector{5, 5}));
  EXPECT_EQ(kinds(run), "");
}

/// The findings when one block hands a value to another through a flag.
std::string hand_over(int store_order, int scope_of_flag) {
  const scope run;
  const buffer<int> words(3);
  detail::launch_body("hand_over", 2, 1, 0, nullptr, [at = static_cast<int*>(words), store_order, scope_of_flag] {
    if (blockIdx.x == 0) {
      at[1] = 42;
      __hip_atomic_store(at, 1, store_order, scope_of_flag);
      return;
    }
    int expected = 1;
    while (!__hip_atomic_compare_exchange_strong(at, &expected, 2, __ATOMIC_RELAXED, __ATOMIC_RELAXED, scope_of_flag))
      expected = 1;
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent");
    __hip_atomic_fetch_add(at + 2, at[1] + __hip_atomic_load(at, __ATOMIC_ACQUIRE, scope_of_flag), __ATOMIC_SEQ_CST,
                           __HIP_MEMORY_SCOPE_SYSTEM);
  });
  EXPECT_EQ(words.read()[2], 44);
  return kinds(run);
}

TEST(atomics, builtins_carry_their_order_and_scope) {
  EXPECT_EQ(hand_over(__ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_AGENT), "");
  EXPECT_EQ(hand_over(__ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT), "global-race");
  EXPECT_TRUE(has_text(hand_over(__ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_WORKGROUP), "global-race"));
}

__global__ void move_floats(float* out) {
  const int next = static_cast<int>(threadIdx.x + 1) % 4 * 4;
  const float pulled = __hip_ds_bpermutef(next, static_cast<float>(threadIdx.x) / 2);
  const float pushed_back = __hip_ds_permutef(next, pulled);
  out[threadIdx.x] = 10 * pulled + __hip_ds_swizzlef(pushed_back, 0x801b);
}

TEST(data_share, moves_floats_under_hips_names) {
  expect_from_threads(move_floats, 4,
                      [](int thread) { return static_cast<float>((thread + 1) % 4 * 10 + 3 - thread) / 2; });
}

static_assert(__HIP_ARCH_HAS_WARP_SHUFFLE__ == 1 && __HIP_ARCH_HAS_DYNAMIC_PARALLEL__ == 0);
static_assert(alignof(int4) == 16 && alignof(short2) == 4 && alignof(uchar4) == 4 && sizeof(float3) == 12);
static_assert(std::is_trivial_v<double4> && std::is_standard_layout_v<int2>);
static_assert(2 * make_int3(1, 2, 3) - int3(1) == make_int3(1, 3, 5) &&
              -make_float2(1, 2) / 2 == make_float2(-0.5F, -1));
static_assert(__popc(0xf0) == 4 && __clz(0) == 32 && __clzll(1) == 63 && __ffs(8) == 4 && __ffsll(0) == 0);
static_assert(__brev(6) == 0x60000000 && __umulhi(1U << 31U, 6) == 3 && __mul24(0x1ffffff, 3) == -3);
static_assert(min(-1, 2) == -1 && max(1U, 2L) == 2 && __float_as_uint(1) == 0x3f800000);

}  // namespace
}  // namespace lanewise::sim::testing
