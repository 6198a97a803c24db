#pragma once

// HIP's host interface, as the simulator provides it. docs/simulator.md says where it differs from a GPU's.

#include <lanewise/sim/hip/qualifiers.hpp>

#include <hip/hip_vector_types.h>

#include <cstddef>
#include <type_traits>

// NOLINTBEGIN(performance-enum-size): HIP's enumerations are as wide as an int.
enum hipError_t : int {
  hipSuccess = 0,
  hipErrorInvalidValue = 1,
  hipErrorOutOfMemory = 2,
  hipErrorMemoryAllocation = 2,
  hipErrorNotInitialized = 3,
  hipErrorInvalidConfiguration = 9,
  hipErrorInvalidPitchValue = 12,
  hipErrorInvalidSymbol = 13,
  hipErrorInvalidDevicePointer = 17,
  hipErrorInvalidMemcpyDirection = 21,
  hipErrorInvalidDeviceFunction = 98,
  hipErrorNoDevice = 100,
  hipErrorInvalidDevice = 101,
  hipErrorInvalidHandle = 400,
  hipErrorInvalidResourceHandle = 400,
  hipErrorIllegalState = 401,
  hipErrorNotReady = 600,
  hipErrorIllegalAddress = 700,
  hipErrorLaunchOutOfResources = 701,
  hipErrorLaunchTimeOut = 702,
  hipErrorLaunchFailure = 719,
  hipErrorNotSupported = 801,
  hipErrorStreamCaptureUnsupported = 900,
  hipErrorStreamCaptureInvalidated = 901,
  hipErrorStreamCaptureUnmatched = 903,
  hipErrorStreamCaptureIsolation = 905,
  hipErrorStreamCaptureImplicit = 906,
  hipErrorCapturedEvent = 907,
  hipErrorUnknown = 999,
};

enum hipMemcpyKind : int {
  hipMemcpyHostToHost,
  hipMemcpyHostToDevice,
  hipMemcpyDeviceToHost,
  hipMemcpyDeviceToDevice,
  hipMemcpyDefault,
};

enum hipStreamCaptureMode : int {
  hipStreamCaptureModeGlobal,
  hipStreamCaptureModeThreadLocal,
  hipStreamCaptureModeRelaxed,
};

enum hipStreamCaptureStatus : int {
  hipStreamCaptureStatusNone,
  hipStreamCaptureStatusActive,
  hipStreamCaptureStatusInvalidated,
};

enum hipDeviceAttribute_t : int {
  hipDeviceAttributeClockRate,
  hipDeviceAttributeComputeCapabilityMajor,
  hipDeviceAttributeComputeCapabilityMinor,
  hipDeviceAttributeManagedMemory,
  hipDeviceAttributeMaxBlockDimX,
  hipDeviceAttributeMaxBlockDimY,
  hipDeviceAttributeMaxBlockDimZ,
  hipDeviceAttributeMaxGridDimX,
  hipDeviceAttributeMaxGridDimY,
  hipDeviceAttributeMaxGridDimZ,
  hipDeviceAttributeMaxSharedMemoryPerBlock,
  hipDeviceAttributeMaxThreadsPerBlock,
  hipDeviceAttributeMaxThreadsPerMultiProcessor,
  hipDeviceAttributeMultiprocessorCount,
  hipDeviceAttributeWarpSize,
};
// NOLINTEND(performance-enum-size)

using hipStream_t = struct ihipStream_t*;
using hipEvent_t = struct ihipEvent_t*;
using hipGraph_t = struct ihipGraph*;
using hipGraphExec_t = struct hipGraphExec*;
using hipGraphNode_t = struct hipGraphNode*;

inline constexpr unsigned hipStreamDefault = 0;
inline constexpr unsigned hipStreamNonBlocking = 1;
inline constexpr unsigned hipEventDefault = 0;
inline constexpr unsigned hipEventBlockingSync = 1;
inline constexpr unsigned hipEventDisableTiming = 2;
inline constexpr unsigned hipHostMallocDefault = 0;
inline constexpr unsigned hipHostMallocPortable = 1;
inline constexpr unsigned hipHostMallocMapped = 2;
inline constexpr unsigned hipMemAttachGlobal = 1;

