#pragma once

// Merge sort: each block sorts a tile, and each pass then merges pairs of runs.

#include <lanewise/block/merge_sort.hpp>
#include <lanewise/device/detail/merge/job.hpp>
#include <lanewise/device/detail/segments/list.hpp>
#include <lanewise/device/detail/sort/staging.hpp>
#include <lanewise/device/transform.hpp>

namespace lanewise::detail {

/// All of an array, or a part of it that an earlier kernel chose.
struct sorted_range {
  std::size_t size;
  const segment* chosen = nullptr;

  LANEWISE_DEVICE segment get() const { return chosen != nullptr ? *chosen : segment{0, size}; }
};

template <item Key, item Value>
struct neighbouring_runs {
  source_columns<Key, Value> a;
  source_columns<Key, Value> b;
  target_columns<Key, Value> output;
  sorted_range range;
  unsigned doublings;  ///< A run is one tile, doubled so many times.

  LANEWISE_DEVICE runs_of_tile pair_at(std::size_t tile, unsigned tile_items) const {
    const segment whole = range.get();
    const std::size_t run = std::size_t{tile_items} << doublings;
    const std::size_t first = (tile >> (doublings + 1)) * 2 * run;
    const std::size_t left = whole.size > first ? whole.size - first : 0;
    const std::size_t a_size = at_most(left, run);
    return {whole.begin + first, a_size, whole.begin + first + a_size, at_most(left - a_size, run),
            (tile * tile_items) - first};
  }
};

/// Ends is a sort_ends, whose source and target may be the same.
template <class Ends, class Compare>
struct tile_sorts {
  Ends ends;
  Compare compare;
  sorted_range range;
};

template <unsigned Wave, tuning Tuning, class Sorts>
struct merge_sort_tiles_kernel : tile_kernel<Wave, Tuning> {
  static constexpr const char* name = "merge sort tiles";
  static constexpr unsigned count = Tuning.items;

  using block_type = block<Wave, Tuning.threads>;
  using key_type = typename decltype(Sorts::ends.source)::key_type;
  using value_type = typename decltype(Sorts::ends.source)::value_type;

  union scratch_type {
    merge_sort_scratch<block_type, key_type, count, value_type> sort;
    exchange_scratch<block_type, key_type, count> keys;
    exchange_scratch<block_type, value_type, count> values;
  };

  Sorts sorts;

  LANEWISE_DEVICE void operator()() const {
    __shared__ scratch_type scratch;
    const block_type block;
    const segment whole = sorts.range.get();
    const std::size_t offset = (this->first_tile + backend::block_x()) * this->tile_items;
    if (offset >= whole.size) return;
    const auto source = sorts.ends.source.from(whole.begin + offset);
    const auto target = sorts.ends.target.from(whole.begin + offset);
    with_extent<Tuning.tile_items()>(whole.size - offset, [&](auto extent) {
      sorted_pairs<key_type, count, value_type> pairs;
      pairs.keys = lanewise::load_transposed(block, source.keys, scratch.keys, extent);
      if constexpr (has_values<value_type>) {
        block.sync();  // The keys are read before the values take their place.
        pairs.values = lanewise::load_transposed(block, source.values, scratch.values, extent);
      }
      block.sync();  // The tile is read before the sort takes its place.
      auto compare = sorts.compare;
      sort_by_merging(block, block.wave(), Tuning.threads, pairs, compare, scratch.sort, extent);
      block.sync();  // The sort has left the scratch.
      lanewise::store_transposed(block, target.keys, pairs.keys, scratch.keys, extent);
      if constexpr (has_values<value_type>) {
        block.sync();  // The keys are read before the values take their place.
        lanewise::store_transposed(block, target.values, pairs.values, scratch.values, extent);
      }
    });
  }
};

/// The tiles that are sorted first are as large as those that are merged, or twice as large.
struct merge_sort_plan {
  tuning first;
  tuning merged;

  constexpr unsigned tile_items() const { return merged.tile_items(); }
};

template <class Config, target Gpu, item Key, item Value, class Compare, class Table = tables::merge>
consteval merge_sort_plan plan_merge_sort() {
  using sorts = tile_sorts<array_ends<Key, Value>, Compare>;
  using pass = merge_pass<neighbouring_runs<Key, Value>, Compare>;
  constexpr tuning row = tuning_for<Config, Table>(Gpu, std::max(sizeof(Key), sizeof(Value)));
  constexpr tuning merged = fitted<merge_sort_tiles_kernel, sorts, Gpu, fitted<merge_tiles_kernel, pass, Gpu, row>()>();
  constexpr tuning doubled = [](tuning tuned) {
    tuned.threads *= tuned.threads <= 256 ? 2 : 1;
    tuned.resident_blocks = (tuned.resident_blocks + 1) / 2;
    return tuned;
  }(merged);
  constexpr std::size_t needed =
      sizeof(typename merge_sort_tiles_kernel<describe(Gpu).wave_size, doubled, sorts>::scratch_type);
  return {needed <= describe(Gpu).shared_bytes ? doubled : merged, merged};
}

/// The launches of a merge sort between plain arrays.
template <unsigned Wave, merge_sort_plan Plan, item Key, item Value, class Compare>
class merge_sorter {
  static constexpr std::size_t first_items = Plan.first.tile_items();

