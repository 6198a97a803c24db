#pragma once

// hipBLAS's types, and the few calls that all its typed ones come down to. The constants have cuBLAS's numbers.

#include <hip/hip_runtime_api.h>
#include <hip/library_types.h>

#include <cstdint>

// NOLINTBEGIN(performance-enum-size): hipBLAS's enumerations are as wide as an int.
enum hipblasStatus_t : int {
  HIPBLAS_STATUS_SUCCESS = 0,
  HIPBLAS_STATUS_NOT_INITIALIZED = 1,
  HIPBLAS_STATUS_ALLOC_FAILED = 3,
  HIPBLAS_STATUS_INVALID_VALUE = 7,
  HIPBLAS_STATUS_ARCH_MISMATCH = 8,
  HIPBLAS_STATUS_MAPPING_ERROR = 11,
  HIPBLAS_STATUS_EXECUTION_FAILED = 13,
  HIPBLAS_STATUS_INTERNAL_ERROR = 14,
  HIPBLAS_STATUS_NOT_SUPPORTED = 15,
  HIPBLAS_STATUS_LICENSE_ERROR = 16,
};

enum hipblasOperation_t : int {
  HIPBLAS_OP_N = 0,
  HIPBLAS_OP_T = 1,
  HIPBLAS_OP_C = 2,
};

enum hipblasPointerMode_t : int {
  HIPBLAS_POINTER_MODE_HOST = 0,
  HIPBLAS_POINTER_MODE_DEVICE = 1,
};

enum hipblasFillMode_t : int {
  HIPBLAS_FILL_MODE_LOWER = 0,
  HIPBLAS_FILL_MODE_UPPER = 1,
  HIPBLAS_FILL_MODE_FULL = 2,
};

enum hipblasDiagType_t : int {
  HIPBLAS_DIAG_NON_UNIT = 0,
  HIPBLAS_DIAG_UNIT = 1,
};

enum hipblasSideMode_t : int {
  HIPBLAS_SIDE_LEFT = 0,
  HIPBLAS_SIDE_RIGHT = 1,
};

enum hipblasAtomicsMode_t : int {
  HIPBLAS_ATOMICS_NOT_ALLOWED = 0,
  HIPBLAS_ATOMICS_ALLOWED = 1,
};

enum hipblasMath_t : int {
  HIPBLAS_DEFAULT_MATH = 0,
  HIPBLAS_TENSOR_OP_MATH = 1,
  HIPBLAS_PEDANTIC_MATH = 2,
  HIPBLAS_TF32_TENSOR_OP_MATH = 3,
  HIPBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16,
};

enum hipblasGemmAlgo_t : int {
  HIPBLAS_GEMM_DEFAULT = -1,
  HIPBLAS_GEMM_DFALT = -1,
  HIPBLAS_GEMM_DEFAULT_TENSOR_OP = 99,
  HIPBLAS_GEMM_DFALT_TENSOR_OP = 99,
};

enum hipblasComputeType_t : int {
  HIPBLAS_COMPUTE_16F = 64,
  HIPBLAS_COMPUTE_16F_PEDANTIC = 65,
  HIPBLAS_COMPUTE_32F = 68,
  HIPBLAS_COMPUTE_32F_PEDANTIC = 69,
  HIPBLAS_COMPUTE_64F = 70,
  HIPBLAS_COMPUTE_64F_PEDANTIC = 71,
  HIPBLAS_COMPUTE_32I = 72,
  HIPBLAS_COMPUTE_32I_PEDANTIC = 73,
  HIPBLAS_COMPUTE_32F_FAST_16F = 74,
  HIPBLAS_COMPUTE_32F_FAST_16BF = 75,
  HIPBLAS_COMPUTE_32F_FAST_TF32 = 77,
};
// NOLINTEND(performance-enum-size)

using hipblasHandle_t = struct hipblasContext*;

extern "C" {

hipblasStatus_t hipblasCreate(hipblasHandle_t* handle);
hipblasStatus_t hipblasDestroy(hipblasHandle_t handle);
hipblasStatus_t hipblasSetStream(hipblasHandle_t handle, hipStream_t stream);
hipblasStatus_t hipblasGetStream(hipblasHandle_t handle, hipStream_t* stream);
hipblasStatus_t hipblasSetPointerMode(hipblasHandle_t handle, hipblasPointerMode_t mode);
hipblasStatus_t hipblasGetPointerMode(hipblasHandle_t handle, hipblasPointerMode_t* mode);
hipblasStatus_t hipblasSetMathMode(hipblasHandle_t handle, hipblasMath_t mode);
hipblasStatus_t hipblasGetMathMode(hipblasHandle_t handle, hipblasMath_t* mode);
const char* hipblasStatusToString(hipblasStatus_t status);

}  // extern "C"

namespace lanewise::sim::detail::blas {

/// A matrix by columns, a vector, or a scalar.
struct operand {
  const void* data = nullptr;
  hipDataType type = HIP_R_32F;
  std::int64_t step = 1;          ///< From one column to the next, or from one item of a vector to the next.
  std::int64_t batch_stride = 0;  ///< From one matrix or vector of a batch to the next.
  bool is_list = false;           ///< `data` is a device array of pointers, one for each of the batch.
};

enum class product_form : std::uint8_t { matrices, matrix_and_vector, vectors };

/// C = alpha op(A) op(B) + beta C, where C has m rows and n columns. A null `beta` in a product of vectors is 1.
struct product {
  product_form form;
  hipblasOperation_t on_a, on_b;
  std::int64_t m, n, k;
  hipDataType scalar_type;
  const void *alpha, *beta;
  operand a, b, c;
  std::int64_t batch = 1;
};

enum class routine : std::uint8_t { amax, amin, asum, nrm2, dot, dotc, axpy, scal, copy, swap, rot, rotm };

/// A call of level 1. `first` and `second` are its scalars or its result, in their order.
struct vector_call {
  routine kind;
  std::int64_t n;
  operand x, y{}, first{}, second{};
};

hipblasStatus_t multiply(hipblasHandle_t handle, const product& call);
hipblasStatus_t apply(hipblasHandle_t handle, const vector_call& call);

/// rotg's four scalars, or with a fifth, rotmg's.
hipblasStatus_t make_rotation(hipblasHandle_t handle, hipDataType type, void* a, void* b, void* c, const void* d,
                              void* parameters);

/// Says that the call is not supported.
hipblasStatus_t refuse(const char* function);

}  // namespace lanewise::sim::detail::blas
