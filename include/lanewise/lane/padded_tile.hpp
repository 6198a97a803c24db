#pragma once

#include <lanewise/lane/bits.hpp>

namespace lanewise::detail {

/// A tile in shared memory, of which each thread may take Count consecutive items with few bank conflicts.
template <class T, unsigned Threads, unsigned Count>
class padded_tile {
  static constexpr unsigned bank_row_bytes = 128;

 public:
  /// A spare item follows every `period`, if that is not 0. An odd count spreads over the banks by itself.
  static constexpr unsigned period = Count % 2 == 0 && sizeof(T) <= 16 ? bank_row_bytes / unsigned{sizeof(T)} : 0;

 private:
  static constexpr unsigned padded(unsigned position) {
    if constexpr (period > 0) position += position / period;
    return position;
  }

 public:
  LANEWISE_DEVICE T& at(unsigned position) { return tile_.at[padded(position)]; }

 private:
  slots<T, padded((Threads * Count) - 1) + 1> tile_;
};

}  // namespace lanewise::detail
