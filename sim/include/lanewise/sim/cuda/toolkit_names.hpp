#pragma once

// Names of the CUDA toolkit that its libraries of headers need, and that HIP lacks.

#include <lanewise/sim/cxx17.hpp>
#include <lanewise/sim/hip/unsupported.hpp>

#include <hip/hip_runtime_api.h>

#include <cstddef>

// Other headers test these to learn that CUDA is there.
#define CUDA_VERSION CUDART_VERSION
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__

// Macros, since programs declare these names as structs, even before <cuda_bf16.h>.
#define __nv_bfloat16 __hip_bfloat16
#define __nv_bfloat162 __hip_bfloat162

#define CUDARTAPI
#define __NV_SILENCE_DEPRECATION_BEGIN
#define __NV_SILENCE_DEPRECATION_END

enum libraryPropertyType : unsigned char { MAJOR_VERSION, MINOR_VERSION, PATCH_LEVEL };

/// Thrust takes the address of this form.
LANEWISE_SIM_WRAPPER hipError_t hipMallocHost(void** pointer, std::size_t size) { return hipHostMalloc(pointer, size); }

inline constexpr auto cudaFuncAttributeNonPortableClusterSizeAllowed = static_cast<hipFuncAttribute>(14);
LANEWISE_SIM_UNSUPPORTED(cudaOccupancyMaxActiveClusters, "clusters of blocks")
LANEWISE_SIM_UNSUPPORTED(cudaOccupancyMaxPotentialClusterSize, "clusters of blocks")

// The simulator returns none of these.
inline constexpr auto cudaErrorAlreadyMapped = static_cast<hipError_t>(208);
inline constexpr auto cudaErrorCudartUnloading = static_cast<hipError_t>(4);
inline constexpr auto cudaErrorDeviceAlreadyInUse = static_cast<hipError_t>(216);
inline constexpr auto cudaErrorDevicesUnavailable = static_cast<hipError_t>(46);
inline constexpr auto cudaErrorDuplicateSurfaceName = static_cast<hipError_t>(45);
inline constexpr auto cudaErrorDuplicateTextureName = static_cast<hipError_t>(44);
inline constexpr auto cudaErrorDuplicateVariableName = static_cast<hipError_t>(43);
inline constexpr auto cudaErrorECCUncorrectable = static_cast<hipError_t>(214);
inline constexpr auto cudaErrorIncompatibleDriverContext = static_cast<hipError_t>(49);
inline constexpr auto cudaErrorInvalidFilterSetting = static_cast<hipError_t>(26);
inline constexpr auto cudaErrorInvalidKernelImage = static_cast<hipError_t>(200);
inline constexpr auto cudaErrorInvalidNormSetting = static_cast<hipError_t>(27);
inline constexpr auto cudaErrorInvalidTextureBinding = static_cast<hipError_t>(19);
inline constexpr auto cudaErrorLaunchFileScopedSurf = static_cast<hipError_t>(67);
inline constexpr auto cudaErrorLaunchFileScopedTex = static_cast<hipError_t>(66);
inline constexpr auto cudaErrorLaunchMaxDepthExceeded = static_cast<hipError_t>(65);
inline constexpr auto cudaErrorMapBufferObjectFailed = static_cast<hipError_t>(205);
inline constexpr auto cudaErrorMissingConfiguration = static_cast<hipError_t>(52);
inline constexpr auto cudaErrorNotPermitted = static_cast<hipError_t>(800);
inline constexpr auto cudaErrorOperatingSystem = static_cast<hipError_t>(304);
inline constexpr auto cudaErrorProfilerDisabled = static_cast<hipError_t>(5);
inline constexpr auto cudaErrorSetOnActiveProcess = static_cast<hipError_t>(708);
inline constexpr auto cudaErrorSharedObjectInitFailed = static_cast<hipError_t>(303);
inline constexpr auto cudaErrorSharedObjectSymbolNotFound = static_cast<hipError_t>(302);
inline constexpr auto cudaErrorStartupFailure = static_cast<hipError_t>(127);
inline constexpr auto cudaErrorSyncDepthExceeded = static_cast<hipError_t>(68);
inline constexpr auto cudaErrorTooManyPeers = static_cast<hipError_t>(711);
inline constexpr auto cudaErrorUnmapBufferObjectFailed = static_cast<hipError_t>(206);
