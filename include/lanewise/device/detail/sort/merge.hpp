#pragma once

// The paths for small inputs: one block, or sorted tiles that are then merged. Their launches are few and short.

#include <lanewise/device/detail/launcher.hpp>
#include <lanewise/device/detail/sort/distribute.hpp>
#include <lanewise/device/detail/tile_kernel.hpp>

#include <bit>

namespace lanewise::detail {

/// Sorts each tile on its own. Ends is a sort_ends.
template <unsigned Wave, tuning Tuning, class Ends>
struct tile_sort_kernel : tile_kernel<Wave, Tuning> {
  static constexpr const char* name = "sort tiles";
  using key_type = typename decltype(Ends::source)::key_type;
  using scratch_type = tuned_sort_scratch<Wave, Tuning, key_type, typename decltype(Ends::source)::value_type>;

  Ends ends;
  radix_order<key_type> order;

  LANEWISE_DEVICE void operator()() const {
    __shared__ scratch_type scratch;
    const std::size_t offset = (this->first_tile + backend::block_x()) * this->tile_items;
    const valid_items extent{
        static_cast<unsigned>(this->size - offset < this->tile_items ? this->size - offset : this->tile_items)};
    sort_tile(block<Wave, Tuning.threads>{}, ends.source.from(offset), ends.target.from(offset), order, scratch,
              extent);
  }
};

/// How many sorted runs one pass merges.
inline constexpr unsigned merge_ways = 8;

/// A thread finds its item's place by searching all the other runs of its group at once.
template <unsigned Wave, radix_key Key, item Value>
struct merge_kernel : tile_kernel<Wave, tuning{.threads = 128}> {
  static constexpr const char* name = "sort merge";

  source_columns<Key, Value> source;
  target_columns<Key, Value> target;
  radix_order<Key> order;
  unsigned run_items;
  unsigned first_step = std::bit_floor(run_items);

  LANEWISE_DEVICE void operator()() const {
    const auto total = static_cast<unsigned>(this->size);
    const unsigned mine =
        ((static_cast<unsigned>(this->first_tile) + backend::block_x()) * this->threads) + backend::thread_x();
    if (mine >= total) return;
    const unsigned own_run = mine / run_items % merge_ways;
    const unsigned group = mine - (mine % run_items) - (own_run * run_items);
    const Key key = source.keys[mine];
    const auto value = sort_value(order, key);

    unsigned earlier[merge_ways] = {};
    for (unsigned step = first_step; step > 0; step /= 2) {
      LANEWISE_UNROLL
      for (unsigned run = 0; run < merge_ways; ++run) {
        const unsigned probe = group + (run * run_items) + earlier[run] + step - 1;
        const bool exists = run != own_run && earlier[run] + step <= run_items && probe < total;
        const auto other = sort_value(order, source.keys[exists ? probe : mine]);
        // Of equal keys, those of earlier runs come first.
        if (exists && (run < own_run ? other <= value : other < value)) earlier[run] += step;
      }
    }
    unsigned place = group + (mine % run_items);
    LANEWISE_UNROLL
    // NOLINTNEXTLINE(modernize-loop-convert): nvcc would move the array out of registers.
    for (unsigned run = 0; run < merge_ways; ++run) place += earlier[run];
    target.keys[place] = key;
    if constexpr (has_values<Value>) target.values[place] = source.values[mine];
  }
};

/// Positions in a merge are 32-bit, and a group reaches up to merge_ways times the input's size.
inline constexpr std::size_t largest_merge = (std::size_t{1} << 31U) / merge_ways;

/// Sorts each tile by radix, and merges the tiles.
template <unsigned Wave, tuning Tuning, radix_key Key, item Value>
struct merged_tiles {
  std::size_t size;
  radix_order<Key> order;

  unsigned passes() const {
    unsigned count = 1;
    for (std::size_t run = Tuning.tile_items(); run < size; run *= merge_ways) ++count;
    return count;
  }

  hipError_t run(const sort_buffers<Key, Value>& buffers, const launcher& launch) const {
    const tile_sort_kernel<Wave, Tuning, array_ends<Key, Value>> tiles{{size}, {buffers.input, buffers.first}, order};
    hipError_t error = launch.tiles(tiles, tile_count(size, tiles.tile_items), Tuning.tiles_per_launch());
    unsigned run_items = Tuning.tile_items();
    for (unsigned pass = 1; error == hipSuccess && pass < passes(); ++pass, run_items *= merge_ways) {
      const merge_kernel<Wave, Key, Value> merge{{size}, buffers.source(pass), buffers.target(pass), order, run_items};
      error = launch.tiles(merge, tile_count(size, merge.threads), Tuning.size_limit / merge.threads);
    }
    return error;
  }
};

}  // namespace lanewise::detail
