#pragma once

#include <hip/library_types.h>

#define cudaDataType hipDataType
#define cudaDataType_t hipDataType
#define CUDA_C_32F HIP_C_32F
#define CUDA_C_64F HIP_C_64F
#define CUDA_R_16BF HIP_R_16BF
#define CUDA_R_16F HIP_R_16F
#define CUDA_R_32F HIP_R_32F
#define CUDA_R_32I HIP_R_32I
#define CUDA_R_64F HIP_R_64F
#define CUDA_R_8I HIP_R_8I
