#pragma once

// hipBLAS, as the simulator provides it: GEMM, GEMV, GER and level 1. docs/support.md says how it differs from a GPU's.

#include <lanewise/sim/blas/core.hpp>
#include <lanewise/sim/blas/unsupported.hpp>

#include <cstddef>
#include <cstdint>

using hipblasHalf = std::uint16_t;
using hipblasComplex = float2;
using hipblasDoubleComplex = double2;
using hipblasDatatype_t = hipDataType;
inline constexpr hipDataType HIPBLAS_R_32F = HIP_R_32F;
inline constexpr hipDataType HIPBLAS_R_64F = HIP_R_64F;
inline constexpr hipDataType HIPBLAS_R_16F = HIP_R_16F;
inline constexpr hipDataType HIPBLAS_R_8I = HIP_R_8I;
inline constexpr hipDataType HIPBLAS_C_32F = HIP_C_32F;
inline constexpr hipDataType HIPBLAS_C_64F = HIP_C_64F;
inline constexpr hipDataType HIPBLAS_R_32I = HIP_R_32I;
inline constexpr hipDataType HIPBLAS_R_16B = HIP_R_16BF;

namespace lanewise::sim::detail::blas {

inline hipblasStatus_t status_of(hipError_t error) {
  return error == hipSuccess ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_MAPPING_ERROR;
}

/// Copies `columns` of `rows` items each.
LANEWISE_SIM_WRAPPER hipblasStatus_t copy_columns(int rows, int columns, int item_bytes, const void* from,
                                                  int from_step, void* to, int to_step, hipMemcpyKind kind,
                                                  const hipStream_t* stream) {
  if (rows < 0 || columns < 0 || item_bytes <= 0 || from_step <= 0 || to_step <= 0) return HIPBLAS_STATUS_INVALID_VALUE;
  const auto item = static_cast<std::size_t>(item_bytes);
  std::size_t width = static_cast<std::size_t>(rows) * item;
  auto height = static_cast<std::size_t>(columns);
  std::size_t from_pitch = static_cast<std::size_t>(from_step) * item;
  std::size_t to_pitch = static_cast<std::size_t>(to_step) * item;
  if (from_step == rows && to_step == rows) {
    from_pitch = to_pitch = width *= height;
    height = 1;
  }
  return status_of(stream != nullptr ? hipMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height, kind, *stream)
                                     : hipMemcpy2D(to, to_pitch, from, from_pitch, width, height, kind));
}

/// The type of alpha and beta in a call that names how to compute.
inline hipDataType scalars_of(hipDataType computed, hipDataType /*result*/) { return computed; }
inline hipDataType scalars_of(hipblasComputeType_t computed, hipDataType result) {
  if (result == HIP_C_32F || result == HIP_C_64F || result == HIP_R_64F || result == HIP_R_32I) return result;
  return computed == HIPBLAS_COMPUTE_16F || computed == HIPBLAS_COMPUTE_16F_PEDANTIC ? HIP_R_16F : HIP_R_32F;
}

LANEWISE_SIM_WRAPPER hipblasStatus_t gemm(hipblasHandle_t handle, hipblasOperation_t on_a, hipblasOperation_t on_b,
                                          int m, int n, int k, hipDataType type, const void* alpha, const void* beta,
                                          operand a, operand b, operand c, int batch = 1) {
  return multiply(handle, {product_form::matrices, on_a, on_b, m, n, k, type, alpha, beta, a, b, c, batch});
}

LANEWISE_SIM_WRAPPER hipblasStatus_t gemv(hipblasHandle_t handle, hipblasOperation_t on_a, int m, int n,
                                          const void* alpha, const void* beta, operand a, operand x, operand y,
                                          int batch = 1) {
  const bool is_upright = on_a == HIPBLAS_OP_N;
  return multiply(handle, {product_form::matrix_and_vector, on_a, HIPBLAS_OP_N, is_upright ? m : n, 1,
                           is_upright ? n : m, a.type, alpha, beta, a, x, y, batch});
}

}  // namespace lanewise::sim::detail::blas

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types.
// An operand holds any array, even one that is written, as `const void*`.
// NOLINTBEGIN(readability-non-const-parameter, bugprone-multi-level-implicit-pointer-conversion)
#define LANEWISE_SIM_BLAS(name, ...) \
  LANEWISE_SIM_WRAPPER hipblasStatus_t hipblas##name(hipblasHandle_t handle, __VA_ARGS__)
#define LANEWISE_SIM_APPLY(kind, ...) \
  lanewise::sim::detail::blas::apply(handle, {lanewise::sim::detail::blas::routine::kind, n, __VA_ARGS__})

