#pragma once

// cuBLASLt. Programs often make a handle that only some of their paths use, so that works. The rest fails by name.

#include <cublas_v2.h>

#include <cstddef>
#include <cstdint>

using cublasLtHandle_t = hipblasHandle_t;
using cublasLtMatmulDesc_t = struct cublasLtMatmulDescOpaque_t*;
using cublasLtMatrixLayout_t = struct cublasLtMatrixLayoutOpaque_t*;
using cublasLtMatmulPreference_t = struct cublasLtMatmulPreferenceOpaque_t*;

struct cublasLtMatmulAlgo_t {
  std::uint64_t data[8];
};

struct cublasLtMatmulHeuristicResult_t {
  cublasLtMatmulAlgo_t algo;
  std::size_t workspaceSize;
  hipblasStatus_t state;
  float wavesCount;
};

// NOLINTBEGIN(performance-enum-size): cuBLAS's enumerations are as wide as an int.
enum cublasLtEpilogue_t : int {
  CUBLASLT_EPILOGUE_DEFAULT,
  CUBLASLT_EPILOGUE_RELU,
  CUBLASLT_EPILOGUE_BIAS,
  CUBLASLT_EPILOGUE_RELU_BIAS,
  CUBLASLT_EPILOGUE_GELU,
  CUBLASLT_EPILOGUE_GELU_BIAS,
  CUBLASLT_EPILOGUE_GELU_AUX,
  CUBLASLT_EPILOGUE_GELU_AUX_BIAS,
  CUBLASLT_EPILOGUE_DGELU,
  CUBLASLT_EPILOGUE_BGRADA,
  CUBLASLT_EPILOGUE_BGRADB
};
enum cublasLtMatmulDescAttributes_t : int {
  CUBLASLT_MATMUL_DESC_COMPUTE_TYPE,
  CUBLASLT_MATMUL_DESC_SCALE_TYPE,
  CUBLASLT_MATMUL_DESC_POINTER_MODE,
  CUBLASLT_MATMUL_DESC_TRANSA,
  CUBLASLT_MATMUL_DESC_TRANSB,
  CUBLASLT_MATMUL_DESC_EPILOGUE,
  CUBLASLT_MATMUL_DESC_BIAS_POINTER,
  CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE,
  CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER,
  CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD,
  CUBLASLT_MATMUL_DESC_A_SCALE_POINTER,
  CUBLASLT_MATMUL_DESC_B_SCALE_POINTER
};
enum cublasLtMatrixLayoutAttribute_t : int {
  CUBLASLT_MATRIX_LAYOUT_ORDER,
  CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT,
  CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET
};
enum cublasLtOrder_t : int { CUBLASLT_ORDER_COL, CUBLASLT_ORDER_ROW };
enum cublasLtMatmulPreferenceAttributes_t : int { CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES };
// NOLINTEND(performance-enum-size)

inline hipblasStatus_t cublasLtCreate(cublasLtHandle_t* handle) { return hipblasCreate(handle); }
inline hipblasStatus_t cublasLtDestroy(cublasLtHandle_t handle) { return hipblasDestroy(handle); }

LANEWISE_SIM_NO_BLAS(cublasLtMatmul)
LANEWISE_SIM_NO_BLAS(cublasLtMatmulAlgoGetHeuristic)
LANEWISE_SIM_NO_BLAS(cublasLtMatmulDescCreate)
LANEWISE_SIM_NO_BLAS(cublasLtMatmulDescDestroy)
LANEWISE_SIM_NO_BLAS(cublasLtMatmulDescSetAttribute)
LANEWISE_SIM_NO_BLAS(cublasLtMatrixLayoutCreate)
LANEWISE_SIM_NO_BLAS(cublasLtMatrixLayoutDestroy)
LANEWISE_SIM_NO_BLAS(cublasLtMatrixLayoutSetAttribute)
LANEWISE_SIM_NO_BLAS(cublasLtMatmulPreferenceCreate)
LANEWISE_SIM_NO_BLAS(cublasLtMatmulPreferenceDestroy)
LANEWISE_SIM_NO_BLAS(cublasLtMatmulPreferenceSetAttribute)
