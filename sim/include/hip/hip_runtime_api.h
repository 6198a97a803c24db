#ifndef LANEWISE_SIM_HIP_RUNTIME_API_H
#define LANEWISE_SIM_HIP_RUNTIME_API_H

// HIP's host interface, as the simulator provides it. docs/support.md says where it differs from a GPU's.

#include <lanewise/sim/compiled_gpu.hpp>
#include <lanewise/sim/hip/graphs.hpp>
#include <lanewise/sim/hip/qualifiers.hpp>
#include <lanewise/sim/hip/symbols.hpp>

#include <hip/driver_types.h>
#include <hip/hip_vector_types.h>
#include <hip/hip_version.h>

#include <cstddef>
#include <type_traits>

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
hipError_t hipInit(unsigned flags);
hipError_t hipDriverGetVersion(int* version);
hipError_t hipRuntimeGetVersion(int* version);
hipError_t hipDeviceGet(hipDevice_t* device, int ordinal);
hipError_t hipDeviceGetName(char* name, int size, hipDevice_t device);
hipError_t hipDeviceTotalMem(std::size_t* bytes, hipDevice_t device);
hipError_t hipSetDeviceFlags(unsigned flags);
hipError_t hipGetDeviceFlags(unsigned* flags);
hipError_t hipDeviceGetLimit(std::size_t* value, hipLimit_t limit);
hipError_t hipDeviceSetLimit(hipLimit_t limit, std::size_t value);
hipError_t hipDeviceSetCacheConfig(hipFuncCache_t preference);
hipError_t hipDeviceSetSharedMemConfig(hipSharedMemConfig banks);
hipError_t hipDeviceCanAccessPeer(int* can_access, int device, int peer);
hipError_t hipDeviceEnablePeerAccess(int peer, unsigned flags);
hipError_t hipDeviceDisablePeerAccess(int peer);
hipError_t hipDeviceGetP2PAttribute(int* value, hipDeviceP2PAttr attribute, int device, int peer);
hipError_t hipDeviceGetPCIBusId(char* name, int size, int device);

// As on a GPU with no profiler attached.
inline hipError_t hipProfilerStart() { return hipSuccess; }
inline hipError_t hipProfilerStop() { return hipSuccess; }

hipError_t hipMalloc(void** pointer, std::size_t size);
hipError_t hipMallocAsync(void** pointer, std::size_t size, hipStream_t stream);
hipError_t hipMallocManaged(void** pointer, std::size_t size, unsigned flags = hipMemAttachGlobal);
hipError_t hipHostMalloc(void** pointer, std::size_t size, unsigned flags = hipHostMallocDefault);
hipError_t hipHostGetDevicePointer(void** on_device, void* on_host, unsigned flags);
hipError_t hipFree(void* pointer);
hipError_t hipFreeAsync(void* pointer, hipStream_t stream);
hipError_t hipHostFree(void* pointer);
hipError_t hipMemGetInfo(std::size_t* free, std::size_t* total);
hipError_t hipMallocPitch(void** pointer, std::size_t* pitch, std::size_t width, std::size_t height);
hipError_t hipMalloc3D(hipPitchedPtr* pointer, hipExtent extent);
hipError_t hipHostRegister(void* pointer, std::size_t size, unsigned flags);
hipError_t hipHostUnregister(void* pointer);
hipError_t hipPointerGetAttributes(hipPointerAttribute_t* attributes, const void* pointer);
hipError_t hipMemPrefetchAsync(const void* pointer, std::size_t size, int destination, hipStream_t stream = nullptr);
hipError_t hipMemAdvise(const void* pointer, std::size_t size, hipMemoryAdvise advice, int user_device);
hipError_t hipStreamAttachMemAsync(hipStream_t stream, void* pointer, std::size_t size = 0,
                                   unsigned flags = hipMemAttachSingle);