#define LANEWISE_SIM_TRANSFERS(verb, kind)                                                                            \
  LANEWISE_SIM_WRAPPER hipblasStatus_t hipblas##verb##Matrix(int rows, int columns, int item_bytes, const void* from, \
                                                             int from_step, void* to, int to_step) {                  \
    return lanewise::sim::detail::blas::copy_columns(rows, columns, item_bytes, from, from_step, to, to_step, kind,   \
                                                     nullptr);                                                        \
  }                                                                                                                   \
  LANEWISE_SIM_WRAPPER hipblasStatus_t hipblas##verb##MatrixAsync(int rows, int columns, int item_bytes,              \
                                                                  const void* from, int from_step, void* to,          \
                                                                  int to_step, hipStream_t stream) {                  \
    return lanewise::sim::detail::blas::copy_columns(rows, columns, item_bytes, from, from_step, to, to_step, kind,   \
                                                     &stream);                                                        \
  }                                                                                                                   \
  LANEWISE_SIM_WRAPPER hipblasStatus_t hipblas##verb##Vector(int n, int item_bytes, const void* from, int from_step,  \
                                                             void* to, int to_step) {                                 \
    return hipblas##verb##Matrix(1, n, item_bytes, from, from_step, to, to_step);                                     \
  }                                                                                                                   \
  LANEWISE_SIM_WRAPPER hipblasStatus_t hipblas##verb##VectorAsync(                                                    \
      int n, int item_bytes, const void* from, int from_step, void* to, int to_step, hipStream_t stream) {            \
    return hipblas##verb##MatrixAsync(1, n, item_bytes, from, from_step, to, to_step, stream);                        \
  }
LANEWISE_SIM_TRANSFERS(Set, hipMemcpyHostToDevice)
LANEWISE_SIM_TRANSFERS(Get, hipMemcpyDeviceToHost)

#define LANEWISE_SIM_GEMM(letter, Item, type)                                                                          \
  LANEWISE_SIM_BLAS(letter##gemm, hipblasOperation_t on_a, hipblasOperation_t on_b, int m, int n, int k,               \
                    const Item* alpha, const Item* a, int lda, const Item* b, int ldb, const Item* beta, Item* c,      \
                    int ldc) {                                                                                         \
    return lanewise::sim::detail::blas::gemm(handle, on_a, on_b, m, n, k, type, alpha, beta, {a, type, lda},           \
                                             {b, type, ldb}, {c, type, ldc});                                          \
  }                                                                                                                    \
  LANEWISE_SIM_BLAS(letter##gemmStridedBatched, hipblasOperation_t on_a, hipblasOperation_t on_b, int m, int n, int k, \
                    const Item* alpha, const Item* a, int lda, long long a_stride, const Item* b, int ldb,             \
                    long long b_stride, const Item* beta, Item* c, int ldc, long long c_stride, int batch) {           \
    return lanewise::sim::detail::blas::gemm(handle, on_a, on_b, m, n, k, type, alpha, beta, {a, type, lda, a_stride}, \
                                             {b, type, ldb, b_stride}, {c, type, ldc, c_stride}, batch);               \
  }                                                                                                                    \
  LANEWISE_SIM_BLAS(letter##gemmBatched, hipblasOperation_t on_a, hipblasOperation_t on_b, int m, int n, int k,        \
                    const Item* alpha, const void* a, int lda, const void* b, int ldb, const Item* beta,               \
                    const void* c, int ldc, int batch) {                                                               \
    return lanewise::sim::detail::blas::gemm(handle, on_a, on_b, m, n, k, type, alpha, beta, {a, type, lda, 0, true},  \
                                             {b, type, ldb, 0, true}, {c, type, ldc, 0, true}, batch);                 \
  }
// Each vendor has its own type for halves.
LANEWISE_SIM_GEMM(H, void, HIP_R_16F)
// A letter is only ever pasted. Passed on to another macro, it would expand if the program defines it.
LANEWISE_SIM_GEMM(S, float, HIP_R_32F)
LANEWISE_SIM_GEMM(D, double, HIP_R_64F)
LANEWISE_SIM_GEMM(C, float2, HIP_C_32F)
LANEWISE_SIM_GEMM(Z, double2, HIP_C_64F)

