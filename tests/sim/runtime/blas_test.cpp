// hipBLAS, under cuBLAS's spellings.

#include <cublas_v2.h>

#include "sim/support/kernels.hpp"

namespace lanewise::sim::testing {
namespace {

using floats = std::vector<float>;
constexpr float zero = 0;
constexpr float one = 1;
constexpr float two = 2;

template <class T = float>
struct given : buffer<T> {
  given(std::initializer_list<T> values) : buffer<T>(values.size()) {
    const auto* const from = static_cast<const void*>(values.begin());
    EXPECT_EQ(cublasSetVector(static_cast<int>(values.size()), sizeof(T), from, 1, static_cast<void*>(*this), 1), 0);
  }
  [[nodiscard]] float2* complex() const { return reinterpret_cast<float2*>(static_cast<T*>(*this)); }
};
using array = given<>;

class blas : public ::testing::Test {
 protected:
  void SetUp() override { ASSERT_EQ(cublasCreate(&handle), CUBLAS_STATUS_SUCCESS); }
  void TearDown() override {
    EXPECT_EQ(cublasDestroy(handle), CUBLAS_STATUS_SUCCESS);
    EXPECT_EQ(kinds(run), expected);
  }

  scope run;
  cublasHandle_t handle = nullptr;
  std::string expected;
};

TEST_F(blas, multiplies_matrices_with_gaps_transposed_and_in_batches) {
  const array a{1, 2, -9, 3, 4, -9, 5, 6};  // 2 x 3
  const array b{1, 0, 2, 0, 1, 1};          // 3 x 2
  const array c{1, 1, -7, 1, 1};
  EXPECT_EQ(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 3, &two, a, 3, b, 3, &one, c, 3), 0);
  EXPECT_EQ(c.read(), (floats{23, 29, -7, 17, 21}));
  EXPECT_EQ(cublasSgemm(handle, CUBLAS_OP_T, CUBLAS_OP_T, 2, 2, 3, &one, b, 3, a, 3, &zero, c, 3), 0);
  EXPECT_EQ(c.read(), (floats{11, 8, -7, 14, 10}));
  EXPECT_EQ(
      cublasSgemmStridedBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 2, &one, a, 1, 3, b, 2, 2, &zero, c, 1, 1, 2),
      0);
  EXPECT_EQ(c.read(), (floats{1, 6, -7, 14, 10}));
  const given<float*> lists{a + 1, a + 3, c + 4, c};
  // NOLINTBEGIN(bugprone-multi-level-implicit-pointer-conversion): users pass their lists without a cast.
  EXPECT_EQ(
      cublasSgemmBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, &one, lists, 1, lists, 1, &zero, lists + 2, 1, 2),
      0);
  // NOLINTEND(bugprone-multi-level-implicit-pointer-conversion)
  EXPECT_EQ(c.read(), (floats{9, 6, -7, 14, 4}));
  EXPECT_EQ(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 1, 3, &zero, nullptr, 2, nullptr, 3, &two, c, 2), 0);
  EXPECT_EQ(c.read(), (floats{18, 12, -7, 14, 4}));
  ::testing::internal::CaptureStderr();
  EXPECT_EQ(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 3, &one, a, 1, b, 3, &one, c, 3),
            CUBLAS_STATUS_INVALID_VALUE);
  EXPECT_EQ(::testing::internal::GetCapturedStderr(),
            "lanewise: a BLAS product is refused: the leading dimension of A is 1, and must be at least 2\n");

  const array y{1, 0, 1, 0, 1};
  EXPECT_EQ(cublasSgemv(handle, CUBLAS_OP_T, 2, 3, &one, a, 3, b, -2, &one, y, 2), 0);
  EXPECT_EQ(y.read(), (floats{5, 0, 11, 0, 17}));
  EXPECT_EQ(cublasSger(handle, 2, 2, &two, a, 1, a + 3, 1, y, 2), 0);
  EXPECT_EQ(y.read(), (floats{11, 12, 19, 16, 17}));
}

