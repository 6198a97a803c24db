#pragma once

// cuBLAS's calls on host memory, which fail by name.

#include <cublas_v2.h>

using cublasXtHandle_t = struct cublasXtContext*;

LANEWISE_SIM_NO_BLAS(cublasXtCreate)
LANEWISE_SIM_NO_BLAS(cublasXtDestroy)
LANEWISE_SIM_NO_BLAS(cublasXtDeviceSelect)
LANEWISE_SIM_NO_BLAS(cublasXtSetBlockDim)
LANEWISE_SIM_NO_TYPED_BLAS(cublasXt, gemm)
