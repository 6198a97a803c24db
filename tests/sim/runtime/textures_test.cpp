// Textures and surfaces. How they filter is compared with a GPU in api_test.

#include "sim/support/kernels.hpp"

namespace lanewise::sim::testing {
namespace {

template <class Compute>
__global__ void compute_in(Compute compute, float* out) {
  *out = static_cast<float>(compute());
}

template <class Compute>
float on_device(Compute compute) {
  const buffer<float> out(1);
  hipLaunchKernelGGL(compute_in<Compute>, 1, 1, 0, nullptr, compute, out);
  return hipDeviceSynchronize() == hipSuccess ? out.read()[0] : -1;
}

hipTextureObject_t texture_of(const hipResourceDesc& resource, hipTextureFilterMode filter = hipFilterModePoint) {
  hipTextureDesc sampling{};
  sampling.filterMode = filter;
  hipTextureObject_t texture = nullptr;
  EXPECT_EQ(hipCreateTextureObject(&texture, &resource, &sampling, nullptr), hipSuccess);
  return texture;
}

hipResourceDesc resource_of(hipArray_t array) { return {hipResourceTypeArray, {.array = {array}}}; }

TEST(textures, fetch_from_linear_and_pitched_memory) {
  const scope run;
  const buffer<short2> pairs(3, short2{-5, 7});
  auto* const linear = texture_of({hipResourceTypeLinear, {.linear = {pairs, hipCreateChannelDesc<short2>(), 12}}});
  EXPECT_EQ(on_device([=] { return tex1Dfetch<short2>(linear, 2).x * tex1Dfetch<short2>(linear, 0).y; }), -35);
  EXPECT_EQ(on_device([=] { return tex1Dfetch<short2>(linear, 3).x + tex1Dfetch<short2>(linear, -1).x; }), 0);
  const buffer<std::uint16_t> halves(8, 0x3e00);
  auto* const pitched =
      texture_of({hipResourceTypePitch2D, {.pitch2D = {halves, hipCreateChannelDescHalf(), 2, 3, 8}}});
  EXPECT_EQ(on_device([=] { return tex2D<float>(pitched, 9, 1); }), 1.5);
  EXPECT_EQ(kinds(run), "");
  EXPECT_EQ(on_device([=] { return tex2D<float>(pitched, 1, 2); }), -1);
  EXPECT_EQ(hipDestroyTextureObject(linear), hipSuccess);
  EXPECT_EQ(on_device([=] { return tex1Dfetch<short2>(linear, 0).x; }), -1);
  EXPECT_EQ(kinds(run), "out-of-bounds, use-after-free");
}

TEST(textures, read_only_the_texels_that_count) {
  const scope run;
  const hipChannelFormatDesc format = hipCreateChannelDesc<float>();
  hipArray_t array = nullptr;
  ASSERT_EQ(hipMallocArray(&array, &format, 2, 2), hipSuccess);
  const std::array row{1.0F, 5.0F};
  EXPECT_EQ(hipMemcpy2DToArray(array, 0, 0, row.data(), 8, 8, 1, hipMemcpyHostToDevice), hipSuccess);
  EXPECT_EQ(hipMemcpy2DToArray(array, 4, 0, row.data(), 8, 8, 1, hipMemcpyHostToDevice), hipErrorInvalidValue);
  auto* const texture = texture_of(resource_of(array), hipFilterModeLinear);
  EXPECT_EQ(on_device([=] { return tex2D<float>(texture, 0.75F, 0.5F); }), 2);
  EXPECT_EQ(kinds(run), "");
  on_device([=] { return tex2D<float>(texture, 0.5F, 0.75F); });
  EXPECT_EQ(kinds(run), "uninitialized-read");
  EXPECT_EQ(hipFreeArray(array), hipSuccess);
  EXPECT_EQ(hipFreeArray(array), hipErrorInvalidValue);
  on_device([=] { return tex2D<float>(texture, 0, 0); });
  EXPECT_EQ(kinds(run), "uninitialized-read, use-after-free");
}

TEST(surfaces, keep_to_their_boundary_modes) {
  const scope run;
  hipChannelFormatDesc format = hipCreateChannelDesc(32, 0, 0, 0, hipChannelFormatKindSigned);
  hipArray_t array = nullptr;
  ASSERT_EQ(hipMallocArray(&array, &format, 2, 2, hipArraySurfaceLoadStore), hipSuccess);
  std::array items{1, 2, 3, 4};
  EXPECT_EQ(hipMemcpyToArray(array, 0, 0, items.data(), 16, hipMemcpyHostToDevice), hipSuccess);
  const hipResourceDesc resource = resource_of(array);
  hipSurfaceObject_t surface = nullptr;
  ASSERT_EQ(hipCreateSurfaceObject(&surface, &resource), hipSuccess);
  EXPECT_EQ(on_device([=] {
              surf2Dwrite(30, surface, 0, 1);
              surf2Dwrite(99, surface, 8, 0, hipBoundaryModeZero);
              return surf2Dread<int>(surface, 80, -3, hipBoundaryModeClamp) +
                     surf2Dread<int>(surface, 0, 2, hipBoundaryModeZero);
            }),
            2);
  EXPECT_EQ(hipMemcpy2DFromArray(items.data(), 8, array, 0, 0, 8, 2, hipMemcpyDeviceToHost), hipSuccess);
  EXPECT_EQ(items, (std::array{1, 2, 30, 4}));
  EXPECT_EQ(kinds(run), "");
  on_device([=] { return surf2Dread<int>(surface, 8, 1); });
  ASSERT_EQ(kinds(run), "out-of-bounds");
  EXPECT_EQ(run.findings()[0].message, "byte 8 of row 1 of slice 0 of a surface");
  EXPECT_EQ(hipDestroySurfaceObject(surface), hipSuccess);

  hipTextureDesc filtered{};
  filtered.filterMode = hipFilterModeLinear;
  hipTextureObject_t texture = nullptr;
  EXPECT_EQ(hipCreateTextureObject(&texture, &resource, &filtered, nullptr), hipErrorInvalidValue);
  format = {};
  EXPECT_EQ(hipGetChannelDesc(&format, array), hipSuccess);
  EXPECT_EQ(format.x, 32);
  EXPECT_EQ(hipFreeArray(array), hipSuccess);
  EXPECT_EQ(hipMalloc3DArray(&array, &format, {2, 2, 5}, hipArrayCubemap), hipErrorInvalidValue);
  format = hipCreateChannelDesc<float3>();
  EXPECT_EQ(hipMallocArray(&array, &format, 2), hipErrorInvalidChannelDescriptor);
}

}  // namespace
}  // namespace lanewise::sim::testing