TEST_F(blas, takes_complex_small_and_integer_types) {
  const array z{1, 2, 3, 4};
  const array product{0, 0};
  const float2 unit{1, 0};
  EXPECT_EQ(cublasCgemm(handle, CUBLAS_OP_C, CUBLAS_OP_N, 1, 1, 1, &unit, z.complex(), 1, z.complex() + 1, 1, &unit,
                        product.complex(), 1),
            0);
  EXPECT_EQ(product.read(), (floats{11, -2}));
  float2 dot{};
  EXPECT_EQ(cublasCdotu(handle, 2, z.complex(), 1, z.complex(), 1, &dot), 0);
  EXPECT_EQ((floats{dot.x, dot.y}), (floats{-10, 28}));
  const float2 imaginary{0, 1};
  EXPECT_EQ(cublasCscal(handle, 1, &imaginary, product.complex(), 1), 0);
  EXPECT_EQ(cublasCaxpy(handle, 1, &imaginary, z.complex(), 1, product.complex(), 1), 0);
  EXPECT_EQ(product.read(), (floats{0, 12}));

  const given<std::uint16_t> small{0x3e00, 0x4040, 0};  // A half of 1.5, and a bfloat16 of 3.
  const auto twice_the_square = [&](int index, cudaDataType a, cudaDataType b, cudaDataType c) {
    return cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, &two, small + index, a, 1, small + index, b, 1,
                        &zero, small + 2, c, 1, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
  };
  EXPECT_EQ(twice_the_square(0, CUDA_R_16F, CUDA_R_16F, CUDA_R_16F), 0);
  EXPECT_EQ(small.read()[2], 0x4480);
  EXPECT_EQ(twice_the_square(1, CUDA_R_16BF, CUDA_R_16BF, CUDA_R_16BF), 0);
  EXPECT_EQ(small.read()[2], 0x4190);
  ::testing::internal::CaptureStderr();
  EXPECT_EQ(twice_the_square(0, CUDA_R_16F, CUDA_R_16BF, CUDA_R_16F), CUBLAS_STATUS_NOT_SUPPORTED);
  EXPECT_EQ(twice_the_square(0, CUDA_R_16F, CUDA_R_16F, CUDA_R_16BF), CUBLAS_STATUS_NOT_SUPPORTED);
  EXPECT_TRUE(has_text(::testing::internal::GetCapturedStderr(), "do not go together"));
  const given<std::int8_t> bytes{-100, 50};
  const given<int> sum{1};
  const int integer = 1;
  EXPECT_EQ(cublasGemmEx(handle, CUBLAS_OP_T, CUBLAS_OP_N, 1, 1, 2, &integer, bytes, CUDA_R_8I, 2, bytes, CUDA_R_8I, 2,
                         &integer, sum, CUDA_R_32I, 1, CUBLAS_COMPUTE_32I, CUBLAS_GEMM_DEFAULT),
            0);
  EXPECT_EQ(sum.read()[0], 12501);
}

TEST_F(blas, works_on_vectors) {
  const array x{3, -4, 0};
  const array y{1, 1, 2};
  floats results(3);
  std::array<int, 2> indices{};
  EXPECT_EQ(cublasSnrm2(handle, 3, x, 1, results.data()) | cublasSasum(handle, 3, x, 1, &results[1]) |
                cublasSdot(handle, 3, x, 1, y, -1, &results[2]),
            0);
  EXPECT_EQ(results, (floats{5, 7, 2}));
  EXPECT_EQ(cublasIsamax(handle, 3, x, 1, indices.data()) | cublasIsamin(handle, 3, x, 1, &indices[1]), 0);
  EXPECT_EQ(indices, (std::array{2, 3}));
  EXPECT_EQ(cublasSaxpy(handle, 3, &two, x, 1, y, 1) | cublasSscal(handle, 2, &two, y, 2), 0);
  EXPECT_EQ(y.read(), (floats{14, -7, 4}));
  EXPECT_EQ(cublasSswap(handle, 1, x, 1, y, 1) | cublasScopy(handle, 2, x, 1, y + 1, 1), 0);
  EXPECT_EQ(y.read(), (floats{3, 14, -4}));
  EXPECT_EQ(cublasSrot(handle, 1, x, 1, y, 1, &zero, &one), 0);
  EXPECT_EQ((floats{x.read()[0], y.read()[0]}), (floats{3, -14}));

  floats rotation{3, 4, 0, 0};
  EXPECT_EQ(cublasSrotg(handle, rotation.data(), &rotation[1], &rotation[2], &rotation[3]), 0);
  EXPECT_EQ((floats{rotation[0], rotation[2], rotation[3]}), (floats{5, 0.6F, 0.8F}));
  floats scales{1, 1, 3};
  floats parameters(5);
  const float second = -14;
  EXPECT_EQ(cublasSrotmg(handle, scales.data(), &scales[1], &scales[2], &second, parameters.data()), 0);
  EXPECT_EQ(cublasSrotm(handle, 1, x, 1, y, 1, parameters.data()), 0);
  EXPECT_NEAR(y.read()[0], 0, 1e-6);
}

TEST_F(blas, runs_in_its_stream_and_in_graphs) {
  const array x{3, 4, 2};
  hipStream_t stream = nullptr;
  ASSERT_EQ(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking), hipSuccess);
  EXPECT_EQ(cublasSetStream(handle, stream) | cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE), 0);
  cublasPointerMode_t mode{};
  EXPECT_EQ(cublasGetPointerMode(handle, &mode), 0);
  EXPECT_EQ(mode, CUBLAS_POINTER_MODE_DEVICE);
  hipGraph_t graph = nullptr;
  hipGraphExec_t executable = nullptr;
  ASSERT_EQ(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal), hipSuccess);
  EXPECT_EQ(cublasSscal(handle, 2, x + 2, x, 1) | cublasSnrm2(handle, 2, x, 1, x + 2), 0);
  ASSERT_EQ(hipStreamEndCapture(stream, &graph), hipSuccess);
  ASSERT_EQ(hipGraphInstantiate(&executable, graph, 0), hipSuccess);
  EXPECT_EQ(hipGraphLaunch(executable, stream) | hipGraphLaunch(executable, stream) | hipStreamSynchronize(stream), 0);
  EXPECT_EQ(x.read(), (floats{60, 80, 100}));
  EXPECT_EQ(kinds(run), "");
  EXPECT_EQ(cublasSscal(handle, 2, x + 2, x, 1), 0);
  EXPECT_EQ(x.read()[0], 6000);
  expected = "stream-race";
}