struct hipDeviceProp_t {
  char name[256];
  char gcnArchName[256];
  int gcnArch;
  int major;
  int minor;
  std::size_t totalGlobalMem;
  std::size_t totalConstMem;
  std::size_t sharedMemPerBlock;
  std::size_t maxSharedMemoryPerMultiProcessor;
  int regsPerBlock;
  int warpSize;
  int maxThreadsPerBlock;
  int maxThreadsDim[3];
  int maxGridSize[3];
  int multiProcessorCount;  ///< The number of blocks that are sure to be resident: each multiprocessor holds one.
  int maxThreadsPerMultiProcessor;
  int clockRate;
  int canMapHostMemory;
  int managedMemory;
  int concurrentKernels;
  int cooperativeLaunch;
};

extern "C" {

hipError_t hipGetLastError();
hipError_t hipPeekAtLastError();
const char* hipGetErrorName(hipError_t error);
const char* hipGetErrorString(hipError_t error);

hipError_t hipGetDeviceCount(int* count);
hipError_t hipGetDevice(int* device);
hipError_t hipSetDevice(int device);
hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device);
hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device);
hipError_t hipDeviceSynchronize();
hipError_t hipDeviceReset();

hipError_t hipMalloc(void** pointer, std::size_t size);
hipError_t hipMallocAsync(void** pointer, std::size_t size, hipStream_t stream);
hipError_t hipMallocManaged(void** pointer, std::size_t size, unsigned flags = hipMemAttachGlobal);
hipError_t hipHostMalloc(void** pointer, std::size_t size, unsigned flags = hipHostMallocDefault);
hipError_t hipHostGetDevicePointer(void** on_device, void* on_host, unsigned flags);
hipError_t hipFree(void* pointer);
hipError_t hipFreeAsync(void* pointer, hipStream_t stream);
hipError_t hipHostFree(void* pointer);
hipError_t hipMemGetInfo(std::size_t* free, std::size_t* total);

hipError_t hipMemcpy(void* destination, const void* source, std::size_t size, hipMemcpyKind kind);
hipError_t hipMemcpyAsync(void* destination, const void* source, std::size_t size, hipMemcpyKind kind,
                          hipStream_t stream = nullptr);
hipError_t hipMemset(void* destination, int byte, std::size_t size);
hipError_t hipMemsetAsync(void* destination, int byte, std::size_t size, hipStream_t stream = nullptr);

hipError_t hipStreamCreate(hipStream_t* stream);
hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned flags);
hipError_t hipStreamCreateWithPriority(hipStream_t* stream, unsigned flags, int priority);
hipError_t hipStreamDestroy(hipStream_t stream);
hipError_t hipStreamSynchronize(hipStream_t stream);
hipError_t hipStreamQuery(hipStream_t stream);
hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags = 0);

hipError_t hipEventCreate(hipEvent_t* event);
hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned flags);
hipError_t hipEventDestroy(hipEvent_t event);
hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream = nullptr);
hipError_t hipEventSynchronize(hipEvent_t event);
hipError_t hipEventQuery(hipEvent_t event);
hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop);

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode);
hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t* graph);
hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus* status);
hipError_t hipGraphGetNodes(hipGraph_t graph, hipGraphNode_t* nodes, std::size_t* count);
hipError_t hipGraphInstantiate(hipGraphExec_t* executable, hipGraph_t graph, hipGraphNode_t* error_node = nullptr,
                               char* log = nullptr, std::size_t log_size = 0);
hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream);
hipError_t hipGraphDestroy(hipGraph_t graph);
hipError_t hipGraphExecDestroy(hipGraphExec_t executable);

}  // extern "C"

namespace lanewise::sim::detail {

/// Takes pointers to const and volatile items too.
template <class T>
void** untyped(T** pointer) {
  void* const erased = static_cast<void*>(pointer);
  return static_cast<void**>(erased);
}

}  // namespace lanewise::sim::detail

template <class T>
LANEWISE_SIM_WRAPPER hipError_t hipMalloc(T** pointer, std::size_t size) {
  return hipMalloc(lanewise::sim::detail::untyped(pointer), size);
}

template <class T>
LANEWISE_SIM_WRAPPER hipError_t hipMallocAsync(T** pointer, std::size_t size, hipStream_t stream) {
  return hipMallocAsync(lanewise::sim::detail::untyped(pointer), size, stream);
}

