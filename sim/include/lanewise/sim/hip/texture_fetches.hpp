#pragma once

// A kernel's side of textures and surfaces. The checks see each texel that is read or written.

#include <lanewise/sim/hip/textures.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace lanewise::sim::detail {

enum class texture_shape : std::uint8_t { indexed, line, plane, volume, cube, gathered };

struct texture_query {
  texture_shape shape;
  float coordinates[3];
  int index;    ///< Of the layer, or of the texel if that is `indexed`.
  int channel;  ///< The one that is `gathered`.
};

/// Gives four channels, each the bits of a float or of a 32-bit integer.
void sample_texture(hipTextureObject_t texture, const texture_query& query, std::uint32_t* channels);

/// Where `size` bytes lie in a surface, or null if they are outside it and `mode` allows that. `x` counts bytes.
void* locate_in_surface(hipSurfaceObject_t surface, int x, int y, int z, std::size_t size, hipSurfaceBoundaryMode mode);

template <class Channel>
LANEWISE_SIM_WRAPPER Channel channel_from(std::uint32_t bits) {
  if constexpr (std::is_integral_v<Channel>) {
    return static_cast<Channel>(bits);
  } else {
    return static_cast<Channel>(__builtin_bit_cast(float, bits));
  }
}

template <class T>
LANEWISE_SIM_WRAPPER T fetch_texel(hipTextureObject_t texture, const texture_query& query) {
  using channel = typename texel_traits<T>::channel;
  std::uint32_t bits[4]{};
  sample_texture(texture, query, bits);
  if constexpr (texel_traits<T>::channels == 1) {
    return T(channel_from<channel>(bits[0]));
  } else if constexpr (texel_traits<T>::channels == 2) {
    return T(channel_from<channel>(bits[0]), channel_from<channel>(bits[1]));
  } else {
    return T(channel_from<channel>(bits[0]), channel_from<channel>(bits[1]), channel_from<channel>(bits[2]),
             channel_from<channel>(bits[3]));
  }
}

}  // namespace lanewise::sim::detail

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and lists of parameters.
#define LANEWISE_SIM_LIST(...) __VA_ARGS__

// Each call either returns its result or stores it.
#define LANEWISE_SIM_FETCH(name, parameters, ...)                                                       \
  template <class T>                                                                                    \
  LANEWISE_SIM_WRAPPER T name(hipTextureObject_t texture, LANEWISE_SIM_LIST parameters) {               \
    using lanewise::sim::detail::texture_shape;                                                         \
    return lanewise::sim::detail::fetch_texel<T>(texture, __VA_ARGS__);                                 \
  }                                                                                                     \
  template <class T>                                                                                    \
  LANEWISE_SIM_WRAPPER void name(T* result, hipTextureObject_t texture, LANEWISE_SIM_LIST parameters) { \
    using lanewise::sim::detail::texture_shape;                                                         \
    *result = lanewise::sim::detail::fetch_texel<T>(texture, __VA_ARGS__);                              \
  }
LANEWISE_SIM_FETCH(tex1Dfetch, (int index), {texture_shape::indexed, {0, 0, 0}, index, 0})
LANEWISE_SIM_FETCH(tex1D, (float x), {texture_shape::line, {x, 0, 0}, 0, 0})
LANEWISE_SIM_FETCH(tex2D, (float x, float y), {texture_shape::plane, {x, y, 0}, 0, 0})
LANEWISE_SIM_FETCH(tex3D, (float x, float y, float z), {texture_shape::volume, {x, y, z}, 0, 0})
LANEWISE_SIM_FETCH(tex1DLayered, (float x, int layer), {texture_shape::line, {x, 0, 0}, layer, 0})
LANEWISE_SIM_FETCH(tex2DLayered, (float x, float y, int layer), {texture_shape::plane, {x, y, 0}, layer, 0})
LANEWISE_SIM_FETCH(texCubemap, (float x, float y, float z), {texture_shape::cube, {x, y, z}, 0, 0})
LANEWISE_SIM_FETCH(texCubemapLayered, (float x, float y, float z, int layer),
                   {texture_shape::cube, {x, y, z}, layer, 0})