#define LANEWISE_SIM_OF_EACH_TYPE(letter, lower, Item, type, norm, Real, real_type)                                  \
  LANEWISE_SIM_BLAS(letter##gemv, hipblasOperation_t on_a, int m, int n, const Item* alpha, const Item* a, int lda,  \
                    const Item* x, int incx, const Item* beta, Item* y, int incy) {                                  \
    return lanewise::sim::detail::blas::gemv(handle, on_a, m, n, alpha, beta, {a, type, lda}, {x, type, incx},       \
                                             {y, type, incy});                                                       \
  }                                                                                                                  \
  LANEWISE_SIM_BLAS(letter##gemvStridedBatched, hipblasOperation_t on_a, int m, int n, const Item* alpha,            \
                    const Item* a, int lda, long long a_stride, const Item* x, int incx, long long x_stride,         \
                    const Item* beta, Item* y, int incy, long long y_stride, int batch) {                            \
    return lanewise::sim::detail::blas::gemv(handle, on_a, m, n, alpha, beta, {a, type, lda, a_stride},              \
                                             {x, type, incx, x_stride}, {y, type, incy, y_stride}, batch);           \
  }                                                                                                                  \
  LANEWISE_SIM_BLAS(letter##gemvBatched, hipblasOperation_t on_a, int m, int n, const Item* alpha,                   \
                    const Item* const* a, int lda, const Item* const* x, int incx, const Item* beta, Item* const* y, \
                    int incy, int batch) {                                                                           \
    return lanewise::sim::detail::blas::gemv(handle, on_a, m, n, alpha, beta, {a, type, lda, 0, true},               \
                                             {x, type, incx, 0, true}, {y, type, incy, 0, true}, batch);             \
  }                                                                                                                  \
  LANEWISE_SIM_BLAS(I##lower##amax, int n, const Item* x, int incx, int* result) {                                   \
    return LANEWISE_SIM_APPLY(amax, {x, type, incx}, {}, {result, HIP_R_32I});                                       \
  }                                                                                                                  \
  LANEWISE_SIM_BLAS(I##lower##amin, int n, const Item* x, int incx, int* result) {                                   \
    return LANEWISE_SIM_APPLY(amin, {x, type, incx}, {}, {result, HIP_R_32I});                                       \
  }                                                                                                                  \
  LANEWISE_SIM_BLAS(norm##asum, int n, const Item* x, int incx, Real* result) {                                      \
    return LANEWISE_SIM_APPLY(asum, {x, type, incx}, {}, {result, real_type});                                       \
  }                                                                                                                  \
  LANEWISE_SIM_BLAS(norm##nrm2, int n, const Item* x, int incx, Real* result) {                                      \
    return LANEWISE_SIM_APPLY(nrm2, {x, type, incx}, {}, {result, real_type});                                       \
  }                                                                                                                  \
  LANEWISE_SIM_BLAS(letter##axpy, int n, const Item* alpha, const Item* x, int incx, Item* y, int incy) {            \
    return LANEWISE_SIM_APPLY(axpy, {x, type, incx}, {y, type, incy}, {alpha, type});                                \
  }                                                                                                                  \
  LANEWISE_SIM_BLAS(letter##scal, int n, const Item* alpha, Item* x, int incx) {                                     \
    return LANEWISE_SIM_APPLY(scal, {x, type, incx}, {}, {alpha, type});                                             \
  }                                                                                                                  \
  LANEWISE_SIM_BLAS(letter##copy, int n, const Item* x, int incx, Item* y, int incy) {                               \
    return LANEWISE_SIM_APPLY(copy, {x, type, incx}, {y, type, incy});                                               \
  }                                                                                                                  \
  LANEWISE_SIM_BLAS(letter##swap, int n, Item* x, int incx, Item* y, int incy) {                                     \
    return LANEWISE_SIM_APPLY(swap, {x, type, incx}, {y, type, incy});                                               \
  }
LANEWISE_SIM_OF_EACH_TYPE(S, s, float, HIP_R_32F, S, float, HIP_R_32F)
LANEWISE_SIM_OF_EACH_TYPE(D, d, double, HIP_R_64F, D, double, HIP_R_64F)
LANEWISE_SIM_OF_EACH_TYPE(C, c, float2, HIP_C_32F, Sc, float, HIP_R_32F)
LANEWISE_SIM_OF_EACH_TYPE(Z, z, double2, HIP_C_64F, Dz, double, HIP_R_64F)

