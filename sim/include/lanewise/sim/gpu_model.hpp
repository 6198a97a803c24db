#pragma once

#include <lanewise/sim/cxx17.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace lanewise {

/// The GPUs that the simulator models. Each target is one. The others follow a target's rules, with macros and limits
/// of their own.
enum class gpu_model : std::uint8_t { gfx90a, gfx942, gfx1030, gfx1100, gfx1201, sm_90, gfx950, gfx1151, sm_80, sm_89 };

namespace detail {

struct gpu_description {
  gpu_model id;
  std::string_view name;
  target family;
  unsigned wave_size;
  int major;
  int minor;
  int number;                     ///< HIP's `gcnArch`, or CUDA's `__CUDA_ARCH__`.
  std::size_t shared_bytes;       ///< What one block may use without opting in to more,
  std::size_t most_shared_bytes;  ///< and after that.
};

inline constexpr std::array gpu_descriptions{
    gpu_description{gpu_model::gfx90a, "gfx90a", target::gfx90a, 64, 9, 0, 910, 65536, 65536},
    gpu_description{gpu_model::gfx942, "gfx942", target::gfx942, 64, 9, 4, 942, 65536, 65536},
    gpu_description{gpu_model::gfx1030, "gfx1030", target::gfx1030, 32, 10, 3, 1030, 65536, 65536},
    gpu_description{gpu_model::gfx1100, "gfx1100", target::gfx1100, 32, 11, 0, 1100, 65536, 65536},
    gpu_description{gpu_model::gfx1201, "gfx1201", target::gfx1201, 32, 12, 0, 1201, 65536, 65536},
    gpu_description{gpu_model::sm_90, "sm_90", target::sm_90, 32, 9, 0, 900, 49152, 232448},
    gpu_description{gpu_model::gfx950, "gfx950", target::gfx942, 64, 9, 5, 950, 163840, 163840},
    gpu_description{gpu_model::gfx1151, "gfx1151", target::gfx1100, 32, 11, 5, 1151, 65536, 65536},
    gpu_description{gpu_model::sm_80, "sm_80", target::sm_90, 32, 8, 0, 800, 49152, 166912},
    gpu_description{gpu_model::sm_89, "sm_89", target::sm_90, 32, 8, 9, 890, 49152, 101376},
};

constexpr const gpu_description& describe(gpu_model id) { return gpu_descriptions[static_cast<std::size_t>(id)]; }

/// The GPU that a target is named after, which is the first of its family.
constexpr gpu_model model_of(target family) {
  for (const gpu_description& each : gpu_descriptions) {
    if (each.family == family) return each.id;
  }
  return gpu_model::gfx90a;
}

}  // namespace detail
}  // namespace lanewise
