#pragma once

#include <lanewise/warp/group.hpp>

namespace lanewise {

/// All threads of a block launched as X by Y by Z, on waves of Wave lanes.
template <unsigned Wave, unsigned X, unsigned Y = 1, unsigned Z = 1>
  requires(X* Y* Z > 0 && X * Y * Z <= detail::max_block_threads)
struct block {
  static constexpr unsigned wave_size = Wave;
  static constexpr unsigned threads = X * Y * Z;
  static constexpr unsigned waves = (threads + Wave - 1) / Wave;

  /// The caller's place in the block, x fastest.
  LANEWISE_DEVICE unsigned rank() const {
    const unsigned z = Z > 1 ? detail::backend::thread_z() : 0;
    const unsigned y = Y > 1 ? detail::backend::thread_y() : 0;
    return (((z * Y) + y) * X) + detail::backend::thread_x();
  }

  LANEWISE_DEVICE unsigned wave_rank() const { return waves > 1 ? rank() / Wave : 0; }

  /// The caller's wave, as a warp group.
  LANEWISE_DEVICE auto wave() const {
    if constexpr (threads % Wave == 0) {
      return warp<Wave>{};
    } else {
      return ragged_wave<Wave>{wave_rank() + 1 < waves ? Wave : threads % Wave};
    }
  }

  /// Waits for all threads, and orders their memory accesses.
  LANEWISE_DEVICE void sync() const { detail::backend::block_barrier(); }
};

namespace detail {

template <class Group>
inline constexpr bool is_block = false;
template <unsigned Wave, unsigned X, unsigned Y, unsigned Z>
inline constexpr bool is_block<block<Wave, X, Y, Z>> = true;

}  // namespace detail

template <class Group>
concept block_group = detail::is_block<std::remove_cv_t<Group>>;

/// The caller's block, at the width being compiled for.
template <unsigned X, unsigned Y = 1, unsigned Z = 1, unsigned Wave = detail::backend::compiled_wave_size>
LANEWISE_DEVICE block<Wave, X, Y, Z> this_block() {
  return {};
}

}  // namespace lanewise
