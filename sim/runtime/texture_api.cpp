// HIP's functions on arrays, textures and surfaces. An array is an allocation, in rows with no padding.

#include <algorithm>
#include <optional>

#include "runtime/device.hpp"
#include "runtime/limits.hpp"

namespace lanewise::sim::detail {
namespace {

/// One, two or four channels of one width.
bool is_valid(const hipChannelFormatDesc& format) {
  const bool has_width = format.x == 16 || format.x == 32 || (format.x == 8 && format.f != hipChannelFormatKindFloat);
  const bool has_count =
      (format.y == 0 && format.z == 0) || (format.y == format.x && (format.z == 0 || format.z == format.x));
  return has_width && has_count && format.w == format.z && format.f >= hipChannelFormatKindSigned &&
         format.f <= hipChannelFormatKindFloat;
}

bool is_valid(hipExtent extent, unsigned flags) {
  const bool is_layered = (flags & hipArrayLayered) != 0;
  if (extent.width == 0 || std::max({extent.width, extent.height, extent.depth}) > max_texture_size) return false;
  if ((flags & hipArrayCubemap) != 0)
    return extent.width == extent.height && extent.depth != 0 &&
           (is_layered ? extent.depth % 6 == 0 : extent.depth == 6);
  return is_layered ? extent.depth != 0 : extent.depth == 0 || extent.height != 0;
}

std::optional<image> image_of(device& gpu, const hipResourceDesc& resource) {
  if (resource.resType == hipResourceTypeArray) {
    const hipArray* const array = resource.res.array.array;
    return gpu.arrays.holds(array) ? std::optional<image>(*array) : std::nullopt;
  }
  image made;
  if (resource.resType == hipResourceTypeLinear) {
    const auto& [texels, format, size] = resource.res.linear;
    made = {.texels = static_cast<std::byte*>(texels), .format = format, .pitch = size};
    made.width = size / std::max<std::size_t>(made.texel_bytes(), 1);
  } else if (resource.resType == hipResourceTypePitch2D) {
    const auto& [texels, format, width, height, pitch] = resource.res.pitch2D;
    made = {static_cast<std::byte*>(texels), format, width, height, 1, pitch};
  }
  const bool has_texels = made.texels != nullptr && made.width != 0 && made.height != 0;
  return has_texels && made.width * made.texel_bytes() <= made.pitch ? std::optional(made) : std::nullopt;
}

}  // namespace

hipPitchedPtr rows_of_array(hipArray_const_t array, std::size_t first_byte, std::size_t first_row, std::size_t size,
                            std::size_t rows) {
  const device_lock gpu;
  if (!gpu->arrays.holds(array) || first_byte + size > array->pitch || first_row + rows > array->height)
    return {nullptr, size, 0, 0};
  return {array->row(first_row, 0) + first_byte, array->pitch, size, rows};
}

void* bytes_of_array(hipArray_const_t array, std::size_t first_byte, std::size_t first_row, std::size_t size) {
  const device_lock gpu;
  if (!gpu->arrays.holds(array)) return nullptr;
  const std::size_t offset = first_row * array->pitch + first_byte;
  return offset + size <= array->pitch * array->height * array->slices ? array->texels + offset : nullptr;
}

extern "C" {

hipError_t hipMalloc3DArray(hipArray_t* array, const hipChannelFormatDesc* format, hipExtent extent, unsigned flags) {
  return host_call([&, caller = __builtin_return_address(0)](device& gpu) {
    if (array == nullptr || format == nullptr || !is_valid(extent, flags)) return hipErrorInvalidValue;
    if (!is_valid(*format)) return hipErrorInvalidChannelDescriptor;
    if (const hipError_t error = gpu.forbid_unsafe_call(); error != hipSuccess) return error;
    image made{nullptr, *format, extent.width, std::max<std::size_t>(extent.height, 1),
               std::max<std::size_t>(extent.depth, 1)};
    made.pitch = made.width * made.texel_bytes();
    const hipError_t error =
        gpu.allocate(untyped(&made.texels), made.pitch * made.height * made.slices, allocation_kind::device,
                     queue_id::host, observed_site(gpu, caller), gpu.current_id());
    return error != hipSuccess ? error : give(array, gpu.arrays.add({made, extent, flags}));
  });
}

hipError_t hipFreeArray(hipArray_t array) {
  return host_call([&, caller = __builtin_return_address(0)](device& gpu) {
    if (array == nullptr) return hipSuccess;
    if (!gpu.arrays.holds(array)) return hipErrorInvalidValue;
    if (const hipError_t error = gpu.forbid_unsafe_call(); error != hipSuccess) return error;
    const hipError_t earlier = gpu.wait_for_all();
    const hipError_t own =
        gpu.free(reinterpret_cast<std::uintptr_t>(array->texels), queue_id::host, observed_site(gpu, caller));
    gpu.arrays.remove(array);
    return earlier != hipSuccess ? earlier : own;
  });
}

hipError_t hipArrayGetInfo(hipChannelFormatDesc* format, hipExtent* extent, unsigned* flags, hipArray_const_t array) {
  return host_call([&](device& gpu) {
    if (!gpu.arrays.holds(array)) return hipErrorInvalidValue;
    if (format != nullptr) *format = array->format;
    if (extent != nullptr) *extent = array->extent;
    if (flags != nullptr) *flags = array->flags;
    return hipSuccess;
  });
}

hipError_t hipCreateTextureObject(hipTextureObject_t* texture, const hipResourceDesc* resource,
                                  const hipTextureDesc* sampling, const hipResourceViewDesc* view) {
  return host_call([&](device& gpu) {
    if (texture == nullptr || resource == nullptr || sampling == nullptr) return hipErrorInvalidValue;
    if (view != nullptr || sampling->sRGB != 0) return refuse_call("hipCreateTextureObject", "resource views or sRGB");
    const std::optional<image> texels = image_of(gpu, *resource);
    if (!texels) return hipErrorInvalidValue;
    if (!is_valid(texels->format)) return hipErrorInvalidChannelDescriptor;
    const bool gives_integers =
        texels->format.f != hipChannelFormatKindFloat && sampling->readMode == hipReadModeElementType;
    const bool filters = sampling->filterMode == hipFilterModeLinear && resource->resType != hipResourceTypeLinear;
    return gives_integers && filters ? hipErrorInvalidValue : give(texture, gpu.textures.add({*texels, *sampling}));
  });
}

hipError_t hipDestroyTextureObject(hipTextureObject_t texture) {
  return host_call([&](device& gpu) { return require(texture == nullptr || gpu.textures.remove(texture)); });
}

hipError_t hipCreateSurfaceObject(hipSurfaceObject_t* surface, const hipResourceDesc* resource) {
  return host_call([&](device& gpu) {
    if (surface == nullptr || resource == nullptr || resource->resType != hipResourceTypeArray)
      return hipErrorInvalidValue;
    const std::optional<image> texels = image_of(gpu, *resource);
    return texels ? give(surface, gpu.surfaces.add({*texels})) : hipErrorInvalidValue;
  });
}

hipError_t hipDestroySurfaceObject(hipSurfaceObject_t surface) {
  return host_call([&](device& gpu) { return require(surface == nullptr || gpu.surfaces.remove(surface)); });
}

}  // extern "C"

}  // namespace lanewise::sim::detail