hipError_t hipDeviceGetDefaultMemPool(hipMemPool_t* pool, int device);
hipError_t hipMemPoolCreate(hipMemPool_t* pool, const hipMemPoolProps* properties);
hipError_t hipMemPoolDestroy(hipMemPool_t pool);
hipError_t hipMallocFromPoolAsync(void** pointer, std::size_t size, hipMemPool_t pool, hipStream_t stream);
hipError_t hipMemPoolSetAccess(hipMemPool_t pool, const hipMemAccessDesc* users, std::size_t count);
hipError_t hipMemPoolGetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void* value);
hipError_t hipMemPoolSetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void* value);
hipError_t hipMemPoolTrimTo(hipMemPool_t pool, std::size_t kept_bytes);

hipError_t hipMemcpy(void* destination, const void* source, std::size_t size, hipMemcpyKind kind);
hipError_t hipMemcpyAsync(void* destination, const void* source, std::size_t size, hipMemcpyKind kind,
                          hipStream_t stream = nullptr);
hipError_t hipMemcpyPeer(void* destination, int to_device, const void* source, int from_device, std::size_t size);
hipError_t hipMemcpyPeerAsync(void* destination, int to_device, const void* source, int from_device, std::size_t size,
                              hipStream_t stream = nullptr);
hipError_t hipMemset(void* destination, int byte, std::size_t size);
hipError_t hipMemsetAsync(void* destination, int byte, std::size_t size, hipStream_t stream = nullptr);
hipError_t hipMemcpyWithStream(void* destination, const void* source, std::size_t size, hipMemcpyKind kind,
                               hipStream_t stream);
hipError_t hipMemsetD16(void* destination, unsigned short value, std::size_t count);
hipError_t hipMemsetD16Async(void* destination, unsigned short value, std::size_t count, hipStream_t stream = nullptr);
hipError_t hipMemsetD32(void* destination, int value, std::size_t count);
hipError_t hipMemsetD32Async(void* destination, int value, std::size_t count, hipStream_t stream = nullptr);

hipError_t hipMemcpy2D(void* destination, std::size_t destination_pitch, const void* source, std::size_t source_pitch,
                       std::size_t width, std::size_t height, hipMemcpyKind kind);
hipError_t hipMemcpy2DAsync(void* destination, std::size_t destination_pitch, const void* source,
                            std::size_t source_pitch, std::size_t width, std::size_t height, hipMemcpyKind kind,
                            hipStream_t stream = nullptr);
hipError_t hipMemcpy3D(const hipMemcpy3DParms* copy);
hipError_t hipMemcpy3DAsync(const hipMemcpy3DParms* copy, hipStream_t stream = nullptr);
hipError_t hipMemset2D(void* destination, std::size_t pitch, int byte, std::size_t width, std::size_t height);
hipError_t hipMemset2DAsync(void* destination, std::size_t pitch, int byte, std::size_t width, std::size_t height,
                            hipStream_t stream = nullptr);
hipError_t hipMemset3D(hipPitchedPtr destination, int byte, hipExtent extent);
hipError_t hipMemset3DAsync(hipPitchedPtr destination, int byte, hipExtent extent, hipStream_t stream = nullptr);

hipError_t hipStreamCreate(hipStream_t* stream);
hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned flags);
hipError_t hipStreamCreateWithPriority(hipStream_t* stream, unsigned flags, int priority);
hipError_t hipStreamDestroy(hipStream_t stream);
hipError_t hipStreamSynchronize(hipStream_t stream);
hipError_t hipStreamQuery(hipStream_t stream);
hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags = 0);
hipError_t hipStreamGetFlags(hipStream_t stream, unsigned* flags);
hipError_t hipStreamGetPriority(hipStream_t stream, int* priority);
hipError_t hipStreamGetDevice(hipStream_t stream, hipDevice_t* id);
hipError_t hipStreamSetAttribute(hipStream_t stream, hipStreamAttrID attribute, const hipStreamAttrValue* value);
hipError_t hipDeviceGetStreamPriorityRange(int* least, int* greatest);
hipError_t hipLaunchHostFunc(hipStream_t stream, hipHostFn_t function, void* data);
hipError_t hipStreamAddCallback(hipStream_t stream, hipStreamCallback_t callback, void* data, unsigned flags);