#define LANEWISE_SIM_OF_TWO_VECTORS(inner, outer, Item, type, dot_kind, on_y)                                          \
  LANEWISE_SIM_BLAS(inner, int n, const Item* x, int incx, const Item* y, int incy, Item* result) {                    \
    return LANEWISE_SIM_APPLY(dot_kind, {x, type, incx}, {y, type, incy}, {result, type});                             \
  }                                                                                                                    \
  LANEWISE_SIM_BLAS(outer, int m, int n, const Item* alpha, const Item* x, int incx, const Item* y, int incy, Item* a, \
                    int lda) {                                                                                         \
    return lanewise::sim::detail::blas::multiply(handle, {lanewise::sim::detail::blas::product_form::vectors,          \
                                                          HIPBLAS_OP_N,                                                \
                                                          on_y,                                                        \
                                                          m,                                                           \
                                                          n,                                                           \
                                                          1,                                                           \
                                                          type,                                                        \
                                                          alpha,                                                       \
                                                          nullptr,                                                     \
                                                          {x, type, incx},                                             \
                                                          {y, type, incy},                                             \
                                                          {a, type, lda}});                                            \
  }
LANEWISE_SIM_OF_TWO_VECTORS(Sdot, Sger, float, HIP_R_32F, dot, HIPBLAS_OP_T)
LANEWISE_SIM_OF_TWO_VECTORS(Ddot, Dger, double, HIP_R_64F, dot, HIPBLAS_OP_T)
LANEWISE_SIM_OF_TWO_VECTORS(Cdotu, Cgeru, float2, HIP_C_32F, dot, HIPBLAS_OP_T)
LANEWISE_SIM_OF_TWO_VECTORS(Zdotu, Zgeru, double2, HIP_C_64F, dot, HIPBLAS_OP_T)
LANEWISE_SIM_OF_TWO_VECTORS(Cdotc, Cgerc, float2, HIP_C_32F, dotc, HIPBLAS_OP_C)
LANEWISE_SIM_OF_TWO_VECTORS(Zdotc, Zgerc, double2, HIP_C_64F, dotc, HIPBLAS_OP_C)

#define LANEWISE_SIM_OF_EACH_PRECISION(letter, Item, type, mixed, Complex, complex_type)                           \
  LANEWISE_SIM_BLAS(letter##rot, int n, Item* x, int incx, Item* y, int incy, const Item* c, const Item* s) {      \
    return LANEWISE_SIM_APPLY(rot, {x, type, incx}, {y, type, incy}, {c, type}, {s, type});                        \
  }                                                                                                                \
  LANEWISE_SIM_BLAS(letter##rotm, int n, Item* x, int incx, Item* y, int incy, const Item* parameters) {           \
    return LANEWISE_SIM_APPLY(rotm, {x, type, incx}, {y, type, incy}, {parameters, type});                         \
  }                                                                                                                \
  LANEWISE_SIM_BLAS(letter##rotg, Item* a, Item* b, Item* c, Item* s) {                                            \
    return lanewise::sim::detail::blas::make_rotation(handle, type, a, b, c, s, nullptr);                          \
  }                                                                                                                \
  LANEWISE_SIM_BLAS(letter##rotmg, Item* d1, Item* d2, Item* x1, const Item* y1, Item* parameters) {               \
    return lanewise::sim::detail::blas::make_rotation(handle, type, d1, d2, x1, y1, parameters);                   \
  }                                                                                                                \
  LANEWISE_SIM_BLAS(mixed##rot, int n, Complex* x, int incx, Complex* y, int incy, const Item* c, const Item* s) { \
    return LANEWISE_SIM_APPLY(rot, {x, complex_type, incx}, {y, complex_type, incy}, {c, type}, {s, type});        \
  }                                                                                                                \
  LANEWISE_SIM_BLAS(mixed##scal, int n, const Item* alpha, Complex* x, int incx) {                                 \
    return LANEWISE_SIM_APPLY(scal, {x, complex_type, incx}, {}, {alpha, type});                                   \
  }
LANEWISE_SIM_OF_EACH_PRECISION(S, float, HIP_R_32F, Cs, float2, HIP_C_32F)
LANEWISE_SIM_OF_EACH_PRECISION(D, double, HIP_R_64F, Zd, double2, HIP_C_64F)
// NOLINTEND(readability-non-const-parameter, bugprone-multi-level-implicit-pointer-conversion)
// NOLINTEND(bugprone-macro-parentheses)

template <class Computed>
LANEWISE_SIM_BLAS(GemmStridedBatchedEx, hipblasOperation_t on_a, hipblasOperation_t on_b, int m, int n, int k,
                  const void* alpha, const void* a, hipDataType a_type, int lda, long long a_stride, const void* b,
                  hipDataType b_type, int ldb, long long b_stride, const void* beta, void* c, hipDataType c_type,
                  int ldc, long long c_stride, int batch, Computed computed, hipblasGemmAlgo_t /*algorithm*/) {
  namespace blas = lanewise::sim::detail::blas;
  return blas::gemm(handle, on_a, on_b, m, n, k, blas::scalars_of(computed, c_type), alpha, beta,
                    {a, a_type, lda, a_stride}, {b, b_type, ldb, b_stride}, {c, c_type, ldc, c_stride}, batch);
}

