#pragma once

// The rest of hipBLAS. A program that names these builds, and each fails by name when it is called.

#include <lanewise/sim/blas/core.hpp>

#define LANEWISE_SIM_NO_BLAS(name)                          \
  template <class... Arguments>                             \
  hipblasStatus_t name(const Arguments&... /*arguments*/) { \
    return lanewise::sim::detail::blas::refuse(#name);      \
  }

// With `prefix` as hipblas or cublas, so that a call is refused under the name that the program wrote.
#define LANEWISE_SIM_NO_REAL_BLAS(prefix, name) \
  LANEWISE_SIM_NO_BLAS(prefix##S##name) LANEWISE_SIM_NO_BLAS(prefix##D##name)
#define LANEWISE_SIM_NO_COMPLEX_BLAS(prefix, name) \
  LANEWISE_SIM_NO_BLAS(prefix##C##name) LANEWISE_SIM_NO_BLAS(prefix##Z##name)
#define LANEWISE_SIM_NO_TYPED_BLAS(prefix, name) \
  LANEWISE_SIM_NO_REAL_BLAS(prefix, name) LANEWISE_SIM_NO_COMPLEX_BLAS(prefix, name)

// clang-format off
#define LANEWISE_SIM_REST_OF_BLAS(prefix) \
  LANEWISE_SIM_NO_TYPED_BLAS(prefix, gbmv) \
  LANEWISE_SIM_NO_REAL_BLAS(prefix, spmv) \
  LANEWISE_SIM_NO_REAL_BLAS(prefix, spr) \
  LANEWISE_SIM_NO_REAL_BLAS(prefix, spr2) \
  LANEWISE_SIM_NO_REAL_BLAS(prefix, sbmv) \
  LANEWISE_SIM_NO_TYPED_BLAS(prefix, symv) \
  LANEWISE_SIM_NO_TYPED_BLAS(prefix, syr) \
  LANEWISE_SIM_NO_TYPED_BLAS(prefix, syr2) \
  LANEWISE_SIM_NO_TYPED_BLAS(prefix, tbmv) \
  LANEWISE_SIM_NO_TYPED_BLAS(prefix, tbsv) \
  LANEWISE_SIM_NO_TYPED_BLAS(prefix, tpmv) \
  LANEWISE_SIM_NO_TYPED_BLAS(prefix, tpsv) \
  LANEWISE_SIM_NO_TYPED_BLAS(prefix, trmv) \
  LANEWISE_SIM_NO_TYPED_BLAS(prefix, trsv) \
  LANEWISE_SIM_NO_TYPED_BLAS(prefix, symm) \
  LANEWISE_SIM_NO_TYPED_BLAS(prefix, syrk) \
  LANEWISE_SIM_NO_TYPED_BLAS(prefix, syr2k) \
  LANEWISE_SIM_NO_TYPED_BLAS(prefix, syrkx) \
  LANEWISE_SIM_NO_TYPED_BLAS(prefix, trmm) \
  LANEWISE_SIM_NO_TYPED_BLAS(prefix, trsm) \
  LANEWISE_SIM_NO_TYPED_BLAS(prefix, trsmBatched) \
  LANEWISE_SIM_NO_TYPED_BLAS(prefix, geam) \
  LANEWISE_SIM_NO_TYPED_BLAS(prefix, dgmm) \
  LANEWISE_SIM_NO_TYPED_BLAS(prefix, getrfBatched) \
  LANEWISE_SIM_NO_TYPED_BLAS(prefix, getriBatched) \
  LANEWISE_SIM_NO_TYPED_BLAS(prefix, getrsBatched) \
  LANEWISE_SIM_NO_TYPED_BLAS(prefix, geqrfBatched) \
  LANEWISE_SIM_NO_TYPED_BLAS(prefix, gelsBatched) \
  LANEWISE_SIM_NO_TYPED_BLAS(prefix, matinvBatched) \
  LANEWISE_SIM_NO_COMPLEX_BLAS(prefix, rot) \
  LANEWISE_SIM_NO_COMPLEX_BLAS(prefix, rotg) \
  LANEWISE_SIM_NO_COMPLEX_BLAS(prefix, hemv) \
  LANEWISE_SIM_NO_COMPLEX_BLAS(prefix, hbmv) \
  LANEWISE_SIM_NO_COMPLEX_BLAS(prefix, hpmv) \
  LANEWISE_SIM_NO_COMPLEX_BLAS(prefix, her) \
  LANEWISE_SIM_NO_COMPLEX_BLAS(prefix, her2) \
  LANEWISE_SIM_NO_COMPLEX_BLAS(prefix, hpr) \
  LANEWISE_SIM_NO_COMPLEX_BLAS(prefix, hpr2) \
  LANEWISE_SIM_NO_COMPLEX_BLAS(prefix, hemm) \
  LANEWISE_SIM_NO_COMPLEX_BLAS(prefix, herk) \
  LANEWISE_SIM_NO_COMPLEX_BLAS(prefix, her2k) \
  LANEWISE_SIM_NO_COMPLEX_BLAS(prefix, herkx) \
  LANEWISE_SIM_NO_COMPLEX_BLAS(prefix, gemm3m) \
  LANEWISE_SIM_NO_BLAS(prefix##RotEx) \
  LANEWISE_SIM_NO_BLAS(prefix##AsumEx) \
  LANEWISE_SIM_NO_BLAS(prefix##IamaxEx) \
  LANEWISE_SIM_NO_BLAS(prefix##IaminEx) \
  LANEWISE_SIM_NO_BLAS(prefix##SwapEx) \
  LANEWISE_SIM_NO_BLAS(prefix##CopyEx)
// clang-format on