 public:
  merge_sorter(std::size_t size, Compare compare, scratch_layout& scratch)
      : size_(size), compare_(compare), merger_(size, scratch) {}

  unsigned passes() const {
    return 1 + static_cast<unsigned>(std::bit_width((std::max<std::size_t>(size_, 1) - 1) / first_items));
  }

  /// The first pass may run in place.
  hipError_t run(const sort_buffers<Key, Value>& buffers, const segment* chosen, const launcher& launch) const {
    using sorts = tile_sorts<array_ends<Key, Value>, Compare>;
    const sorted_range range{size_, chosen};
    const merge_sort_tiles_kernel<Wave, Plan.first, sorts> tiles{{size_},
                                                                 {{buffers.input, buffers.first}, compare_, range}};
    hipError_t error = launch.tiles(tiles, tile_count(size_, first_items), Plan.first.tiles_per_launch());
    for (unsigned pass = 1; error == hipSuccess && pass < passes(); ++pass) {
      const neighbouring_runs<Key, Value> runs{buffers.source(pass), buffers.source(pass), buffers.target(pass), range,
                                               first_items > Plan.tile_items() ? pass : pass - 1};
      error = merger_.run(merge_pass<neighbouring_runs<Key, Value>, Compare>{runs, compare_}, launch);
    }
    return error;
  }

  /// Sorts keys in place, with the help of as many spare ones.
  hipError_t run(Key* keys, Key* spare, const segment* chosen, const launcher& launch) const {
    const bool odd = passes() % 2 == 1;
    return run({{keys, nullptr}, {odd ? keys : spare, nullptr}, {odd ? spare : keys, nullptr}}, chosen, launch);
  }

 private:
  std::size_t size_;
  Compare compare_;
  merger<Wave, Plan.merged> merger_;
};

struct merge_sort_plans {
  merge_sort_plan small;
  merge_sort_plan large;

  constexpr unsigned tile_items() const { return large.tile_items(); }
};

/// Columns is a sort_columns.
template <class Columns, class Compare>
struct merge_sort_job {
  using key = typename Columns::key_type;
  using value = typename Columns::value_type;

  Columns given;
  Compare compare;
  std::size_t size;

  call_arrays arrays() const { return given.arrays(size); }

  template <class Config, target Gpu>
  static consteval merge_sort_plans plan() {
    return {plan_merge_sort<Config, Gpu, key, value, Compare, tables::small_merge_sort>(),
            plan_merge_sort<Config, Gpu, key, value, Compare>()};
  }

  template <unsigned Wave, merge_sort_plans Plans>
  hipError_t run(scratch_layout& scratch, const launcher& launch) const {
    if (size == 0) return hipSuccess;
    if (size <= Plans.small.first.tile_items()) {
      using kernel = merge_sort_tiles_kernel<Wave, Plans.small.first, tile_sorts<decltype(given.ends()), Compare>>;
      return scratch.only_measures() ? hipSuccess : launch(kernel{{size}, {given.ends(), compare, {size}}}, 1);
    }
    return size <= most_small_tiles * Plans.small.tile_items() ? sort_in_passes<Wave, Plans.small>(scratch, launch)
                                                               : sort_in_passes<Wave, Plans.large>(scratch, launch);
  }

 private:
  static constexpr std::size_t most_small_tiles = 256;

  template <unsigned Wave, merge_sort_plan Plan>
  hipError_t sort_in_passes(scratch_layout& scratch, const launcher& launch) const {
    const merge_sorter<Wave, Plan, key, value, Compare> sorter(size, compare, scratch);
    return given.through_passes(
        size, sorter.passes(), moved_items::all, scratch, column_copier{size, launch},
        [&](const sort_buffers<key, value>& buffers) { return sorter.run(buffers, nullptr, launch); });
  }
};

template <class Config, class Keys, class Values, class Compare>
hipError_t dispatch_merge_sort(const Keys& keys, const Values& values, std::size_t size, Compare compare,
                               const call_options& call) {
  if constexpr (item<typename Keys::value_type> && item<typename Values::value_type>) {
    auto order = total_order<typename Keys::value_type>(compare);
    return detail::dispatch<Config>(
        merge_sort_job<sort_columns<Keys, Values>, decltype(order)>{{keys, values}, order, size}, call);
  } else {
    return refuse_items<typename Keys::value_type, typename Values::value_type>();
  }
}

}  // namespace lanewise::detail
