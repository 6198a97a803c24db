#pragma once

// Merges pairs of sorted runs. Each block makes one tile of the output, from the stretch of each run that the merge
// path gives it. A `Runs` type gives `pair_at(tile)`, and the columns `a`, `b` and `output`.

#include <lanewise/block/load.hpp>
#include <lanewise/block/store.hpp>
#include <lanewise/device/detail/launcher.hpp>
#include <lanewise/device/detail/scratch_layout.hpp>
#include <lanewise/device/detail/sort/columns.hpp>
#include <lanewise/device/detail/tile_kernel.hpp>
#include <lanewise/lane/merge.hpp>
#include <lanewise/warp/merge_rounds.hpp>
#include <lanewise/warp/search.hpp>

namespace lanewise::detail {

/// The two runs that a tile of the output comes from, and where that tile lies in their merge.
struct runs_of_tile {
  std::size_t a_first;
  std::size_t a_size;
  std::size_t b_first;
  std::size_t b_size;
  std::size_t diagonal;  ///< The tile is empty if this is not within the merge.
};

template <class A, class B, class Out>
struct two_inputs {
  A a;
  B b;
  Out output;
  std::size_t a_size;
  std::size_t b_size;

  LANEWISE_DEVICE runs_of_tile pair_at(std::size_t tile, unsigned tile_items) const {
    return {0, a_size, 0, b_size, tile * tile_items};
  }
};

/// Finds how many items of run a come before each tile.
template <unsigned Wave, unsigned TileItems, class Runs, class Compare>
struct merge_paths_kernel : tile_kernel<Wave, tuning{.threads = 128}> {
  static constexpr const char* name = "merge paths";

  Runs runs;
  Compare compare;
  std::size_t* paths;

  LANEWISE_DEVICE void operator()() const {
    const std::size_t tile = this->grid_rank();
    if (tile >= this->size) return;
    const runs_of_tile pair = runs.pair_at(tile, TileItems);
    if (pair.diagonal >= pair.a_size + pair.b_size) return;
    paths[tile] = merge_path(detail::advanced(runs.a.keys, pair.a_first), pair.a_size,
                             detail::advanced(runs.b.keys, pair.b_first), pair.b_size, pair.diagonal, compare);
  }
};

template <unsigned Wave, tuning Tuning, class Pass>
struct merge_tiles_kernel : tile_kernel<Wave, Tuning> {
  static constexpr const char* name = "merge";
  static constexpr unsigned count = Tuning.items;

  using block_type = block<Wave, Tuning.threads>;
  using key_type = typename decltype(Pass::runs.a)::key_type;
  using value_type = typename decltype(Pass::runs.a)::value_type;
  using stripes = layout<block_type, count, striped>;

  struct scratch_type {
    padded_tile<merge_cell<key_type, no_value>, Tuning.threads, count> keys;
    std::uint16_t sources[has_values<value_type> ? Tuning.tile_items() : 1];
  };

  Pass pass;
  const std::size_t* paths;  ///< Null if each block finds its own.

  LANEWISE_DEVICE void operator()() const {
    __shared__ scratch_type scratch;
    const std::size_t tile = this->first_tile + backend::block_x();
    const runs_of_tile pair = pass.runs.pair_at(tile, this->tile_items);
    const std::size_t both = pair.a_size + pair.b_size;
    if (pair.diagonal >= both) return;
    if (Tuning.prefetch_tiles > 0 && paths != nullptr && backend::thread_x() == Tuning.threads - 1)
      prefetch_tile(tile + Tuning.prefetch_tiles);
    const unsigned size = at_most(both - pair.diagonal, this->tile_items);
    const std::size_t a_begin = path_at(pair, tile, pair.diagonal);
    const std::size_t a_end = path_at(pair, tile + 1, pair.diagonal + size);
    const std::size_t b_begin = pair.diagonal - a_begin;
    // Paths may cross if the runs are not sorted. The tile still stays within them.
    const unsigned least_from_a = size - at_most(pair.b_size - b_begin, size);
    const unsigned from_a = a_end > a_begin + least_from_a ? at_most(a_end - a_begin, size) : least_from_a;
    with_extent<Tuning.tile_items()>(size, [&](auto extent) {
      merge_tile(pass.runs.a.from(pair.a_first + a_begin), pass.runs.b.from(pair.b_first + b_begin), from_a,
                 pass.runs.output.from(pair.a_first + pair.diagonal), scratch, extent);
    });
  }

 private:
  LANEWISE_DEVICE void prefetch_tile([[maybe_unused]] std::size_t tile) const {
    if constexpr (std::is_pointer_v<decltype(pass.runs.a.keys)> && std::is_pointer_v<decltype(pass.runs.b.keys)>) {
      const runs_of_tile pair = pass.runs.pair_at(tile, this->tile_items);
      if (pair.diagonal + this->tile_items >= pair.a_size + pair.b_size) return;
      const std::size_t a_begin = paths[tile];
      const std::size_t from_a = paths[tile + 1] - a_begin;
      if (from_a > this->tile_items) return;
      backend::prefetch(pass.runs.a.keys + pair.a_first + a_begin, from_a * sizeof(*pass.runs.a.keys));
      backend::prefetch(pass.runs.b.keys + pair.b_first + (pair.diagonal - a_begin),
                        (this->tile_items - from_a) * sizeof(*pass.runs.b.keys));
    }
  }