TEST_F(blas, has_its_operands_checked_and_refuses_the_rest_by_name) {
  const array x{1, 2, 3};
  floats on_host(3);
  const auto status = cublasSgemv(handle, CUBLAS_OP_N, 2, 2, &one, x, 2, x, 1, &zero, x, 1);  // too small
  EXPECT_EQ(status, CUBLAS_STATUS_EXECUTION_FAILED);
  EXPECT_TRUE(is_at(run.findings().at(0).sides[0], "too small"));
  EXPECT_EQ(cublasSscal(handle, 3, &two, on_host.data(), 1), CUBLAS_STATUS_EXECUTION_FAILED);
  EXPECT_EQ(cublasSscal(handle, 3, x, x, 1), CUBLAS_STATUS_EXECUTION_FAILED);
  expected = "out-of-bounds, host-pointer, device-pointer";
  ::testing::internal::CaptureStderr();
  EXPECT_STREQ(cublasGetStatusName(cublasStrsm(handle, CUBLAS_SIDE_LEFT)), "HIPBLAS_STATUS_NOT_SUPPORTED");
  EXPECT_TRUE(has_text(::testing::internal::GetCapturedStderr(), "lanewise: cublasStrsm: "));
}

TEST_F(blas, names_the_pointer_mode) {
  const array x{1, 2, 3};
  EXPECT_EQ(cublasSasum(handle, 2, x, 1, x + 2), CUBLAS_STATUS_EXECUTION_FAILED);
  EXPECT_EQ(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE), 0);
  const floats on_host{2};
  EXPECT_EQ(cublasSscal(handle, 3, on_host.data(), x, 1), CUBLAS_STATUS_EXECUTION_FAILED);
  expected = "device-pointer, host-pointer";
  EXPECT_TRUE(has_text(run.findings().at(0).cause, "pointer mode takes scalars for host memory"));
  EXPECT_TRUE(has_text(run.findings().at(1).cause, "pointer mode takes scalars for device memory"));
}

TEST_F(blas, finds_a_result_that_overlaps_another_operand) {
  const array whole{1, 2, 3, 4, 5, 6, 7, 8, 9};
  // An LU factorisation updates its corner from the row and column that lie among it.
  EXPECT_EQ(
      cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 1, &one, whole + 1, 3, whole + 3, 3, &one, whole + 4, 3), 0);
  EXPECT_EQ(cublasSger(handle, 2, 2, &one, whole + 1, 1, whole + 3, -3, whole + 4, 3), 0);
  EXPECT_EQ(kinds(run), "");
  EXPECT_EQ(cublasSgemv(handle, CUBLAS_OP_N, 2, 2, &one, whole, 2, whole + 4, 1, &zero, whole + 5, 1), 0);  // in place
  EXPECT_EQ(cublasSgemmStridedBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 1, 1, &one, whole, 2, 0, whole, 1, 0, &zero,
                                      whole + 4, 2, 1, 2),
            0);
  expected = "global-race, global-race";
  EXPECT_TRUE(is_at(run.findings().at(0).sides[0], "in place"));
  EXPECT_TRUE(has_text(run.findings().at(0).cause, "overlaps one of its factors"));
  EXPECT_TRUE(has_text(run.findings().at(1).cause, "two results of the batch overlap"));
}

TEST(blas_on_two_devices, needs_peer_access_as_a_kernel_does) {
  const scope run({.devices = 2});
  const array x{1, 2, 3};
  cublasHandle_t handle = nullptr;
  ASSERT_EQ(hipDeviceSynchronize() | hipSetDevice(1), 0);
  ASSERT_EQ(cublasCreate(&handle), 0);
  float sum = 0;
  EXPECT_EQ(cublasSasum(handle, 3, x, 1, &sum), CUBLAS_STATUS_EXECUTION_FAILED);
  EXPECT_EQ(hipDeviceEnablePeerAccess(0, 0), hipSuccess);
  EXPECT_EQ(cublasSasum(handle, 3, x, 1, &sum), 0);
  EXPECT_EQ(sum, 6);
  EXPECT_EQ(cublasDestroy(handle), 0);
  EXPECT_EQ(hipDeviceDisablePeerAccess(0) | hipSetDevice(0), 0);
  ASSERT_EQ(kinds(run), "device-pointer");
  EXPECT_TRUE(has_text(run.findings().at(0).cause, "the call runs on device 1, and the memory is device 0's"));
}

}  // namespace
}  // namespace lanewise::sim::testing
