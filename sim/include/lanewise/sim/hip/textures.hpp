#pragma once

// The host's side of textures, surfaces and their arrays.

#include <lanewise/sim/hip/unsupported.hpp>

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <type_traits>

// NOLINTBEGIN(performance-enum-size): HIP's enumerations are as wide as an int.
enum hipChannelFormatKind : int {
  hipChannelFormatKindSigned,
  hipChannelFormatKindUnsigned,
  hipChannelFormatKindFloat,
  hipChannelFormatKindNone
};
enum hipResourceType : int {
  hipResourceTypeArray,
  hipResourceTypeMipmappedArray,
  hipResourceTypeLinear,
  hipResourceTypePitch2D
};
enum hipTextureAddressMode : int {
  hipAddressModeWrap,
  hipAddressModeClamp,
  hipAddressModeMirror,
  hipAddressModeBorder
};
enum hipTextureFilterMode : int { hipFilterModePoint, hipFilterModeLinear };
enum hipTextureReadMode : int { hipReadModeElementType, hipReadModeNormalizedFloat };
enum hipSurfaceBoundaryMode : int { hipBoundaryModeZero, hipBoundaryModeClamp, hipBoundaryModeTrap };
// NOLINTEND(performance-enum-size)

using hipTextureObject_t = struct __hip_texture*;
using hipMipmappedArray_t = struct hipMipmappedArray*;
using hipSurfaceObject_t = struct __hip_surface*;

struct hipChannelFormatDesc {
  int x, y, z, w;
  hipChannelFormatKind f;
};

inline constexpr unsigned hipArrayDefault = 0;
inline constexpr unsigned hipArrayLayered = 1;
inline constexpr unsigned hipArraySurfaceLoadStore = 2;
inline constexpr unsigned hipArrayCubemap = 4;
inline constexpr unsigned hipArrayTextureGather = 8;

struct hipResourceViewDesc;

struct hipResourceDesc {
  hipResourceType resType;
  union {
    struct {
      hipArray_t array;
    } array;
    struct {
      hipMipmappedArray_t mipmap;
    } mipmap;
    struct {
      void* devPtr;
      hipChannelFormatDesc desc;
      std::size_t sizeInBytes;
    } linear;
    struct {
      void* devPtr;
      hipChannelFormatDesc desc;
      std::size_t width, height, pitchInBytes;
    } pitch2D;
  } res;
};

struct hipTextureDesc {
  hipTextureAddressMode addressMode[3];
  hipTextureFilterMode filterMode;
  hipTextureReadMode readMode;
  int sRGB;
  float borderColor[4];
  int normalizedCoords;
  unsigned maxAnisotropy;
  hipTextureFilterMode mipmapFilterMode;
  float mipmapLevelBias;
  float minMipmapLevelClamp;
  float maxMipmapLevelClamp;
};

namespace lanewise::sim::detail {

/// The channels of a texel's type, which is a number or a vector.
template <class T>
struct texel_traits {
  using channel = T;
  static constexpr unsigned channels = 1;
};

template <class T, unsigned Size>
struct texel_traits<HIP_vector_type<T, Size>> {
  using channel = T;
  static constexpr unsigned channels = Size;
};

/// `size` bytes of each of `rows` rows of an array, from a byte of a row on. Null if the array lacks them.
hipPitchedPtr rows_of_array(hipArray_const_t array, std::size_t first_byte, std::size_t first_row, std::size_t size,
                            std::size_t rows);

/// The same for bytes that may run on from row to row.
void* bytes_of_array(hipArray_const_t array, std::size_t first_byte, std::size_t first_row, std::size_t size);

}  // namespace lanewise::sim::detail