template <class T>
LANEWISE_SIM_WRAPPER hipError_t hipMallocManaged(T** pointer, std::size_t size, unsigned flags = hipMemAttachGlobal) {
  return hipMallocManaged(lanewise::sim::detail::untyped(pointer), size, flags);
}

template <class T>
LANEWISE_SIM_WRAPPER hipError_t hipHostMalloc(T** pointer, std::size_t size, unsigned flags = hipHostMallocDefault) {
  return hipHostMalloc(lanewise::sim::detail::untyped(pointer), size, flags);
}

template <class Kernel>
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel /*kernel*/, int threads,
                                                        std::size_t shared_bytes) {
  hipDeviceProp_t device{};
  const hipError_t error = hipGetDeviceProperties(blocks == nullptr || threads <= 0 ? nullptr : &device, 0);
  if (error == hipSuccess)
    *blocks = threads <= device.maxThreadsPerBlock && shared_bytes <= device.sharedMemPerBlock ? 1 : 0;
  return error;
}

namespace lanewise::sim::detail {

/// A `__device__` or `__constant__` variable.
struct symbol {
  const volatile void* address;
  std::size_t size;  ///< SIZE_MAX if only the address is known.
};

/// HIP takes either the variable itself, or its address as a temporary.
template <class T>
symbol as_symbol(T&& named) {
  if constexpr (std::is_pointer_v<T>) {
    return {named, ~std::size_t{0}};
  } else {
    return {__builtin_addressof(named), sizeof(named)};
  }
}

hipError_t find_symbol(void** address, symbol variable);
hipError_t copy_to_symbol(symbol variable, const void* source, std::size_t size, std::size_t offset, hipMemcpyKind kind,
                          hipStream_t stream, bool waits);
hipError_t copy_from_symbol(void* destination, symbol variable, std::size_t size, std::size_t offset,
                            hipMemcpyKind kind, hipStream_t stream, bool waits);

}  // namespace lanewise::sim::detail

template <class T>
LANEWISE_SIM_WRAPPER hipError_t hipGetSymbolAddress(void** address, T&& symbol) {
  return lanewise::sim::detail::find_symbol(address, lanewise::sim::detail::as_symbol(static_cast<T&&>(symbol)));
}

template <class T>
LANEWISE_SIM_WRAPPER hipError_t hipGetSymbolSize(std::size_t* size, const T& /*symbol*/) {
  *size = sizeof(T);
  return hipSuccess;
}

template <class T>
LANEWISE_SIM_WRAPPER hipError_t hipMemcpyToSymbol(T&& symbol, const void* source, std::size_t size,
                                                  std::size_t offset = 0, hipMemcpyKind kind = hipMemcpyHostToDevice) {
  namespace detail = lanewise::sim::detail;
  return detail::copy_to_symbol(detail::as_symbol(static_cast<T&&>(symbol)), source, size, offset, kind, nullptr, true);
}

template <class T>
LANEWISE_SIM_WRAPPER hipError_t hipMemcpyToSymbolAsync(T&& symbol, const void* source, std::size_t size,
                                                       std::size_t offset, hipMemcpyKind kind,
                                                       hipStream_t stream = nullptr) {
  namespace detail = lanewise::sim::detail;
  return detail::copy_to_symbol(detail::as_symbol(static_cast<T&&>(symbol)), source, size, offset, kind, stream, false);
}

template <class T>
LANEWISE_SIM_WRAPPER hipError_t hipMemcpyFromSymbol(void* destination, T&& symbol, std::size_t size,
                                                    std::size_t offset = 0,
                                                    hipMemcpyKind kind = hipMemcpyDeviceToHost) {
  namespace detail = lanewise::sim::detail;
  return detail::copy_from_symbol(destination, detail::as_symbol(static_cast<T&&>(symbol)), size, offset, kind, nullptr,
                                  true);
}

template <class T>
LANEWISE_SIM_WRAPPER hipError_t hipMemcpyFromSymbolAsync(void* destination, T&& symbol, std::size_t size,
                                                         std::size_t offset, hipMemcpyKind kind,
                                                         hipStream_t stream = nullptr) {
  namespace detail = lanewise::sim::detail;
  return detail::copy_from_symbol(destination, detail::as_symbol(static_cast<T&&>(symbol)), size, offset, kind, stream,
                                  false);
}
