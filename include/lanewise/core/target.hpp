#pragma once

#include <lanewise/core/requirements.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace lanewise {

/// The GPUs that have tuning rows and a simulator model. Any other GPU runs as the nearest of these.
enum class target : std::uint8_t { gfx90a, gfx942, gfx1030, gfx1100, gfx1201, sm_90 };

/// One bit for each lane of a wave, lane 0 lowest.
template <unsigned Wave>
  requires(Wave == 32 || Wave == 64)
using lane_mask = std::conditional_t<Wave == 64, std::uint64_t, std::uint32_t>;

namespace detail {

struct target_description {
  target id;
  std::string_view name;
  unsigned wave_size;
  std::size_t shared_bytes;  ///< What one block may use without opting in to more.
};

inline constexpr std::array target_descriptions{
    target_description{target::gfx90a, "gfx90a", 64, 65536},
    target_description{target::gfx942, "gfx942", 64, 65536},
    target_description{target::gfx1030, "gfx1030", 32, 65536},
    target_description{target::gfx1100, "gfx1100", 32, 65536},
    target_description{target::gfx1201, "gfx1201", 32, 65536},
    target_description{target::sm_90, "sm_90", 32, 49152},
};

constexpr const target_description& describe(target id) { return target_descriptions[static_cast<std::size_t>(id)]; }

inline constexpr unsigned max_block_threads = 1024;

}  // namespace detail
}  // namespace lanewise
