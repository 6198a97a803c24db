#pragma once

// What the block classes share: their temporary storage, and the step between plain arrays and item_arrays.

#include <lanewise/block/discontinuity.hpp>
#include <lanewise/cub/types.hpp>

namespace lanewise::detail {

/// `Needs::scratch<Block>` is what Derived keeps in shared memory.
template <class Derived, class Needs, int X, int Y, int Z>
class block_collective {
  template <unsigned Wave>
  using block_at = block<Wave, unsigned{X}, unsigned{Y}, unsigned{Z}>;

 public:
  /// It has room for either wave width, so that the host, which knows neither, can size dynamic shared memory.
  struct TempStorage {
    union {
      typename Needs::template scratch<block_at<32>> detail_narrow;
      typename Needs::template scratch<block_at<64>> detail_wide;
    };
  };

  // NOLINTBEGIN(bugprone-crtp-constructor-accessibility, google-explicit-constructor): Derived inherits them.
  LANEWISE_DEVICE block_collective() : storage_(own_storage()) {}
  LANEWISE_DEVICE block_collective(TempStorage& storage) : storage_(storage) {}
  // NOLINTEND(bugprone-crtp-constructor-accessibility, google-explicit-constructor)

 protected:
  using block_type = block_at<backend::compiled_wave_size>;

  LANEWISE_DEVICE auto& scratch() const {
    if constexpr (block_type::wave_size == 32) {
      return storage_.detail_narrow;
    } else {
      return storage_.detail_wide;
    }
  }

 private:
  LANEWISE_DEVICE static TempStorage& own_storage() {
    __shared__ TempStorage storage;
    return storage;
  }

  TempStorage& storage_;
};

struct needs_nothing {
  template <class Block>
  struct scratch {};
};

LANEWISE_DEVICE valid_items first_items(int count) { return {count > 0 ? static_cast<unsigned>(count) : 0}; }

/// Items past the extent are not read.
template <arrangement Arrangement = blocked, block_group Block, class T, int Count, tile_extent Extent = whole_tile>
LANEWISE_DEVICE auto from_array(Block block, const T (&array)[Count], Extent extent = {}) {
  item_array<T, unsigned{Count}, Arrangement> items;
  LANEWISE_UNROLL
  for (unsigned i = 0; i < unsigned{Count}; ++i) {
    items[i] = layout<Block, unsigned{Count}, Arrangement>::holds_item(block, extent, i) ? array[i] : blank<T>();
  }
  return items;
}

/// Places past the extent keep what they hold.
template <block_group Block, class T, unsigned Count, arrangement Arrangement, class To,
          tile_extent Extent = whole_tile>
LANEWISE_DEVICE void to_array(Block block, const item_array<T, Count, Arrangement>& items, To* array,
                              Extent extent = {}) {
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) {
    if (layout<Block, Count, Arrangement>::holds_item(block, extent, i)) array[i] = static_cast<To>(items[i]);
  }
}

template <class T, int Count, class Value>
LANEWISE_DEVICE void fill_array(T (&array)[Count], const Value& value) {
  LANEWISE_UNROLL
  for (T& place : array) place = static_cast<T>(value);
}

/// The item that borders on the caller's blocked items. At the tile's edge it is blank.
template <side Side, block_group Block, class T, unsigned Count>
LANEWISE_DEVICE T thread_neighbour(Block block, const item_array<T, Count>& items,
                                   discontinuity_scratch<Block, T>& scratch) {
  return detail::run_neighbours<Side>(block, items, detail::wave_neighbour<Side>(block, items, scratch)).at[0];
}

}  // namespace lanewise::detail