hipError_t hipEventCreate(hipEvent_t* event);
hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned flags);
hipError_t hipEventDestroy(hipEvent_t event);
hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream = nullptr);
hipError_t hipEventRecordWithFlags(hipEvent_t event, hipStream_t stream = nullptr, unsigned flags = 0);
hipError_t hipEventSynchronize(hipEvent_t event);
hipError_t hipEventQuery(hipEvent_t event);
hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop);

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode);
hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t* graph);
hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus* status);
hipError_t hipStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus* status, unsigned long long* id = nullptr,
                                   hipGraph_t* graph = nullptr, const hipGraphNode_t** after = nullptr,
                                   std::size_t* count = nullptr);
hipError_t hipStreamGetCaptureInfo_v2(hipStream_t stream, hipStreamCaptureStatus* status,
                                      unsigned long long* id = nullptr, hipGraph_t* graph = nullptr,
                                      const hipGraphNode_t** after = nullptr, std::size_t* count = nullptr);
hipError_t hipStreamUpdateCaptureDependencies(hipStream_t stream, hipGraphNode_t* after, std::size_t count,
                                              unsigned flags = 0);
hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode* mode);
hipError_t hipGraphGetNodes(hipGraph_t graph, hipGraphNode_t* nodes, std::size_t* count);
hipError_t hipGraphInstantiate(hipGraphExec_t* executable, hipGraph_t graph, hipGraphNode_t* error_node = nullptr,
                               char* log = nullptr, std::size_t log_size = 0);
hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t* executable, hipGraph_t graph, unsigned long long flags);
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

// Every kernel has the same occupancy.
hipError_t blocks_per_multiprocessor(int* blocks, int threads, std::size_t shared_bytes);
hipError_t best_block_size(int* blocks, int* threads, std::size_t shared_bytes, int thread_limit);
hipError_t get_kernel_attributes(hipFuncAttributes* attributes, const void* kernel);
hipError_t set_kernel_attribute(const void* kernel, hipFuncAttribute attribute, int value);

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

template <class T>
LANEWISE_SIM_WRAPPER hipError_t hipHostAlloc(T** pointer, std::size_t size, unsigned flags) {
  return hipHostMalloc(pointer, size, flags);
}

template <class T>
LANEWISE_SIM_WRAPPER hipError_t hipMallocHost(T** pointer, std::size_t size, unsigned flags = hipHostMallocDefault) {
  return hipHostMalloc(pointer, size, flags);
}

LANEWISE_SIM_WRAPPER hipError_t hipFreeHost(void* pointer) { return hipHostFree(pointer); }

template <class T>
LANEWISE_SIM_WRAPPER hipError_t hipMallocPitch(T** pointer, std::size_t* pitch, std::size_t width, std::size_t height) {
  return hipMallocPitch(lanewise::sim::detail::untyped(pointer), pitch, width, height);
}

template <class T>
LANEWISE_SIM_WRAPPER hipError_t hipHostGetDevicePointer(T** on_device, void* on_host, unsigned flags) {
  return hipHostGetDevicePointer(lanewise::sim::detail::untyped(on_device), on_host, flags);
}

#define LANEWISE_SIM_COPY(name, kind)                                                                  \
  LANEWISE_SIM_WRAPPER hipError_t name(void* destination, const void* source, std::size_t size) {      \
    return hipMemcpy(destination, source, size, kind);                                                 \
  }                                                                                                    \
  LANEWISE_SIM_WRAPPER hipError_t name##Async(void* destination, const void* source, std::size_t size, \
                                              hipStream_t stream) {                                    \
    return hipMemcpyAsync(destination, source, size, kind, stream);                                    \
  }
LANEWISE_SIM_COPY(hipMemcpyHtoD, hipMemcpyHostToDevice)
LANEWISE_SIM_COPY(hipMemcpyDtoH, hipMemcpyDeviceToHost)
LANEWISE_SIM_COPY(hipMemcpyDtoD, hipMemcpyDeviceToDevice)
#undef LANEWISE_SIM_COPY

LANEWISE_SIM_WRAPPER hipError_t hipMemsetD8(void* destination, unsigned char byte, std::size_t size) {
  return hipMemset(destination, byte, size);
}

