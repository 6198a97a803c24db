#pragma once

#include <lanewise/warp/group.hpp>

#include <algorithm>
#include <vector>

#include "properties/support/launch.hpp"

namespace lanewise::properties {

/// As a warp size: the waves of a block whose last one is short of lanes.
inline constexpr unsigned ragged = 0;

template <class Warps, class Kernel>
struct in_warps {
  Warps warps;
  Kernel kernel;

  template <class Block>
  LANEWISE_DEVICE void operator()(Block block) const {
    warps.enter(block, kernel);
  }
};

/// A block cut into logical warps of Size lanes, or into whole waves where those are narrower. Some warps stay out of
/// the collective, which their neighbours must not notice.
template <unsigned Size>
class warps {
 public:
  using block_shape = shape<Size == ragged ? 83 : 128>;
  static constexpr unsigned threads = block_shape::threads;

  /// The threads of one warp.
  struct members {
    unsigned first;
    unsigned size;
  };

  explicit warps(trial& current)
      : wave_size_(current.wave_size()), idle_(static_cast<unsigned>(current.number("idle_warps", 14))) {}

  unsigned size() const { return size_in(wave_size_); }

  std::vector<members> active() const {
    std::vector<members> found;
    for (unsigned first = 0; first < threads; first += size()) {
      if (is_active(first / size())) found.push_back({first, std::min(size(), threads - first)});
    }
    return found;
  }

  /// Calls `kernel(warp, thread)` if the caller's warp is active.
  template <class Block, class Kernel>
  LANEWISE_DEVICE void enter(Block block, const Kernel& kernel) const {
    constexpr unsigned lanes = size_in(Block::wave_size);
    if (!is_active(block.rank() / lanes)) return;
    if constexpr (Size == ragged) {
      kernel(block.wave(), block.rank());
    } else {
      kernel(this_warp<lanes, Block::wave_size>(), block.rank());
    }
  }

  /// Launches one block, whose threads `enter` the kernel.
  template <class Kernel>
  void run(const Kernel& kernel) const {
    launch<block_shape>(wave_size_, 1, in_warps<warps, Kernel>{*this, kernel});
  }

 private:
  static constexpr unsigned size_in(unsigned wave_size) {
    return Size == ragged || Size > wave_size ? wave_size : Size;
  }

  /// Warp 0 always is.
  constexpr bool is_active(unsigned warp) const { return ((idle_ << 1U >> (warp % 5)) & 1U) == 0; }

  unsigned wave_size_;
  unsigned idle_;
};

}  // namespace lanewise::properties
