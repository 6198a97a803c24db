#pragma once

#include <lanewise/block/group.hpp>
#include <lanewise/core/extent.hpp>
#include <lanewise/lane/items.hpp>

namespace lanewise {
namespace detail {

/// Where a block's items lie in their tile. A thread holds `rows` runs, each of `run` consecutive items.
template <block_group Block, unsigned Count, arrangement Arrangement>
struct layout {
  static constexpr unsigned run = run_length<Arrangement, Count>;
  static constexpr unsigned rows = Count / run;

  /// The first position of the given wave. Striped items have no such thing.
  LANEWISE_DEVICE static unsigned wave_start(unsigned wave_rank) { return wave_rank * Block::wave_size * Count; }

  /// The position of lane 0's run in a row of the caller's wave.
  LANEWISE_DEVICE static unsigned row_start(Block block, unsigned row) {
    return wave_start(block.wave_rank()) + (row * block.wave().size() * run);
  }

  static constexpr bool block_wide = rows == 1 || std::same_as<Arrangement, striped>;

  /// The position of the caller's first item.
  LANEWISE_DEVICE static unsigned first(Block block) {
    return block_wide ? block.rank() * run : wave_start(block.wave_rank()) + (block.wave().rank() * run);
  }

  /// How far a thread's i-th item lies from its first. Being constants, offsets cost no registers.
  LANEWISE_DEVICE static unsigned offset(Block block, unsigned i) {
    return (i / run * run * (block_wide ? Block::threads : block.wave().size())) + (i % run);
  }

  LANEWISE_DEVICE static unsigned position(Block block, unsigned i) { return first(block) + offset(block, i); }

  /// Whether the caller's i-th item is within the extent.
  template <tile_extent Extent>
  LANEWISE_DEVICE static bool holds_item(Block block, Extent extent, unsigned i) {
    return holds_afresh<Block::wave_size>(runs_from(extent, first(block), 1), offset(block, i));
  }
};

template <block_group Block, item T, unsigned Count, arrangement Arrangement>
LANEWISE_DEVICE item_array<unsigned, Count, Arrangement> positions_of(
    Block block, const item_array<T, Count, Arrangement>& /*items*/) {
  item_array<unsigned, Count, Arrangement> positions;
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) positions[i] = layout<Block, Count, Arrangement>::position(block, i);
  return positions;
}

}  // namespace detail

/// The position in the tile of the caller's i-th item.
template <block_group Block, item T, unsigned Count, arrangement Arrangement>
LANEWISE_DEVICE unsigned position_of(Block block, const item_array<T, Count, Arrangement>& /*items*/, unsigned i) {
  return detail::layout<Block, Count, Arrangement>::position(block, i);
}

/// Applies `function` to each of the caller's items within the extent. It is no collective.
template <block_group Block, item T, unsigned Count, arrangement Arrangement, class Function,
          tile_extent Extent = whole_tile>
  requires detail::call_converts_to<void, Function, T>
LANEWISE_DEVICE auto transform(Block block, const item_array<T, Count, Arrangement>& items, Function function,
                               Extent extent = {}) {
  using result = std::remove_cvref_t<decltype(function(items[0]))>;
  item_array<result, Count, Arrangement> results;
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) {
    results[i] = detail::layout<Block, Count, Arrangement>::holds_item(block, extent, i) ? function(items[i])
                                                                                         : detail::blank<result>();
  }
  return results;
}

}  // namespace lanewise
