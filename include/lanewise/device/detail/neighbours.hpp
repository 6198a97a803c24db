#pragma once

// For kernels that read the item on either side of each wave's stretch. In place, another tile may have overwritten
// such an item, so the two at each boundary between tiles are then saved first.

#include <lanewise/block/discontinuity.hpp>
#include <lanewise/device/detail/launcher.hpp>
#include <lanewise/device/detail/scratch_layout.hpp>
#include <lanewise/device/detail/tile_kernel.hpp>
#include <lanewise/lane/bit_set.hpp>

namespace lanewise::detail {

/// `size` counts two items for each boundary.
template <unsigned Wave, class In>
struct save_edges_kernel : tile_kernel<Wave, tuning{}> {
  static constexpr const char* name = "save edges";

  In input;
  value_t<In>* saved;
  std::size_t stride;

  LANEWISE_DEVICE void operator()() const {
    const std::size_t edge = this->grid_rank();
    if (edge < this->size) saved[edge] = detail::item_at(input, (((edge / 2) + 1) * stride) - 1 + (edge % 2));
  }
};

template <class In>
class neighbours {
  using T = value_t<In>;

 public:
  neighbours(In input, std::size_t size, unsigned tile_items, scratch_layout& scratch)
      : input_(input), size_(size), tile_items_(tile_items), saved_(scratch.take<T>(edges())) {}

  template <unsigned Wave>
  hipError_t prepare(bool may_overwrite_input, const launcher& launch) {
    reads_saved_ = may_overwrite_input;
    const save_edges_kernel<Wave, In> kernel{{edges()}, input_, saved_, tile_items_};
    return reads_saved_ ? launch.tiles(kernel, tile_count(kernel.size, kernel.threads)) : hipSuccess;
  }

  /// The item on one side of the caller's wave. Reading it from memory spares the block a barrier.
  template <side Side, unsigned Count, block_group Block>
  LANEWISE_DEVICE optional_item<T> of_wave(Block block, std::size_t tile) const {
    constexpr unsigned tile_items = Block::threads * Count;
    const unsigned start = block.wave_rank() * Block::wave_size * Count;
    const unsigned edge = Side == side::before ? start : start + (block.wave().size() * Count);
    const std::size_t after_edge = (tile * tile_items) + edge;
    if (after_edge == 0 || after_edge >= size_) return as_prefix<T>(no_prefix{});
    if (reads_saved_ && edge % tile_items == 0)
      return {saved_[Side == side::before ? 2 * (tile - 1) : (2 * tile) + 1], true};
    return {detail::item_at(input_, Side == side::before ? after_edge - 1 : after_edge), true};
  }

 private:
  std::size_t edges() const { return size_ > 0 ? 2 * ((size_ - 1) / tile_items_) : 0; }

  In input_;
  std::size_t size_;
  unsigned tile_items_;
  bool reads_saved_ = false;
  T* saved_;
};

/// Marks the first item of each run of equal items, or with `side::after` the last.
template <side Side, block_group Block, item T, unsigned Count, arrangement Arrangement, class Equal,
          tile_extent Extent>
LANEWISE_DEVICE bit_set<Count> run_edges(Block block, const item_array<T, Count, Arrangement>& items,
                                         const optional_item<T>& of_wave, Equal equal, Extent extent) {
  bit_set<Count> edges;
  with_neighbours<Side>(block, items, of_wave, extent, [&](unsigned i, const optional_item<T>& other) {
    if (!other.present || !(Side == side::before ? equal(other.value, items[i]) : equal(items[i], other.value)))
      edges.set(i);
  });
  edges.keep_packed();
  return edges;
}

}  // namespace lanewise::detail
