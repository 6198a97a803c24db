#pragma once

// What the handles of arrays, textures and surfaces stand for.

#include <lanewise/sim/hip/textures.hpp>

#include <cstddef>

namespace lanewise::sim::detail {

/// Texels in device memory. A layer, or a face of a cube, is a slice.
struct image {
  std::byte* texels = nullptr;
  hipChannelFormatDesc format{};
  std::size_t width = 0;
  std::size_t height = 1;
  std::size_t slices = 1;
  std::size_t pitch = 0;

  [[nodiscard]] std::size_t texel_bytes() const {
    return static_cast<std::size_t>(format.x + format.y + format.z + format.w) / 8;
  }
  [[nodiscard]] std::byte* row(std::size_t y, std::size_t slice) const { return texels + (slice * height + y) * pitch; }
};

}  // namespace lanewise::sim::detail

struct hipArray : lanewise::sim::detail::image {
  hipExtent extent{};  ///< As it was asked for, with 0 for a dimension that it lacks.
  unsigned flags = 0;
};

struct __hip_texture : lanewise::sim::detail::image {
  hipTextureDesc sampling{};
};

struct __hip_surface : lanewise::sim::detail::image {};
