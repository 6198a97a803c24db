// HIP's functions on the device as a whole.

#include <lanewise/backend.hpp>

#include <fmt/format.h>
#include <hip/hip_runtime_api.h>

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
  properties.clockRate = 1'000'000;
  properties.canMapHostMemory = properties.managedMemory = 1;
  return properties;
}

std::optional<int> attribute_of(const hipDeviceProp_t& gpu, hipDeviceAttribute_t attribute) {
  switch (attribute) {
    case hipDeviceAttributeClockRate:
      return gpu.clockRate;
    case hipDeviceAttributeComputeCapabilityMajor:
      return gpu.major;
    case hipDeviceAttributeComputeCapabilityMinor:
      return gpu.minor;
    case hipDeviceAttributeManagedMemory:
      return gpu.managedMemory;
    case hipDeviceAttributeMaxBlockDimX:
      return gpu.maxThreadsDim[0];
    case hipDeviceAttributeMaxBlockDimY:
      return gpu.maxThreadsDim[1];
    case hipDeviceAttributeMaxBlockDimZ:
      return gpu.maxThreadsDim[2];
    case hipDeviceAttributeMaxGridDimX:
      return gpu.maxGridSize[0];
    case hipDeviceAttributeMaxGridDimY:
      return gpu.maxGridSize[1];
    case hipDeviceAttributeMaxGridDimZ:
      return gpu.maxGridSize[2];
    case hipDeviceAttributeMaxSharedMemoryPerBlock:
      return static_cast<int>(gpu.sharedMemPerBlock);
    case hipDeviceAttributeMaxThreadsPerBlock:
      return gpu.maxThreadsPerBlock;
    case hipDeviceAttributeMaxThreadsPerMultiProcessor:
      return gpu.maxThreadsPerMultiProcessor;
    case hipDeviceAttributeMultiprocessorCount:
      return gpu.multiProcessorCount;
    case hipDeviceAttributeWarpSize:
      return gpu.warpSize;
  }
  return std::nullopt;
}

template <class T>
hipError_t give(T* destination, const T& value) {
  if (destination == nullptr) return record_error(hipErrorInvalidValue);
  *destination = value;
  return hipSuccess;
}

}  // namespace

hipError_t running_target(hipStream_t stream, target& found) {
  return host_call([&](device& gpu) {
    found = *gpu.current().chosen().target;
    return gpu.find_stream(stream) == nullptr ? hipErrorInvalidHandle : hipSuccess;
  });
}

extern "C" {

hipError_t hipGetDeviceCount(int* count) { return give(count, 1); }
hipError_t hipGetDevice(int* device) { return give(device, 0); }
hipError_t hipSetDevice(int device) { return record_error(device == 0 ? hipSuccess : hipErrorInvalidDevice); }

hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  if (device != 0) return record_error(hipErrorInvalidDevice);
  return give(properties, properties_under(device_lock {} -> current().chosen()));
}

hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device) {
  if (device != 0) return record_error(hipErrorInvalidDevice);
  const std::optional<int> known = attribute_of(properties_under(device_lock {} -> current().chosen()), attribute);
  return known ? give(value, *known) : record_error(hipErrorInvalidValue);
}

hipError_t hipDeviceSynchronize() {
  return host_call([](device& gpu) {
    const hipError_t error = gpu.forbid_while_capturing();
    return error != hipSuccess ? error : gpu.wait_for_all();
  });
}

hipError_t hipDeviceReset() {
  return host_call([caller = __builtin_return_address(0)](device& gpu) {
    static_cast<void>(gpu.wait_for_all());
    gpu.streams = {};
    gpu.hip_events = {};
    gpu.graphs = {};
    gpu.executables = {};
    const call_site site = observed_site(gpu, caller);
    for (const allocation& record : gpu.memory.records()) {
      if (!record.freed) gpu.free(record.base, timeline::host, site);
    }
    return hipSuccess;
  });
}

}  // extern "C"

}  // namespace lanewise::sim::detail
