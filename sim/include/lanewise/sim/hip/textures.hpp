#pragma once

// Textures, surfaces and their arrays, which the simulator does not support. Libraries name them in their headers.

#include <lanewise/sim/hip/unsupported.hpp>

#include <cstddef>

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
// NOLINTEND(performance-enum-size)

using hipTextureObject_t = struct __hip_texture*;
using hipSurfaceObject_t = struct __hip_surface*;

struct hipChannelFormatDesc {
  int x, y, z, w;
  hipChannelFormatKind f;
};

struct hipResourceDesc {
  hipResourceType resType;
  union {
    struct {
      hipArray_t array;
    } array;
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
};

template <class T = void, class... Arguments>
hipChannelFormatDesc hipCreateChannelDesc(const Arguments&... /*arguments*/) {
  static_cast<void>(lanewise::sim::detail::refuse_call("hipCreateChannelDesc", "textures"));
  return {0, 0, 0, 0, hipChannelFormatKindNone};
}

LANEWISE_SIM_UNSUPPORTED(hipCreateTextureObject, "textures")
LANEWISE_SIM_UNSUPPORTED(hipDestroyTextureObject, "textures")
LANEWISE_SIM_UNSUPPORTED(hipCreateSurfaceObject, "surfaces")
LANEWISE_SIM_UNSUPPORTED(hipDestroySurfaceObject, "surfaces")
LANEWISE_SIM_UNSUPPORTED(hipMallocArray, "texture arrays")
LANEWISE_SIM_UNSUPPORTED(hipMalloc3DArray, "texture arrays")
LANEWISE_SIM_UNSUPPORTED(hipFreeArray, "texture arrays")
LANEWISE_SIM_UNSUPPORTED(hipMemcpyToArray, "texture arrays")
LANEWISE_SIM_UNSUPPORTED(hipMemcpy2DToArray, "texture arrays")
LANEWISE_SIM_UNSUPPORTED(hipMemcpy2DFromArray, "texture arrays")

#define LANEWISE_SIM_IMAGE_ACCESS(name, feature)                   \
  template <class T = void, class... Arguments>                    \
  LANEWISE_SIM_WRAPPER T name(const Arguments&... /*arguments*/) { \
    lanewise::sim::detail::reject_feature(#name, feature);         \
  }
#define LANEWISE_SIM_IMAGE_SHAPE(shape)                    \
  LANEWISE_SIM_IMAGE_ACCESS(tex##shape, "textures")        \
  LANEWISE_SIM_IMAGE_ACCESS(tex##shape##Lod, "textures")   \
  LANEWISE_SIM_IMAGE_ACCESS(tex##shape##Grad, "textures")  \
  LANEWISE_SIM_IMAGE_ACCESS(surf##shape##read, "surfaces") \
  LANEWISE_SIM_IMAGE_ACCESS(surf##shape##write, "surfaces")
LANEWISE_SIM_IMAGE_SHAPE(1D)
LANEWISE_SIM_IMAGE_SHAPE(2D)
LANEWISE_SIM_IMAGE_SHAPE(3D)
LANEWISE_SIM_IMAGE_SHAPE(1DLayered)
LANEWISE_SIM_IMAGE_SHAPE(2DLayered)
LANEWISE_SIM_IMAGE_SHAPE(Cubemap)
LANEWISE_SIM_IMAGE_SHAPE(CubemapLayered)
LANEWISE_SIM_IMAGE_ACCESS(tex1Dfetch, "textures")
LANEWISE_SIM_IMAGE_ACCESS(tex2Dgather, "textures")
#undef LANEWISE_SIM_IMAGE_SHAPE
#undef LANEWISE_SIM_IMAGE_ACCESS
