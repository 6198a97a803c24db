// HIP's math, integer intrinsics, rounding modes and 16-bit floats.

#include <lanewise/lane/radix_key.hpp>

#include <hip/hip_bf16.h>
#include <hip/hip_bfloat16.h>
#include <hip/hip_complex.h>
#include <hip/hip_fp16.h>

#include <bit>
#include <cfenv>
#include <cfloat>

#include "sim/support/kernels.hpp"

namespace lanewise::sim::testing {
namespace {

TEST(intrinsics, shift_pick_and_average_bits) {
  EXPECT_EQ(__byte_perm(0x33221100, 0x77665544, 0x7140), 0x77114400);
  EXPECT_EQ(__funnelshift_l(0xaabbccdd, 0x11223344, 40), 0x223344aa);
  EXPECT_EQ(__funnelshift_lc(0xaabbccdd, 0x11223344, 40), 0xaabbccdd);
  EXPECT_EQ(__funnelshift_r(0xaabbccdd, 0x11223344, 40), 0x44aabbcc);
  EXPECT_EQ(__builtin_amdgcn_alignbit(0x11223344, 0xaabbccdd, 8), 0x44aabbcc);
  EXPECT_EQ(__builtin_amdgcn_ubfe(0xabcd, 4, 8), 0xbc);
  EXPECT_EQ(__bitinsert_u64(0xffff00000000, 0x100, 36, 8), 0xf00f00000000);
  EXPECT_EQ(std::pair(__hadd(INT_MAX, INT_MAX - 1), __rhadd(-3, 0)), std::pair(INT_MAX - 1, -1));
  EXPECT_EQ(std::pair(__uhadd(UINT_MAX, 2), __urhadd(1, 2)), std::pair(0x80000000U, 2U));
  EXPECT_EQ(std::pair(__sad(INT_MIN, INT_MAX, 2), __usad(2, 7, 1)), std::pair(1U, 6U));
  EXPECT_EQ(__hiloint2double(__double2hiint(-0.1), __double2loint(-0.1)), -0.1);
}

TEST(math, has_the_functions_that_the_c_library_lacks) {
  EXPECT_DOUBLE_EQ(erf(erfinv(0.3)), 0.3);
  EXPECT_FLOAT_EQ(erfcf(erfcinvf(1.5F)), 1.5F);
  EXPECT_NEAR(normcdfinv(0.975), 1.959963984540054, 1e-14);
  EXPECT_NEAR(normcdf(1.959963984540054), 0.975, 1e-15);
  EXPECT_NEAR(erfcx(1.0), 0.427583576155807, 1e-15);
  EXPECT_NEAR(erfcx(100.0), erfcx(nextafter(100.0, 0.0)), 1e-16);
  EXPECT_NEAR(cyl_bessel_i1(-1.0), -0.565159103992485, 1e-15);
  EXPECT_EQ(std::pair(cyl_bessel_i0(-1e9), erfinv(-1.0)), std::pair(HUGE_VAL, -HUGE_VAL));
  EXPECT_TRUE(isnan(erfinv(1.5)) && isnan(erfcinv(-1.0)) && isnan(sinpi(HUGE_VAL)));
  double sine = 1;
  double cosine = 0;
  sincospi(1e15 + 1, &sine, &cosine);
  EXPECT_EQ(std::pair(sine, cosine), std::pair(0.0, -1.0));
  const float parts[] = {2, 3, 6};
  EXPECT_EQ(std::pair(normf(3, parts), norm4d(1, 1, 1, 1)), std::pair(7.0F, 2.0));
  EXPECT_EQ(std::pair(rcbrtf(8), __frsqrt_rn(16)), std::pair(0.5F, 0.25F));
}

TEST(math, has_complex_numbers) {
  const hipComplex a = make_hipComplex(1, 2);
  const hipComplex b = make_hipFloatComplex(3, -4);
  EXPECT_EQ(hipCfmaf(a, b, a), make_float2(12, 4));
  EXPECT_EQ(hipCdivf(make_hipComplex(11, 2), b), a);
  EXPECT_EQ(hipComplexDoubleToFloat(hipCsub(hipComplexFloatToDouble(a), {3, -4})), make_float2(-2, 6));
  EXPECT_EQ((std::array{hipCrealf(b), hipCimagf(b), hipCabsf(b)}), (std::array{3.F, -4.F, 5.F}));
}

TEST(vectors, and_halves_step_by_one) {
  int2 whole{1, 5};
  EXPECT_EQ(whole++, make_int2(1, 5));
  EXPECT_EQ(--whole, make_int2(1, 5));
  EXPECT_TRUE(whole != 1 && int2(5) == 5);
  half2 pair = make_half2(1, 2048);
  EXPECT_EQ(__half22float2(++pair), make_float2(2, 2048));
  EXPECT_EQ(pair.x--, 2);
  EXPECT_EQ(pair.x, 1);
}

TEST(rounding, follows_each_mode_and_leaves_the_hosts_alone) {
  EXPECT_EQ(__fadd_ru(1, 1e-30F), 1 + FLT_EPSILON);
  EXPECT_EQ(__fsub_rz(1, 1e-30F), 1 - FLT_EPSILON / 2);
  EXPECT_EQ(__fadd_rn(1, 1e-30F), 1);
  EXPECT_EQ(__ddiv_ru(1, 3), nextafter(__drcp_rd(3), 1.0));
  EXPECT_EQ(__fsqrt_ru(2), nextafterf(__fsqrt_rd(2), 2));
  EXPECT_EQ(__fmul_rz(FLT_MAX, 2), FLT_MAX);
  EXPECT_EQ(__fma_rd(-1, 1, -1e-300), -1 - DBL_EPSILON);
  EXPECT_EQ(__int2float_ru((1 << 24) + 1), (1 << 24) + 2);
  EXPECT_EQ(__ull2double_rz(~0ULL), 0x1p64 - 2048);
  EXPECT_EQ((std::array{__float2int_rn(-2.5F), __float2int_rz(-2.5F), __float2int_ru(2.1F), __float2int_rd(-2.1F)}),
            (std::array{-2, -2, 3, -3}));
  EXPECT_EQ((std::array{__float2uint_rn(-5), __float2uint_rn(1e20F), __float2uint_rn(NAN)}),
            (std::array{0U, UINT_MAX, 0U}));
  EXPECT_EQ(std::fegetround(), FE_TONEAREST);
}

TEST(half, converts_as_the_host_compiler_does) {
  for (unsigned bits = 0; bits <= 0xffff; ++bits) {
    const auto pattern = static_cast<unsigned short>(bits);
    const auto value = static_cast<float>(std::bit_cast<_Float16>(pattern));
    ASSERT_EQ(__hisnan(__ushort_as_half(pattern)), isnan(value));
    if (isnan(value)) continue;
    ASSERT_EQ(__float_as_uint(__ushort_as_half(pattern)), __float_as_uint(value));
    // The value itself, a tie with the next, and either side of that.
    for (const unsigned offset : {0U, 0xfffU, 0x1000U, 0x1001U}) {
      const float near = isinf(value) ? value : __uint_as_float(__float_as_uint(value) + offset);
      ASSERT_EQ(__half_as_ushort(near), std::bit_cast<unsigned short>(static_cast<_Float16>(near))) << near;
    }
  }
  EXPECT_EQ((std::array<float, 4>{__float2half_rz(1e9F), __float2half_rd(-1e9F), __float2half_ru(1e-20F),
                                  __int2half_ru(2049)}),
            (std::array{65504.0F, -INFINITY, 0x1p-24F, 2050.0F}));
  EXPECT_TRUE(__hisnan(__float2half(NAN)));
}

TEST(half, rounds_each_operation_alone_and_in_pairs) {
  const half big = 2048;
  EXPECT_EQ(big + half(1), 2048);
  EXPECT_EQ(big + 1.0F, 2049);
  EXPECT_EQ(__hfma(half(3), 683, 1), 2050);
  EXPECT_EQ(__hadd_sat(big, big), 1);
  EXPECT_EQ(__half2int_rd(-hsqrt(half(2))), -2);
  EXPECT_EQ(__hisinf(-big * big), -1);
  EXPECT_TRUE(__hltu(half(NAN), big) && !__hlt(half(NAN), big) && !__hne(half(NAN), big));

  half2 pair = __floats2half2_rn(1, 4);
  pair *= __float2half2_rn(3);
  EXPECT_EQ(__half22float2(pair), make_float2(3, 12));
  EXPECT_TRUE(__hgt2(pair, __lowhigh2highlow(pair)) == make_half2(0, 1));
  EXPECT_FALSE(__hbeq2(pair, __low2half2(pair)));
  EXPECT_TRUE(__hisnan2(__hmax2_nan(pair, {NAN, 1})) == make_half2(1, 0));
  EXPECT_TRUE(__hisinf2(__hmin2_nan(pair, {INFINITY, -INFINITY})) == make_half2(0, 1));
}

TEST(bfloat16, keeps_the_upper_half_of_a_float) {
  for (unsigned bits = 0; bits <= 0x7f80; ++bits) {
    const float value = __uint_as_float(bits << 16U);
    ASSERT_EQ(__bfloat162float(__ushort_as_bfloat16(static_cast<unsigned short>(bits))), value);
    if (isinf(value)) continue;
    const float tie = __uint_as_float(bits << 16U | 0x8000U);
    ASSERT_EQ(hip_bfloat16(tie).data, bits + bits % 2);
    ASSERT_EQ(hip_bfloat16(tie, hip_bfloat16::truncate).data, bits);
  }
  EXPECT_EQ(hip_bfloat16(256) + hip_bfloat16(1), 256);
}

template <radix_key Key>
void expect_digits_in_order() {
  const radix_digit<Key> digit(0, key_bits<Key>);
  EXPECT_TRUE(digit(Key(-2.0F)) < digit(Key(-1.0F)) && digit(Key(-1.0F)) < digit(Key(0.0F)) &&
              digit(Key(0.0F)) < digit(Key(0.5F)));
}

TEST(half, and_bfloat16_are_keys_for_the_librarys_sort) {
  expect_digits_in_order<__half>();
  expect_digits_in_order<hip_bfloat16>();
  expect_digits_in_order<__hip_bfloat16>();
}

__global__ void add_halves(half* single, __hip_bfloat162* pair) {
  atomicAdd(single, __shfl_xor(half(threadIdx.x), 1));
  unsafeAtomicAdd(pair, {1, -2});
}

TEST(half, works_in_shuffles_and_atomics) {
  const scope run;
  const buffer<half> single(1, 0);
  const buffer<__hip_bfloat162> pair(1, {0, 0});
  hipLaunchKernelGGL(add_halves, 2, 32, 0, nullptr, single, pair);
  EXPECT_EQ(single.read()[0], 992);
  EXPECT_EQ(__bfloat1622float2(pair.read()[0]), make_float2(64, -128));
  EXPECT_EQ(kinds(run), "");
}

}  // namespace
}  // namespace lanewise::sim::testing
