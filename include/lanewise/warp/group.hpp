#pragma once

#include <lanewise/backend.hpp>
#include <lanewise/core/attributes.hpp>
#include <lanewise/core/target.hpp>

#include <bit>
#include <concepts>
#include <type_traits>

namespace lanewise {
namespace detail {

template <unsigned Wave>
LANEWISE_HOST_DEVICE constexpr lane_mask<Wave> lowest_lanes(unsigned count) {
  return count < Wave ? (lane_mask<Wave>{1} << count) - 1 : ~lane_mask<Wave>{0};
}

}  // namespace detail

/// A logical warp: the Size aligned lanes of a Wave-wide wave that the caller is among. All must exist in the block.
template <unsigned Wave, unsigned Size = Wave>
  requires(std::has_single_bit(Size) && Size <= Wave)
struct warp {
  static constexpr unsigned wave_size = Wave;
  static constexpr unsigned max_size = Size;

  LANEWISE_DEVICE constexpr unsigned size() const { return Size; }
  LANEWISE_DEVICE unsigned rank() const { return detail::backend::lane_index<Wave>() % Size; }
  LANEWISE_DEVICE unsigned first_lane() const {
    return Size == Wave ? 0 : detail::backend::lane_index<Wave>() / Size * Size;
  }
  LANEWISE_DEVICE lane_mask<Wave> members() const { return detail::lowest_lanes<Wave>(Size) << first_lane(); }
  /// Waits for the members, and orders their memory accesses.
  LANEWISE_DEVICE void sync() const { detail::backend::wave_barrier<Wave>(members()); }
};

/// A wave of a block that is not a whole number of waves, so that the last one is short of lanes.
template <unsigned Wave>
struct ragged_wave {
  static constexpr unsigned wave_size = Wave;
  static constexpr unsigned max_size = Wave;

  unsigned lanes;

  LANEWISE_DEVICE unsigned size() const { return lanes; }
  LANEWISE_DEVICE unsigned rank() const { return detail::backend::lane_index<Wave>(); }
  LANEWISE_DEVICE unsigned first_lane() const { return 0; }
  LANEWISE_DEVICE lane_mask<Wave> members() const { return detail::lowest_lanes<Wave>(lanes); }
  LANEWISE_DEVICE void sync() const { detail::backend::wave_barrier<Wave>(members()); }
};

/// Lanes of one wave that call a collective together.
template <class Group>
concept warp_group = std::same_as<std::remove_cv_t<Group>, warp<Group::wave_size, Group::max_size>> ||
                     std::same_as<std::remove_cv_t<Group>, ragged_wave<Group::wave_size>>;

/// The caller's logical warp, at the width being compiled for. By default, its whole wave.
template <unsigned Size = detail::backend::compiled_wave_size, unsigned Wave = detail::backend::compiled_wave_size>
LANEWISE_DEVICE warp<Wave, Size> this_warp() {
  return {};
}

}  // namespace lanewise
