#pragma once

// What comes ahead of every source of a program that runs as machine code. Its HIP headers are ROCm's own.

#include <lanewise/sim/machine_code/device_library.hpp>
#include <lanewise/sim/machine_code/protocol.hpp>

#include <hip/hip_runtime.h>

inline hipError_t lanewise_get_device_properties(hipDeviceProp_t* properties, int device) {
  if (properties == nullptr) return hipErrorInvalidValue;
  *properties = {};
  int error = 0;
#define LANEWISE_READ(field) \
  if (error == 0) error = lanewise_read_device_property(&properties->field, sizeof properties->field, #field, device);
  LANEWISE_DEVICE_PROPERTIES(LANEWISE_READ)
#undef LANEWISE_READ
  return static_cast<hipError_t>(error);
}

inline hipError_t lanewise_get_device_attribute(int* value, hipDeviceAttribute_t attribute, int device) {
  const char* known_as = "";
#define LANEWISE_NAME(name) \
  if (attribute == hipDeviceAttribute##name) known_as = #name;
  LANEWISE_DEVICE_ATTRIBUTES(LANEWISE_NAME)
#undef LANEWISE_NAME
  return static_cast<hipError_t>(lanewise_read_device_attribute(value, known_as, device));
}

#undef hipGetDeviceProperties
#define hipGetDeviceProperties lanewise_get_device_properties
#define hipDeviceGetAttribute lanewise_get_device_attribute

// The simulator's version fills another struct.
hipError_t hipPointerGetAttributes(hipPointerAttribute_t* attributes, const void* pointer)
    __attribute__((unavailable("the interpreter of machine code does not support it")));
