// HIP's functions on the device as a whole.

#include <lanewise/backend.hpp>
#include <lanewise/sim/hip/unsupported.hpp>

#include <fmt/format.h>
#include <hip/hip_runtime_api.h>

#include <algorithm>
#include <limits>

#include "engine/stacks.hpp"
#include "runtime/device.hpp"
#include "runtime/limits.hpp"

namespace lanewise::sim::detail {
namespace {

struct architecture_version {
  int major;
  int minor;
  int number;
};

architecture_version version_of(target gpu) {
  switch (gpu) {
    case target::gfx90a:
      return {9, 0, 910};
    case target::gfx942:
      return {9, 4, 942};
    case target::gfx1030:
      return {10, 3, 1030};
    case target::gfx1100:
      return {11, 0, 1100};
    case target::gfx1201:
      return {12, 0, 1201};
    case target::sm_90:
      break;
  }
  return {9, 0, 0};
}

void copy_extent(dim3 extent, int (&to)[3]) {
  to[0] = static_cast<int>(extent.x);
  to[1] = static_cast<int>(extent.y);
  to[2] = static_cast<int>(extent.z);
}

hipDeviceProp_t properties_under(const options& chosen) {
  const lanewise::detail::target_description& gpu = lanewise::detail::describe(*chosen.target);
  const architecture_version version = version_of(gpu.id);
  hipDeviceProp_t properties{};
  fmt::format_to(properties.name, "lanewise simulator ({})", gpu.name);
  gpu.name.copy(properties.gcnArchName, gpu.name.size());
  properties.gcnArch = version.number;
  properties.major = version.major;
  properties.minor = version.minor;
  properties.totalGlobalMem = chosen.device_memory;
  properties.totalConstMem = 65536;
  properties.sharedMemPerBlock = properties.maxSharedMemoryPerMultiProcessor = gpu.shared_bytes;
  properties.regsPerBlock = 65536;
  properties.warpSize = static_cast<int>(gpu.wave_size);
  properties.maxThreadsPerBlock = properties.maxThreadsPerMultiProcessor = lanewise::detail::max_block_threads;
  copy_extent(max_block_size(gpu.id), properties.maxThreadsDim);
  copy_extent(max_grid_size(gpu.id), properties.maxGridSize);
  properties.multiProcessorCount = static_cast<int>(chosen.resident.value_or(default_resident));
  properties.sharedMemPerBlockOptin = properties.sharedMemPerMultiprocessor = gpu.shared_bytes;
  properties.regsPerMultiprocessor = properties.regsPerBlock;
  properties.maxBlocksPerMultiProcessor = 1;
  properties.memPitch = std::numeric_limits<int>::max();
  properties.textureAlignment = pitch_alignment;
  // Simulated time takes a nanosecond for a cycle, and for 100 bytes of a copy.
  properties.clockRate = properties.clockInstructionRate = properties.memoryClockRate = 1'000'000;
  properties.memoryBusWidth = 400;
  properties.l2CacheSize = 1 << 20;
  properties.canMapHostMemory = properties.managedMemory = properties.concurrentManagedAccess = 1;
  properties.unifiedAddressing = properties.memoryPoolsSupported = properties.cooperativeLaunch = 1;
  properties.asyncEngineCount = properties.deviceOverlap = 1;
  return properties;
}

hipDeviceProp_t current_properties() {
  return properties_under(device_lock {} -> current().chosen());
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
      {hipDeviceAttributeImageSupport, 0},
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
  return give(blocks, threads <= gpu.maxThreadsPerBlock && shared_bytes <= gpu.sharedMemPerBlock ? 1 : 0);
}

hipError_t best_block_size(int* blocks, int* threads, std::size_t shared_bytes, int thread_limit) {
  // A kernel's __launch_bounds__ are not known here, and few are below this.
  constexpr int usual_threads = 256;
  const hipDeviceProp_t gpu = current_properties();
  if (threads == nullptr || thread_limit < 0 || shared_bytes > gpu.sharedMemPerBlock)
    return record_error(hipErrorInvalidValue);
  *threads = thread_limit == 0 ? usual_threads : std::min(thread_limit, usual_threads);
  return give(blocks, gpu.multiProcessorCount);
}

hipError_t get_kernel_attributes(hipFuncAttributes* attributes) {
  const hipDeviceProp_t gpu = current_properties();
  hipFuncAttributes known{};
  known.maxThreadsPerBlock = gpu.maxThreadsPerBlock;
  known.maxDynamicSharedSizeBytes = static_cast<int>(gpu.sharedMemPerBlock);
  return give(attributes, known);
}

hipError_t set_kernel_attribute(hipFuncAttribute attribute, int value) {
  if (attribute == hipFuncAttributePreferredSharedMemoryCarveout) return require(value >= -1 && value <= 100);
  if (std::cmp_greater(value, current_properties().sharedMemPerBlockOptin))
    return refuse_call("hipFuncSetAttribute", "more shared memory than sharedMemPerBlock");
  return require(attribute == hipFuncAttributeMaxDynamicSharedMemorySize && value >= 0);
}

extern "C" {

hipError_t hipInit(unsigned flags) { return require(flags == 0); }
hipError_t hipDriverGetVersion(int* version) { return give(version, HIP_VERSION); }
hipError_t hipRuntimeGetVersion(int* version) { return give(version, HIP_VERSION); }

hipError_t hipGetDeviceCount(int* count) { return give(count, 1); }
hipError_t hipGetDevice(int* device) { return give(device, 0); }
hipError_t hipSetDevice(int device) { return record_error(device == 0 ? hipSuccess : hipErrorInvalidDevice); }

hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  if (device != 0) return record_error(hipErrorInvalidDevice);
  return give(properties, current_properties());
}

hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device) {
  if (device != 0) return record_error(hipErrorInvalidDevice);
  const std::optional<int> known = attribute_of(current_properties(), attribute);
  return known ? give(value, *known) : record_error(hipErrorInvalidValue);
}

hipError_t hipDeviceGet(hipDevice_t* device, int ordinal) {
  return ordinal == 0 ? give(device, 0) : record_error(hipErrorInvalidDevice);
}

hipError_t hipDeviceGetName(char* name, int size, hipDevice_t device) {
  if (device != 0) return record_error(hipErrorInvalidDevice);
  if (name == nullptr || size <= 0) return record_error(hipErrorInvalidValue);
  *fmt::format_to_n(name, static_cast<std::size_t>(size) - 1, "{}", current_properties().name).out = '\0';
  return hipSuccess;
}

hipError_t hipDeviceTotalMem(std::size_t* bytes, hipDevice_t device) {
  return device == 0 ? give(bytes, current_properties().totalGlobalMem) : record_error(hipErrorInvalidDevice);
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
  return limit == hipLimitStackSize ? give(value, lane_stack_bytes) : record_error(hipErrorUnsupportedLimit);
}

// A kernel's printf writes at once, so no size of buffer is too large.
hipError_t hipDeviceSetLimit(hipLimit_t limit, std::size_t value) {
  if (limit == hipLimitMallocHeapSize) return refuse_call("hipDeviceSetLimit", "malloc in kernels");
  if (limit == hipLimitStackSize) return require(value <= lane_stack_bytes);
  return record_error(limit == hipLimitPrintfFifoSize ? hipSuccess : hipErrorUnsupportedLimit);
}

// These two are hints about speed.
hipError_t hipDeviceSetCacheConfig(hipFuncCache_t preference) {
  return require(preference >= hipFuncCachePreferNone && preference <= hipFuncCachePreferEqual);
}
hipError_t hipDeviceSetSharedMemConfig(hipSharedMemConfig banks) {
  return require(banks >= hipSharedMemBankSizeDefault && banks <= hipSharedMemBankSizeEightByte);
}

// There is one device, and it is not its own peer.
hipError_t hipDeviceCanAccessPeer(int* can_access, int device, int peer) {
  return device == 0 && peer == 0 ? give(can_access, 0) : record_error(hipErrorInvalidDevice);
}
hipError_t hipDeviceEnablePeerAccess(int /*peer*/, unsigned /*flags*/) { return record_error(hipErrorInvalidDevice); }
hipError_t hipDeviceDisablePeerAccess(int /*peer*/) { return record_error(hipErrorInvalidDevice); }

hipError_t hipDeviceSynchronize() {
  return host_call([](device& gpu) {
    const hipError_t error = gpu.forbid_during_any_capture(hipErrorStreamCaptureUnsupported);
    return error != hipSuccess ? error : gpu.wait_for_all();
  });
}

hipError_t hipDeviceReset() {
  return host_call([caller = __builtin_return_address(0)](device& gpu) {
    static_cast<void>(gpu.wait_for_all());
    gpu.destroy_handles();
    gpu.current().report_leaks(gpu.memory);
    const call_site site = observed_site(gpu, caller);
    for (const allocation& record : gpu.memory.records()) {
      if (!record.freed) gpu.free(record.base, queue_id::host, site);
    }
    return hipSuccess;
  });
}

}  // extern "C"

}  // namespace lanewise::sim::detail
