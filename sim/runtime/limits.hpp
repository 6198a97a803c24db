#pragma once

#include <lanewise/core/target.hpp>

#include <hip/hip_vector_types.h>

#include <cstddef>

namespace lanewise::sim::detail {

/// Each row of a pitched allocation starts at a multiple of this.
inline constexpr std::size_t pitch_alignment = 256;

/// In texels, along any dimension of an array.
inline constexpr int max_texture_size = 1 << 17;

constexpr dim3 max_block_size(target gpu) { return {1024, 1024, gpu == target::sm_90 ? 64U : 1024U}; }

constexpr dim3 max_grid_size(target gpu) {
  constexpr unsigned most = 0x7fffffff;
  return gpu == target::sm_90 ? dim3{most, 65535, 65535} : dim3{most, most, most};
}

}  // namespace lanewise::sim::detail