template <class Computed>
LANEWISE_SIM_BLAS(GemmEx, hipblasOperation_t on_a, hipblasOperation_t on_b, int m, int n, int k, const void* alpha,
                  const void* a, hipDataType a_type, int lda, const void* b, hipDataType b_type, int ldb,
                  const void* beta, void* c, hipDataType c_type, int ldc, Computed computed,
                  hipblasGemmAlgo_t algorithm) {
  return hipblasGemmStridedBatchedEx(handle, on_a, on_b, m, n, k, alpha, a, a_type, lda, 0, b, b_type, ldb, 0, beta, c,
                                     c_type, ldc, 0, 1, computed, algorithm);
}

template <class Computed>
LANEWISE_SIM_BLAS(GemmBatchedEx, hipblasOperation_t on_a, hipblasOperation_t on_b, int m, int n, int k,
                  const void* alpha, const void* const* a, hipDataType a_type, int lda, const void* const* b,
                  hipDataType b_type, int ldb, const void* beta, void* const* c, hipDataType c_type, int ldc, int batch,
                  Computed computed, hipblasGemmAlgo_t /*algorithm*/) {
  namespace blas = lanewise::sim::detail::blas;
  return blas::gemm(handle, on_a, on_b, m, n, k, blas::scalars_of(computed, c_type), alpha, beta,
                    {a, a_type, lda, 0, true}, {b, b_type, ldb, 0, true}, {c, c_type, ldc, 0, true}, batch);
}

LANEWISE_SIM_BLAS(SgemmEx, hipblasOperation_t on_a, hipblasOperation_t on_b, int m, int n, int k, const float* alpha,
                  const void* a, hipDataType a_type, int lda, const void* b, hipDataType b_type, int ldb,
                  const float* beta, void* c, hipDataType c_type, int ldc) {
  return hipblasGemmEx(handle, on_a, on_b, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, c, c_type, ldc,
                       HIP_R_32F, HIPBLAS_GEMM_DEFAULT);
}

LANEWISE_SIM_BLAS(AxpyEx, int n, const void* alpha, hipDataType alpha_type, const void* x, hipDataType x_type, int incx,
                  void* y, hipDataType y_type, int incy, hipDataType /*computed*/) {
  return LANEWISE_SIM_APPLY(axpy, {x, x_type, incx}, {y, y_type, incy}, {alpha, alpha_type});
}

LANEWISE_SIM_BLAS(ScalEx, int n, const void* alpha, hipDataType alpha_type, void* x, hipDataType x_type, int incx,
                  hipDataType /*computed*/) {
  return LANEWISE_SIM_APPLY(scal, {x, x_type, incx}, {}, {alpha, alpha_type});
}

LANEWISE_SIM_BLAS(DotEx, int n, const void* x, hipDataType x_type, int incx, const void* y, hipDataType y_type,
                  int incy, void* result, hipDataType result_type, hipDataType /*computed*/) {
  return LANEWISE_SIM_APPLY(dot, {x, x_type, incx}, {y, y_type, incy}, {result, result_type});
}

LANEWISE_SIM_BLAS(Nrm2Ex, int n, const void* x, hipDataType x_type, int incx, void* result, hipDataType result_type,
                  hipDataType /*computed*/) {
  return LANEWISE_SIM_APPLY(nrm2, {x, x_type, incx}, {}, {result, result_type});
}

// The simulator needs no work space, and its results repeat with or without atomics.
LANEWISE_SIM_BLAS(SetWorkspace, void* /*memory*/, std::size_t /*size*/) {
  return handle != nullptr ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_NOT_INITIALIZED;
}
LANEWISE_SIM_BLAS(SetAtomicsMode, hipblasAtomicsMode_t /*mode*/) { return hipblasSetWorkspace(handle, nullptr, 0); }

LANEWISE_SIM_REST_OF_BLAS(hipblas)

#undef LANEWISE_SIM_OF_EACH_PRECISION
#undef LANEWISE_SIM_OF_TWO_VECTORS
#undef LANEWISE_SIM_OF_EACH_TYPE
#undef LANEWISE_SIM_GEMM
#undef LANEWISE_SIM_TRANSFERS
#undef LANEWISE_SIM_APPLY
#undef LANEWISE_SIM_BLAS