inline hipChannelFormatDesc hipCreateChannelDesc(int x, int y, int z, int w, hipChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

template <class T>
hipChannelFormatDesc hipCreateChannelDesc() {
  using channel = typename lanewise::sim::detail::texel_traits<T>::channel;
  constexpr unsigned count = lanewise::sim::detail::texel_traits<T>::channels;
  constexpr int bits = 8 * sizeof(channel);
  constexpr hipChannelFormatKind kind = !std::is_integral_v<channel> ? hipChannelFormatKindFloat
                                        : std::is_signed_v<channel>  ? hipChannelFormatKindSigned
                                                                     : hipChannelFormatKindUnsigned;
  return {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 3 ? bits : 0, kind};
}

inline hipChannelFormatDesc hipCreateChannelDescHalf() { return {16, 0, 0, 0, hipChannelFormatKindFloat}; }
inline hipChannelFormatDesc hipCreateChannelDescHalf2() { return {16, 16, 0, 0, hipChannelFormatKindFloat}; }
inline hipChannelFormatDesc hipCreateChannelDescHalf4() { return {16, 16, 16, 16, hipChannelFormatKindFloat}; }

extern "C" {

hipError_t hipMalloc3DArray(hipArray_t* array, const hipChannelFormatDesc* format, hipExtent extent,
                            unsigned flags = hipArrayDefault);
hipError_t hipFreeArray(hipArray_t array);
hipError_t hipArrayGetInfo(hipChannelFormatDesc* format, hipExtent* extent, unsigned* flags, hipArray_const_t array);
hipError_t hipCreateTextureObject(hipTextureObject_t* texture, const hipResourceDesc* resource,
                                  const hipTextureDesc* sampling, const hipResourceViewDesc* view);
hipError_t hipDestroyTextureObject(hipTextureObject_t texture);
hipError_t hipCreateSurfaceObject(hipSurfaceObject_t* surface, const hipResourceDesc* resource);
hipError_t hipDestroySurfaceObject(hipSurfaceObject_t surface);

}  // extern "C"

LANEWISE_SIM_WRAPPER hipError_t hipMallocArray(hipArray_t* array, const hipChannelFormatDesc* format, std::size_t width,
                                               std::size_t height = 0, unsigned flags = hipArrayDefault) {
  return hipMalloc3DArray(array, format, {width, height, 0}, flags);
}

inline hipError_t hipGetChannelDesc(hipChannelFormatDesc* format, hipArray_const_t array) {
  return hipArrayGetInfo(format, nullptr, nullptr, array);
}

LANEWISE_SIM_WRAPPER hipError_t hipMemcpyToArray(hipArray_t array, std::size_t x, std::size_t y, const void* source,
                                                 std::size_t size, hipMemcpyKind kind) {
  return hipMemcpy(lanewise::sim::detail::bytes_of_array(array, x, y, size), source, size, kind);
}

LANEWISE_SIM_WRAPPER hipError_t hipMemcpyFromArray(void* destination, hipArray_const_t array, std::size_t x,
                                                   std::size_t y, std::size_t size, hipMemcpyKind kind) {
  return hipMemcpy(destination, lanewise::sim::detail::bytes_of_array(array, x, y, size), size, kind);
}

LANEWISE_SIM_WRAPPER hipError_t hipMemcpy2DToArray(hipArray_t array, std::size_t x, std::size_t y, const void* source,
                                                   std::size_t pitch, std::size_t width, std::size_t height,
                                                   hipMemcpyKind kind) {
  const hipPitchedPtr rows = lanewise::sim::detail::rows_of_array(array, x, y, width, height);
  return hipMemcpy2D(rows.ptr, rows.pitch, source, pitch, width, height, kind);
}

LANEWISE_SIM_WRAPPER hipError_t hipMemcpy2DToArrayAsync(hipArray_t array, std::size_t x, std::size_t y,
                                                        const void* source, std::size_t pitch, std::size_t width,
                                                        std::size_t height, hipMemcpyKind kind,
                                                        hipStream_t stream = nullptr) {
  const hipPitchedPtr rows = lanewise::sim::detail::rows_of_array(array, x, y, width, height);
  return hipMemcpy2DAsync(rows.ptr, rows.pitch, source, pitch, width, height, kind, stream);
}

LANEWISE_SIM_WRAPPER hipError_t hipMemcpy2DFromArray(void* destination, std::size_t pitch, hipArray_const_t array,
                                                     std::size_t x, std::size_t y, std::size_t width,
                                                     std::size_t height, hipMemcpyKind kind) {
  const hipPitchedPtr rows = lanewise::sim::detail::rows_of_array(array, x, y, width, height);
  return hipMemcpy2D(destination, pitch, rows.ptr, rows.pitch, width, height, kind);
}

LANEWISE_SIM_UNSUPPORTED(hipMallocMipmappedArray, "mipmaps")
LANEWISE_SIM_UNSUPPORTED(hipGetMipmappedArrayLevel, "mipmaps")
LANEWISE_SIM_UNSUPPORTED(hipFreeMipmappedArray, "mipmaps")
