// HIP's functions on the device as a whole.

#include <lanewise/backend.hpp>

#include <fmt/format.h>
#include <hip/hip_runtime_api.h>

#include <algorithm>
#include <limits>

#include "engine/stacks.hpp"
#include "runtime/device.hpp"
#include "runtime/device_variables.hpp"
#include "runtime/host_compiled_variables.hpp"
#include "runtime/limits.hpp"

namespace lanewise::sim::detail {
namespace {

void copy_extent(dim3 extent, int (&to)[3]) {
  to[0] = static_cast<int>(extent.x);
  to[1] = static_cast<int>(extent.y);
  to[2] = static_cast<int>(extent.z);
}

hipDeviceProp_t properties_under(const options& chosen) {
  const lanewise::detail::gpu_description& gpu = lanewise::detail::describe(*chosen.gpu);
  hipDeviceProp_t properties{};
  fmt::format_to(properties.name, "lanewise simulator ({})", gpu.name);
  gpu.name.copy(properties.gcnArchName, gpu.name.size());
  properties.gcnArch = gpu.family == target::sm_90 ? 0 : gpu.number;
  properties.major = gpu.major;
  properties.minor = gpu.minor;
  properties.totalGlobalMem = chosen.device_memory;
  properties.totalConstMem = 65536;
  properties.sharedMemPerBlock = gpu.shared_bytes;
  properties.regsPerBlock = 65536;
  properties.warpSize = static_cast<int>(gpu.wave_size);
  properties.maxThreadsPerBlock = properties.maxThreadsPerMultiProcessor = lanewise::detail::max_block_threads;
  copy_extent(max_block_size(gpu.family), properties.maxThreadsDim);
  copy_extent(max_grid_size(gpu.family), properties.maxGridSize);
  properties.multiProcessorCount = static_cast<int>(chosen.resident.value_or(default_resident));
  properties.sharedMemPerBlockOptin = properties.sharedMemPerMultiprocessor = gpu.most_shared_bytes;
  properties.maxSharedMemoryPerMultiProcessor = gpu.most_shared_bytes;
  properties.regsPerMultiprocessor = properties.regsPerBlock;
  properties.maxBlocksPerMultiProcessor = 1;
  properties.memPitch = std::numeric_limits<int>::max();
  properties.textureAlignment = properties.surfaceAlignment = pitch_alignment;
  properties.texturePitchAlignment = 32;
  properties.maxTexture1D = max_texture_size;
  properties.maxTexture1DLinear = 1 << 28;
  std::ranges::fill(properties.maxTexture2D, max_texture_size);
  std::ranges::fill(properties.maxTexture3D, max_texture_size);
  std::ranges::fill(properties.maxTexture1DLayered, max_texture_size);
  std::ranges::fill(properties.maxTexture2DLayered, max_texture_size);
  // Simulated time takes a nanosecond for a cycle, and for 100 bytes of a copy.
  properties.clockRate = properties.clockInstructionRate = properties.memoryClockRate = 1'000'000;
  properties.memoryBusWidth = 400;
  properties.l2CacheSize = 1 << 20;
  properties.canMapHostMemory = properties.managedMemory = properties.concurrentManagedAccess = 1;
  properties.unifiedAddressing = properties.memoryPoolsSupported = properties.cooperativeLaunch = 1;
  properties.persistingL2CacheMaxSize = properties.accessPolicyMaxWindowSize = properties.l2CacheSize;
  properties.hostRegisterSupported = properties.canUseHostPointerForRegisteredMem = 1;
  properties.streamPrioritiesSupported = properties.hostNativeAtomicSupported = 1;
  properties.asyncEngineCount = properties.deviceOverlap = 1;
  return properties;
}

hipDeviceProp_t current_properties(int id = 0) {
  const device_lock gpu;
  hipDeviceProp_t properties = properties_under(gpu->current().chosen());
  properties.pciBusID = id;
  properties.uuid.bytes[0] = static_cast<char>(id);
  return properties;
}

bool exists(int id) {
  const device_lock gpu;
  return gpu->has_device(id);
}

std::optional<int> attribute_of(const hipDeviceProp_t& gpu, hipDeviceAttribute_t attribute) {
  const std::pair<hipDeviceAttribute_t, int> values[] = {
      {hipDeviceAttributeAsyncEngineCount, gpu.asyncEngineCount},
      {hipDeviceAttributeCanMapHostMemory, gpu.canMapHostMemory},
      {hipDeviceAttributeClockRate, gpu.clockRate},
      {hipDeviceAttributeComputeCapabilityMajor, gpu.major},
      {hipDeviceAttributeComputeCapabilityMinor, gpu.minor},
      {hipDeviceAttributeComputeMode, gpu.computeMode},
      {hipDeviceAttributeConcurrentKernels, gpu.concurrentKernels},
      {hipDeviceAttributeConcurrentManagedAccess, gpu.concurrentManagedAccess},
      {hipDeviceAttributeCooperativeLaunch, gpu.cooperativeLaunch},
      {hipDeviceAttributeCooperativeMultiDeviceLaunch, gpu.cooperativeMultiDeviceLaunch},
      {hipDeviceAttributeEccEnabled, gpu.ECCEnabled},
      {hipDeviceAttributeImageSupport, 1},
      {hipDeviceAttributeIntegrated, gpu.integrated},
      {hipDeviceAttributeL2CacheSize, gpu.l2CacheSize},
      {hipDeviceAttributeManagedMemory, gpu.managedMemory},
      {hipDeviceAttributeMaxBlockDimX, gpu.maxThreadsDim[0]},
      {hipDeviceAttributeMaxBlockDimY, gpu.maxThreadsDim[1]},
      {hipDeviceAttributeMaxBlockDimZ, gpu.maxThreadsDim[2]},
      {hipDeviceAttributeMaxBlocksPerMultiProcessor, gpu.maxBlocksPerMultiProcessor},
      {hipDeviceAttributeMaxGridDimX, gpu.maxGridSize[0]},
      {hipDeviceAttributeMaxGridDimY, gpu.maxGridSize[1]},
      {hipDeviceAttributeMaxGridDimZ, gpu.maxGridSize[2]},
      {hipDeviceAttributeMaxRegistersPerBlock, gpu.regsPerBlock},
      {hipDeviceAttributeMaxSharedMemoryPerBlock, static_cast<int>(gpu.sharedMemPerBlock)},
      {hipDeviceAttributeMaxSharedMemoryPerMultiprocessor, static_cast<int>(gpu.sharedMemPerMultiprocessor)},
      {hipDeviceAttributeMaxThreadsPerBlock, gpu.maxThreadsPerBlock},
      {hipDeviceAttributeMaxThreadsPerMultiProcessor, gpu.maxThreadsPerMultiProcessor},
      {hipDeviceAttributeMemoryBusWidth, gpu.memoryBusWidth},
      {hipDeviceAttributeMemoryClockRate, gpu.memoryClockRate},
      {hipDeviceAttributeMemoryPoolsSupported, gpu.memoryPoolsSupported},
      {hipDeviceAttributeMultiprocessorCount, gpu.multiProcessorCount},
      {hipDeviceAttributePageableMemoryAccess, gpu.pageableMemoryAccess},
      {hipDeviceAttributePciBusId, gpu.pciBusID},
      {hipDeviceAttributePciDeviceId, gpu.pciDeviceID},
      {hipDeviceAttributeSharedMemPerBlockOptin, static_cast<int>(gpu.sharedMemPerBlockOptin)},
      {hipDeviceAttributeTotalConstantMemory, static_cast<int>(gpu.totalConstMem)},
      {hipDeviceAttributeUnifiedAddressing, gpu.unifiedAddressing},
      {hipDeviceAttributeWallClockRate, gpu.clockRate},
      {hipDeviceAttributeWarpSize, gpu.warpSize},
      {hipDeviceAttributeCanUseHostPointerForRegisteredMem, gpu.canUseHostPointerForRegisteredMem},
      {hipDeviceAttributeDeviceOverlap, gpu.deviceOverlap},
      {hipDeviceAttributeHostNativeAtomicSupported, gpu.hostNativeAtomicSupported},
      {hipDeviceAttributeHostRegisterSupported, gpu.hostRegisterSupported},
      {hipDeviceAttributeIsMultiGpuBoard, gpu.isMultiGpuBoard},
      {hipDeviceAttributeKernelExecTimeout, gpu.kernelExecTimeoutEnabled},
      {hipDeviceAttributeMaxPitch, static_cast<int>(gpu.memPitch)},
      {hipDeviceAttributeMaxRegistersPerMultiprocessor, gpu.regsPerMultiprocessor},
      {hipDeviceAttributeMaxTexture1DLinear, gpu.maxTexture1DLinear},
      {hipDeviceAttributePciDomainID, gpu.pciDomainID},
      {hipDeviceAttributeReservedSharedMemPerBlock, static_cast<int>(gpu.reservedSharedMemPerBlock)},
      {hipDeviceAttributeStreamPrioritiesSupported, gpu.streamPrioritiesSupported},
      {hipDeviceAttributeTextureAlignment, static_cast<int>(gpu.textureAlignment)},
      {hipDeviceAttributeTexturePitchAlignment, static_cast<int>(gpu.texturePitchAlignment)},
      {hipDeviceAttributeVirtualMemoryManagementSupported, 0},
  };
  for (const auto& [named, value] : values) {
    if (named == attribute) return value;
  }
  return std::nullopt;
}

}  // namespace

hipError_t running_target(hipStream_t stream, target& found) {
  return host_call([&](device& gpu) {
    found = *gpu.current().chosen().target;
    return gpu.find_stream(stream) == nullptr ? hipErrorInvalidHandle : hipSuccess;
  });
}

hipError_t blocks_per_multiprocessor(int* blocks, int threads, std::size_t shared_bytes) {
  const hipDeviceProp_t gpu = current_properties();
  if (threads <= 0) return record_error(hipErrorInvalidValue);
  return give(blocks, threads <= gpu.maxThreadsPerBlock && shared_bytes <= gpu.sharedMemPerBlockOptin ? 1 : 0);
}

hipError_t best_block_size(int* blocks, int* threads, std::size_t shared_bytes, int thread_limit) {
  // A kernel's __launch_bounds__ are not known here, and few are below this.
  constexpr int usual_threads = 256;
  const hipDeviceProp_t gpu = current_properties();
  if (threads == nullptr || thread_limit < 0 || shared_bytes > gpu.sharedMemPerBlockOptin)
    return record_error(hipErrorInvalidValue);
  *threads = thread_limit == 0 ? usual_threads : std::min(thread_limit, usual_threads);
  return give(blocks, gpu.multiProcessorCount);
}

hipError_t get_kernel_attributes(hipFuncAttributes* attributes, const void* kernel) {
  return host_call([&](device& gpu) {
    const lanewise::detail::gpu_description& model = gpu.current().gpu();
    const auto opt_in = gpu.shared_opt_ins.find(kernel);
    hipFuncAttributes known{};
    known.maxThreadsPerBlock = lanewise::detail::max_block_threads;
    known.maxDynamicSharedSizeBytes =
        static_cast<int>(opt_in == gpu.shared_opt_ins.end() ? model.shared_bytes : opt_in->second);
    known.ptxVersion = known.binaryVersion = 10 * model.major + model.minor;
    return give(attributes, known);
  });
}

hipError_t set_kernel_attribute(const void* kernel, hipFuncAttribute attribute, int value) {
  if (attribute == hipFuncAttributePreferredSharedMemoryCarveout) return require(value >= -1 && value <= 100);
  return host_call([&](device& gpu) {
    if (attribute != hipFuncAttributeMaxDynamicSharedMemorySize || value < 0 ||
        std::cmp_greater(value, gpu.current().gpu().most_shared_bytes))
      return hipErrorInvalidValue;
    gpu.shared_opt_ins[kernel] = static_cast<std::size_t>(value);
    return hipSuccess;
  });
}

extern "C" {

hipError_t hipInit(unsigned flags) { return require(flags == 0); }
hipError_t hipDriverGetVersion(int* version) { return give(version, HIP_VERSION); }
hipError_t hipRuntimeGetVersion(int* version) { return give(version, HIP_VERSION); }

hipError_t hipGetDeviceCount(int* count) {
  return host_call([&](device& gpu) { return give(count, static_cast<int>(gpu.current().chosen().devices)); });
}

hipError_t hipGetDevice(int* device) {
  return host_call([&](detail::device& gpu) { return give(device, gpu.current_id()); });
}

hipError_t hipSetDevice(int device) {
  if (!exists(device)) return record_error(hipErrorInvalidDevice);
  this_host_thread.device = device;
  return hipSuccess;
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  if (!exists(device)) return record_error(hipErrorInvalidDevice);
  return give(properties, current_properties(device));
}

hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device) {
  if (!exists(device)) return record_error(hipErrorInvalidDevice);
  const std::optional<int> known = attribute_of(current_properties(device), attribute);
  return known ? give(value, *known) : record_error(hipErrorInvalidValue);
}

hipError_t hipDeviceGet(hipDevice_t* device, int ordinal) {
  return exists(ordinal) ? give(device, ordinal) : record_error(hipErrorInvalidDevice);
}

hipError_t hipDeviceGetName(char* name, int size, hipDevice_t device) {
  if (!exists(device)) return record_error(hipErrorInvalidDevice);
  if (name == nullptr || size <= 0) return record_error(hipErrorInvalidValue);
  *fmt::format_to_n(name, static_cast<std::size_t>(size) - 1, "{}", current_properties().name).out = '\0';
  return hipSuccess;
}

hipError_t hipDeviceGetPCIBusId(char* name, int size, int device) {
  if (!exists(device)) return record_error(hipErrorInvalidDevice);
  if (name == nullptr || size <= 0) return record_error(hipErrorInvalidValue);
  *fmt::format_to_n(name, static_cast<std::size_t>(size) - 1, "0000:{:02x}:00.0", device).out = '\0';
  return hipSuccess;
}

hipError_t hipDeviceTotalMem(std::size_t* bytes, hipDevice_t device) {
  return exists(device) ? give(bytes, current_properties().totalGlobalMem) : record_error(hipErrorInvalidDevice);
}

hipError_t hipSetDeviceFlags(unsigned flags) {
  return host_call([flags](device& gpu) {
    if (flags >= 2 * hipDeviceLmemResizeToMax) return hipErrorInvalidValue;
    gpu.flags = flags;
    return hipSuccess;
  });
}

hipError_t hipGetDeviceFlags(unsigned* flags) {
  return host_call([flags](device& gpu) { return give(flags, gpu.flags); });
}

hipError_t hipDeviceGetLimit(std::size_t* value, hipLimit_t limit) {
  const device_lock gpu;
  if (limit == hipLimitMallocHeapSize) return give(value, gpu->kernels_heap.limit);
  return limit == hipLimitStackSize ? give(value, lane_stack_bytes) : record_error(hipErrorUnsupportedLimit);
}

// A kernel's printf writes at once, so no size of buffer is too large. The cache's share is a hint.
hipError_t hipDeviceSetLimit(hipLimit_t limit, std::size_t value) {
  const device_lock gpu;
  if (limit == hipLimitMallocHeapSize) {
    gpu->kernels_heap.limit = value;
    return hipSuccess;
  }
  if (limit == hipLimitStackSize) return require(value <= lane_stack_bytes);
  return record_error(limit == hipLimitPrintfFifoSize || limit == hipLimitPersistingL2 ? hipSuccess
                                                                                       : hipErrorUnsupportedLimit);
}

// These two are hints about speed.
hipError_t hipDeviceSetCacheConfig(hipFuncCache_t preference) {
  return require(preference >= hipFuncCachePreferNone && preference <= hipFuncCachePreferEqual);
}
hipError_t hipDeviceSetSharedMemConfig(hipSharedMemConfig banks) {
  return require(banks >= hipSharedMemBankSizeDefault && banks <= hipSharedMemBankSizeEightByte);
}

// Each device can reach every other, and is not its own peer.
hipError_t hipDeviceCanAccessPeer(int* can_access, int device, int peer) {
  return exists(device) && exists(peer) ? give(can_access, device != peer ? 1 : 0)
                                        : record_error(hipErrorInvalidDevice);
}

hipError_t hipDeviceGetP2PAttribute(int* value, hipDeviceP2PAttr attribute, int device, int peer) {
  if (!exists(device) || !exists(peer) || device == peer) return record_error(hipErrorInvalidDevice);
  return give(value, attribute == hipDevP2PAttrPerformanceRank ? 0 : 1);
}

hipError_t hipDeviceEnablePeerAccess(int peer, unsigned flags) {
  return host_call([&](device& gpu) {
    if (!gpu.has_device(peer) || peer == gpu.current_id()) return hipErrorInvalidDevice;
    if (flags != 0) return hipErrorInvalidValue;
    return gpu.peers.enabled.emplace(gpu.current_id(), peer).second ? hipSuccess : hipErrorPeerAccessAlreadyEnabled;
  });
}

hipError_t hipDeviceDisablePeerAccess(int peer) {
  return host_call([&](device& gpu) {
    if (!gpu.has_device(peer) || peer == gpu.current_id()) return hipErrorInvalidDevice;
    return gpu.peers.enabled.erase({gpu.current_id(), peer}) != 0 ? hipSuccess : hipErrorPeerAccessNotEnabled;
  });
}

hipError_t hipDeviceSynchronize() {
  return host_call([](device& gpu) {
    const hipError_t error = gpu.forbid_during_any_capture(hipErrorStreamCaptureUnsupported);
    return error != hipSuccess ? error : gpu.wait_for_device(gpu.current_id());
  });
}

hipError_t hipDeviceReset() {
  return host_call([caller = __builtin_return_address(0)](device& gpu) {
    static_cast<void>(gpu.wait_for_all());
    const int id = gpu.current_id();
    gpu.destroy_handles(id);
    reset_variables_of(id);
    if (id == 0) restore_first_values();
    if (gpu.current().chosen().devices == 1) gpu.current().report_leaks(gpu.memory);
    const call_site site = observed_site(gpu, caller);
    for (const allocation& record : gpu.memory.records()) {
      if (!record.freed && record.device == id) gpu.free(record.base, queue_id::host, site);
    }
    return hipSuccess;
  });
}

}  // extern "C"

}  // namespace lanewise::sim::detail