LANEWISE_SIM_WRAPPER hipError_t hipMemsetD8Async(void* destination, unsigned char byte, std::size_t size,
                                                 hipStream_t stream = nullptr) {
  return hipMemsetAsync(destination, byte, size, stream);
}

inline int hipGetStreamDeviceId(hipStream_t stream) {
  hipDevice_t device = 0;
  return hipStreamGetDevice(stream, &device) == hipSuccess ? device : -1;
}

/// A device has no pool but its default one to be current.
inline hipError_t hipDeviceGetMemPool(hipMemPool_t* pool, int device) {
  return hipDeviceGetDefaultMemPool(pool, device);
}

template <class T>
LANEWISE_SIM_WRAPPER hipError_t hipMallocFromPoolAsync(T** pointer, std::size_t size, hipMemPool_t pool,
                                                       hipStream_t stream) {
  return hipMallocFromPoolAsync(lanewise::sim::detail::untyped(pointer), size, pool, stream);
}

template <class T>
LANEWISE_SIM_WRAPPER hipError_t hipMallocAsync(T** pointer, std::size_t size, hipMemPool_t pool, hipStream_t stream) {
  return hipMallocFromPoolAsync(pointer, size, pool, stream);
}

// CUDA 13 names a location where a device's number was.
inline hipError_t hipMemPrefetchAsync(const void* pointer, std::size_t size, hipMemLocation destination,
                                      unsigned /*flags*/, hipStream_t stream = nullptr) {
  return hipMemPrefetchAsync(pointer, size,
                             destination.type == hipMemLocationTypeDevice ? destination.id : hipCpuDeviceId, stream);
}

inline hipError_t hipMemAdvise(const void* pointer, std::size_t size, hipMemoryAdvise advice, hipMemLocation user) {
  return hipMemAdvise(pointer, size, advice, user.type == hipMemLocationTypeDevice ? user.id : hipCpuDeviceId);
}

/// CUDA 12's form.
template <class Flags, lanewise::sim::detail::only_if<std::is_integral_v<Flags>> = 0>
hipError_t hipGraphInstantiate(hipGraphExec_t* executable, hipGraph_t graph, Flags flags) {
  return hipGraphInstantiateWithFlags(executable, graph, static_cast<unsigned long long>(flags));
}

template <class Kernel>
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, Kernel /*kernel*/, int threads,
                                                                 std::size_t shared_bytes, unsigned /*flags*/) {
  return lanewise::sim::detail::blocks_per_multiprocessor(blocks, threads, shared_bytes);
}

template <class Kernel>
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel /*kernel*/, int threads,
                                                        std::size_t shared_bytes) {
  return lanewise::sim::detail::blocks_per_multiprocessor(blocks, threads, shared_bytes);
}

template <class Kernel>
hipError_t hipOccupancyMaxPotentialBlockSize(int* blocks, int* threads, Kernel /*kernel*/, std::size_t shared_bytes = 0,
                                             int thread_limit = 0) {
  return lanewise::sim::detail::best_block_size(blocks, threads, shared_bytes, thread_limit);
}

template <class Kernel>
hipError_t hipFuncGetAttributes(hipFuncAttributes* attributes, Kernel kernel) {
  return lanewise::sim::detail::get_kernel_attributes(attributes, reinterpret_cast<const void*>(kernel));
}

template <class Kernel>
hipError_t hipFuncSetAttribute(Kernel kernel, hipFuncAttribute attribute, int value) {
  return lanewise::sim::detail::set_kernel_attribute(reinterpret_cast<const void*>(kernel), attribute, value);
}

template <class Kernel>
hipError_t hipFuncSetCacheConfig(Kernel /*kernel*/, hipFuncCache_t preference) {
  return hipDeviceSetCacheConfig(preference);
}

#endif  // LANEWISE_SIM_HIP_RUNTIME_API_H

// Outside the guard: lanewise-hipcc has included this header before a source can define one of these.
#if defined(HIP_API_PER_THREAD_DEFAULT_STREAM) || defined(CUDA_API_PER_THREAD_DEFAULT_STREAM)
#include <lanewise/sim/hip/per_thread_stream.hpp>
#endif
