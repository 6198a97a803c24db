#pragma once

// Launches that take a list of attributes.

#include <lanewise/sim/hip/launch.hpp>
#include <lanewise/sim/hip/unsupported.hpp>

#include <cstddef>
#include <type_traits>

enum hipLaunchAttributeID : unsigned char {
  hipLaunchAttributeIgnore = 0,
  hipLaunchAttributeCooperative = 2,
  hipLaunchAttributeClusterDimension = 4,
  hipLaunchAttributeProgrammaticStreamSerialization = 6,
  hipLaunchAttributePriority = 8
};

union hipLaunchAttributeValue {
  int cooperative;
  struct {
    unsigned x, y, z;
  } clusterDim;
  int programmaticStreamSerializationAllowed;
  int priority;
};

struct hipLaunchAttribute {
  hipLaunchAttributeID id;
  hipLaunchAttributeValue val;
};

struct hipLaunchConfig_t {
  dim3 gridDim;
  dim3 blockDim;
  std::size_t dynamicSmemBytes;
  hipStream_t stream;
  hipLaunchAttribute* attrs;
  unsigned numAttrs;
};

/// The next launch may overlap the one before it. It still runs later, but the race check does not count on that.
extern "C" void lanewise_allow_overlap();

template <class Kernel>
LANEWISE_SIM_WRAPPER hipError_t hipLaunchKernelExC(const hipLaunchConfig_t* config, Kernel* kernel, void** arguments) {
  bool overlaps = false;
  bool cooperates = false;
  for (const hipLaunchAttribute* each = config->attrs; each != config->attrs + config->numAttrs; ++each) {
    if (const auto& size = each->val.clusterDim;
        each->id == hipLaunchAttributeClusterDimension && size.x * size.y * size.z > 1)
      return lanewise::sim::detail::refuse_call("cudaLaunchKernelEx", "clusters of blocks");
    if (each->id == hipLaunchAttributeProgrammaticStreamSerialization)
      overlaps = each->val.programmaticStreamSerializationAllowed != 0;
    if (each->id == hipLaunchAttributeCooperative) cooperates = each->val.cooperative != 0;
  }
  if (overlaps && lanewise::sim::detail::is_kernel_handle(reinterpret_cast<const void*>(kernel)))
    lanewise_allow_overlap();
  if (cooperates) {
    return hipLaunchCooperativeKernel(kernel, config->gridDim, config->blockDim, arguments, config->dynamicSmemBytes,
                                      config->stream);
  }
  return hipLaunchKernel(kernel, config->gridDim, config->blockDim, arguments, config->dynamicSmemBytes,
                         config->stream);
}

template <class... Parameters>
LANEWISE_SIM_WRAPPER hipError_t hipLaunchKernelEx(const hipLaunchConfig_t* config, void (*kernel)(Parameters...),
                                                  lanewise::sim::detail::same_type<Parameters>... values) {
  void* arguments[]{&values..., nullptr};
  return hipLaunchKernelExC(config, kernel, arguments);
}