LANEWISE_SIM_FETCH(tex2Dgather, (float x, float y, int channel = 0), {texture_shape::gathered, {x, y, 0}, 0, channel})
#undef LANEWISE_SIM_FETCH

#define LANEWISE_SIM_SURFACE(shape, parameters, ...)                                                               \
  template <class T>                                                                                               \
  LANEWISE_SIM_WRAPPER void surf##shape##read(T* result, hipSurfaceObject_t surface, LANEWISE_SIM_LIST parameters, \
                                              hipSurfaceBoundaryMode mode = hipBoundaryModeTrap) {                 \
    const void* const texel = lanewise::sim::detail::locate_in_surface(surface, __VA_ARGS__, sizeof(T), mode);     \
    *result = texel != nullptr ? *static_cast<const T*>(texel) : T{};                                              \
  }                                                                                                                \
  template <class T>                                                                                               \
  LANEWISE_SIM_WRAPPER T surf##shape##read(hipSurfaceObject_t surface, LANEWISE_SIM_LIST parameters,               \
                                           hipSurfaceBoundaryMode mode = hipBoundaryModeTrap) {                    \
    const void* const texel = lanewise::sim::detail::locate_in_surface(surface, __VA_ARGS__, sizeof(T), mode);     \
    return texel != nullptr ? *static_cast<const T*>(texel) : T{};                                                 \
  }                                                                                                                \
  template <class T>                                                                                               \
  LANEWISE_SIM_WRAPPER void surf##shape##write(T value, hipSurfaceObject_t surface, LANEWISE_SIM_LIST parameters,  \
                                               hipSurfaceBoundaryMode mode = hipBoundaryModeTrap) {                \
    void* const texel = lanewise::sim::detail::locate_in_surface(surface, __VA_ARGS__, sizeof(T), mode);           \
    if (texel != nullptr) *static_cast<T*>(texel) = value;                                                         \
  }
LANEWISE_SIM_SURFACE(1D, (int x), x, 0, 0)
LANEWISE_SIM_SURFACE(2D, (int x, int y), x, y, 0)
LANEWISE_SIM_SURFACE(3D, (int x, int y, int z), x, y, z)
LANEWISE_SIM_SURFACE(1DLayered, (int x, int layer), x, 0, layer)
LANEWISE_SIM_SURFACE(2DLayered, (int x, int y, int layer), x, y, layer)
LANEWISE_SIM_SURFACE(Cubemap, (int x, int y, int face), x, y, face)
LANEWISE_SIM_SURFACE(CubemapLayered, (int x, int y, int face), x, y, face)
#undef LANEWISE_SIM_SURFACE
#undef LANEWISE_SIM_LIST
// NOLINTEND(bugprone-macro-parentheses)

#define LANEWISE_SIM_MIPMAP_FETCH(name)                            \
  template <class T = void, class... Arguments>                    \
  LANEWISE_SIM_WRAPPER T name(const Arguments&... /*arguments*/) { \
    lanewise::sim::detail::reject_feature(#name, "mipmaps");       \
  }
LANEWISE_SIM_MIPMAP_FETCH(tex1DLod)
LANEWISE_SIM_MIPMAP_FETCH(tex1DGrad)
LANEWISE_SIM_MIPMAP_FETCH(tex2DLod)
LANEWISE_SIM_MIPMAP_FETCH(tex2DGrad)
LANEWISE_SIM_MIPMAP_FETCH(tex3DLod)
LANEWISE_SIM_MIPMAP_FETCH(tex3DGrad)
LANEWISE_SIM_MIPMAP_FETCH(tex1DLayeredLod)
LANEWISE_SIM_MIPMAP_FETCH(tex1DLayeredGrad)
LANEWISE_SIM_MIPMAP_FETCH(tex2DLayeredLod)
LANEWISE_SIM_MIPMAP_FETCH(tex2DLayeredGrad)
LANEWISE_SIM_MIPMAP_FETCH(texCubemapLod)
LANEWISE_SIM_MIPMAP_FETCH(texCubemapGrad)
LANEWISE_SIM_MIPMAP_FETCH(texCubemapLayeredLod)
LANEWISE_SIM_MIPMAP_FETCH(texCubemapLayeredGrad)
#undef LANEWISE_SIM_MIPMAP_FETCH