  LANEWISE_DEVICE std::size_t path_at(const runs_of_tile& pair, std::size_t tile, std::size_t diagonal) const {
    if (diagonal == pair.a_size + pair.b_size) return pair.a_size;
    if (paths != nullptr) return paths[tile];
    auto compare = pass.compare;
    const std::size_t least = diagonal > pair.b_size ? diagonal - pair.b_size : 0;
    return least + partition_point(block_type{}.wave(), at_most(diagonal, pair.a_size) - least, [&](std::size_t more) {
             return !compare(detail::item_at(pass.runs.b.keys, pair.b_first + diagonal - 1 - least - more),
                             detail::item_at(pass.runs.a.keys, pair.a_first + least + more));
           });
  }

  /// The tile's stretch of a, and then that of b backwards, as `merge_runs` takes them. One loop for each keeps the
  /// offsets constant.
  template <class A, class B, tile_extent Extent>
  LANEWISE_DEVICE static item_array<key_type, count> load_stretches(const A& a, const B& b, unsigned from_a,
                                                                    Extent extent) {
    const block_type block;
    const auto from_end = static_cast<difference_t<B>>(count_of(extent, Tuning.tile_items())) - 1 -
                          static_cast<difference_t<B>>(block.rank());
    const valid_items own_from_a = runs_from(valid_items{from_a}, block.rank(), 1);
    item_array<key_type, count> keys;
    LANEWISE_UNROLL
    for (unsigned i = 0; i < count; ++i) {
      const unsigned step = i * Tuning.threads;
      keys[i] = holds(own_from_a, step) ? detail::read(detail::advanced(a, block.rank()), step) : blank<key_type>();
    }
    LANEWISE_UNROLL
    for (unsigned i = 0; i < count; ++i) {
      const unsigned step = i * Tuning.threads;
      if (holds(own_from_a, step) || !stripes::holds_item(block, extent, i)) continue;
      keys[i] = static_cast<key_type>(b[from_end - static_cast<difference_t<B>>(step)]);
    }
    return keys;
  }

  template <class A, class B, class Out, tile_extent Extent>
  LANEWISE_DEVICE void merge_tile(const A& a, const B& b, unsigned from_a, const Out& output, scratch_type& scratch,
                                  Extent extent) const {
    const block_type block;
    const unsigned size = count_of(extent, this->tile_items);
    const auto staged = [&](unsigned position) -> key_type& { return scratch.keys.at(position).key.at[0]; };
    item_array<key_type, count> keys = load_stretches(a.keys, b.keys, from_a, extent);
    LANEWISE_UNROLL
    for (unsigned i = 0; i < count; ++i) staged(stripes::position(block, i)) = keys[i];
    block.sync();  // Both stretches are written before they are merged.

    const unsigned first = block.rank() * count;
    auto compare = pass.compare;
    [[maybe_unused]] const auto sources = merge_runs<has_values<value_type>>(
        scratch.keys, {0, from_a, size, first}, keys, compare, runs_from(extent, first, 1));
    block.sync();  // They are read before the merged tile takes their place.
    LANEWISE_UNROLL
    for (unsigned i = 0; i < count; ++i) staged(first + i) = keys[i];
    if constexpr (has_values<value_type>) lanewise::store(block, +scratch.sources, sources, extent);
    block.sync();  // The merged tile is written before it is read.

    item_array<key_type, count, striped> merged;
    LANEWISE_UNROLL
    for (unsigned i = 0; i < count; ++i) merged[i] = staged(stripes::position(block, i));
    lanewise::store(block, output.keys, merged, extent);
    if constexpr (has_values<value_type>) {
      const auto value_from = [&](unsigned source) {
        return source < from_a ? detail::read(a.values, source) : detail::read(b.values, source - from_a);
      };
      lanewise::store(block, output.values,
                      lanewise::transform(block, lanewise::load<count, striped>(block, +scratch.sources, extent),
                                          value_from, extent),
                      extent);
    }
  }
};

template <class Runs, class Compare>
struct merge_pass {
  Runs runs;
  Compare compare;
};

/// Launches passes that each make `size` items.
template <unsigned Wave, tuning Tuning>
class merger {
 public:
  /// While every tile's block can run at once, a launch to find the paths takes longer than the blocks' own searches.
  merger(std::size_t size, scratch_layout& scratch)
      : tiles_(tile_count(size, Tuning.tile_items())),
        paths_(scratch.take<std::size_t>(tiles_ > Tuning.blocks / 4 && tiles_ > 1 ? tiles_ : 0)) {}

  template <class Runs, class Compare>
  hipError_t run(const merge_pass<Runs, Compare>& pass, const launcher& launch) const {
    if (paths_ != nullptr) {
      const merge_paths_kernel<Wave, Tuning.tile_items(), Runs, Compare> kernel{
          {tiles_}, pass.runs, pass.compare, paths_};
      if (const hipError_t error = launch.tiles(kernel, tile_count(tiles_, kernel.threads)); error != hipSuccess)
        return error;
    }
    return launch.tiles(merge_tiles_kernel<Wave, Tuning, merge_pass<Runs, Compare>>{{0}, pass, paths_}, tiles_,
                        Tuning.tiles_per_launch());
  }

 private:
  std::size_t tiles_;
  std::size_t* paths_;
};

}  // namespace lanewise::detail
