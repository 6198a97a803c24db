#pragma once

#include <lanewise/lane/items.hpp>
#include <lanewise/properties/expect.hpp>

#include <concepts>
#include <vector>

#include "oracle/arrangements.hpp"
#include "properties/support/launch.hpp"

namespace lanewise::properties {

template <class Arrangement>
inline constexpr unsigned run_of = 1;

template <unsigned Run>
inline constexpr unsigned run_of<warp_striped<Run>> = Run;

/// A block, and how it holds a tile.
template <class Shape, unsigned Count, class Arrangement = blocked>
struct tile {
  using block_shape = Shape;
  using arrangement = Arrangement;
  static constexpr unsigned count = Count;
  static constexpr unsigned threads = Shape::threads;
  static constexpr unsigned capacity = threads * Count;

  static drawn_extent draw_extent(trial& current) { return drawn_extent::draw(current, capacity, Count); }

  /// The positions that each thread should hold.
  static std::vector<std::vector<std::size_t>> hands(unsigned wave_size) {
    const unsigned group = std::same_as<Arrangement, blocked>   ? 1
                           : std::same_as<Arrangement, striped> ? threads
                                                                : wave_size;
    return oracle::deal(threads, Count, group, run_of<Arrangement>);
  }
};

/// Writes each thread's items one after another, with no help from the library.
template <class Block, class T, unsigned Count, class Arrangement>
LANEWISE_DEVICE void show_hand(Block block, const item_array<T, Count, Arrangement>& items, T* held) {
  for (unsigned i = 0; i < Count; ++i) held[block.rank() * Count + i] = items[i];
}

/// Checks what `show_hand` wrote, for the positions that `expected` reaches.
template <class T>
void expect_hands(const std::vector<std::vector<std::size_t>>& hands, const std::vector<T>& expected,
                  const std::vector<T>& held) {
  std::size_t slot = 0;
  for (const std::vector<std::size_t>& hand : hands) {
    for (const std::size_t position : hand) {
      if (position < expected.size()) expect_item("held", slot, expected[position], held[slot]);
      ++slot;
    }
  }
}

}  // namespace lanewise::properties
