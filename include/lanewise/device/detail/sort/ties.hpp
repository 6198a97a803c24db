#pragma once

// The last move of a sort that deferred its lowest passes. The keys lie in the order of their leading digits, and those
// that tie there form a *run*. Each key finds its place by looking at its neighbours. A long run goes to a block, which
// takes it through the deferred passes.

#include <lanewise/device/detail/launcher.hpp>
#include <lanewise/device/detail/scratch_layout.hpp>
#include <lanewise/device/detail/segments/list.hpp>
#include <lanewise/device/detail/segments/queue.hpp>
#include <lanewise/device/detail/sort/block_pass.hpp>
#include <lanewise/device/detail/sort/tie_sample.hpp>
#include <lanewise/lane/search.hpp>

namespace lanewise::detail {

/// What both kernels work on.
template <radix_key Key, item Value>
struct tied_runs {
  using key_type = Key;
  using value_type = Value;
  static constexpr unsigned items_in_flight =
      std::max<unsigned>(1, 64 / (sizeof(Key) + (has_values<Value> ? sizeof(Value) : 0)));

  target_columns<Key, Value> unordered;
  target_columns<Key, Value> ordered;
  radix_order<Key> order;
  pass_router<Key> router;
  work_queue<segment> long_runs;
};

/// Compares keys with their ordinals' bits left in place, which spares a shift for each.
template <radix_key Key>
class run_order {
  using ordinal = ordinal_t<Key>;

 public:
  LANEWISE_DEVICE run_order(const radix_order<Key>& order, unsigned deferred_bits)
      : sorted_(~ordinal{0} >> (key_bits<ordinal> - (order.end_bit - order.begin_bit)) << order.begin_bit),
        flip_(order.direction == sort_direction::descending ? sorted_ : 0),
        first_of_other_runs_(ordinal{1} << (order.begin_bit + deferred_bits)) {}

  /// Smaller for a key that comes earlier.
  LANEWISE_DEVICE ordinal score(const Key& key) const { return (ordinal_of(key) & sorted_) ^ flip_; }
  LANEWISE_DEVICE bool in_one_run(ordinal a, ordinal b) const { return (a ^ b) < first_of_other_runs_; }

 private:
  ordinal sorted_;
  ordinal flip_;
  ordinal first_of_other_runs_;  ///< The least difference between their scores.
};

/// How far a key looks to either side, if blocks of this tuning take the long runs. It is even.
consteval unsigned tie_reach(const tuning& long_runs) { return 2 * std::clamp(long_runs.tile_items() / 8, 1U, 128U); }

/// Each of `blocks` blocks takes several tiles, so that the launch costs little if no pass was deferred.
template <unsigned Wave, tuning LongRuns, class Runs>
struct short_ties_kernel
    : tile_kernel<Wave, tuning{.threads = std::min(LongRuns.threads, 256U), .items = Runs::items_in_flight}> {
  static constexpr const char* name = "sort ties";
  static constexpr unsigned reach = tie_reach(LongRuns);
  using key_type = typename Runs::key_type;
  using value_type = typename Runs::value_type;

  Runs runs;
  std::size_t blocks;

  LANEWISE_DEVICE void operator()() const {
    const unsigned deferred = runs.router.deferred_passes();
    if (deferred == 0) return;
    const run_order<key_type> order(runs.order, deferred * LongRuns.radix_bits);
    for (std::size_t tile = this->first_tile + backend::block_x(); tile * this->tile_items < this->size; tile += blocks)
      order_tile(tile * this->tile_items, order);
  }

 private:
  static constexpr int out_of_reach = INT_MAX;

  LANEWISE_DEVICE void order_tile(std::size_t first, const run_order<key_type>& order) const {
    using block_type = typename short_ties_kernel::block_type;
    constexpr unsigned count = short_ties_kernel::tile_items / block_type::threads;
    const block_type block;
    const valid_items extent{at_most(this->size - first, this->tile_items)};
    const auto source = runs.unordered.from(first);
    const auto target = runs.ordered.from(first);
    const auto keys = lanewise::load<count, striped>(block, source.keys, extent);
    [[maybe_unused]] item_array<value_type, count, striped> values;
    if constexpr (has_values<value_type>) values = lanewise::load<count, striped>(block, source.values, extent);
    const unsigned before_tile = at_most(first, reach);
    const unsigned from_tile_on = at_most(this->size - first, this->tile_items + reach);
    LANEWISE_UNROLL
    for (unsigned i = 0; i < count; ++i) {
      const unsigned position = (i * block_type::threads) + block.rank();
      if (position >= extent.count) continue;
      const auto own = order.score(keys[i]);
      const int moved =
          move_of(source.keys + position, own, before_tile + position, from_tile_on - position - 1, order);
      if (moved == out_of_reach) {
        queue_if_first(first + position, own, order);
        continue;
      }
      const int place = static_cast<int>(position) + moved;
      target.keys[place] = keys[i];
      if constexpr (has_values<value_type>) target.values[place] = values[i];
    }
  }

  /// How far the key at `at` must move, given how many keys lie before and after it. A key of another run is never out
  /// of order with it, so only every second step asks whether the run has ended.
  LANEWISE_DEVICE static int move_of(const key_type* at, ordinal_t<key_type> own, unsigned before, unsigned after,
                                     const run_order<key_type>& order) {
    int moved = 0;
    for (unsigned seen = 0; seen < reach;) {
      auto left = own;
      auto right = own;
      LANEWISE_UNROLL
      for (unsigned step = 0; step < 2; ++step) {
        ++seen;
        left = seen <= before ? order.score(*(at - seen)) : own;
        right = seen <= after ? order.score(*(at + seen)) : own;
        moved += (right < own ? 1 : 0) - (left > own ? 1 : 0);
      }
      if (!(seen <= before && order.in_one_run(left, own)) && !(seen <= after && order.in_one_run(right, own)))
        return moved;
    }
    return out_of_reach;
  }

  /// If any key of a run cannot see both its ends, the first cannot either.
  LANEWISE_DEVICE void queue_if_first(std::size_t index, ordinal_t<key_type> own,
                                      const run_order<key_type>& order) const {
    const auto ties = [&](std::size_t other) { return order.in_one_run(order.score(runs.unordered.keys[other]), own); };
    if (index == 0 || !ties(index - 1)) runs.long_runs.add({index, first_failing(index + 1, this->size, ties) - index});
  }
};

/// There may be many long runs, and are mostly none, so each of `size` blocks takes several.
template <unsigned Wave, tuning Tuning, class Runs>
struct long_ties_kernel : tile_kernel<Wave, Tuning> {
  static constexpr const char* name = "sort long ties";
  using key_type = typename Runs::key_type;
  using value_type = typename Runs::value_type;
  using scratch_type = block_pass_scratch<Wave, Tuning, key_type, value_type>;

  Runs runs;

  LANEWISE_DEVICE void operator()() const {
    __shared__ scratch_type scratch;
    const sort_buffers<key_type, value_type> buffers{
        {runs.unordered.keys, runs.unordered.values}, runs.ordered, runs.unordered};
    for (std::size_t next = this->first_tile + backend::block_x(); next < *runs.long_runs.count; next += this->size) {
      const segment run = runs.long_runs.entries[next];
      // An odd number of passes ends in the right array. One more does no harm: the run shares its digit.
      sort_by_block(buffers.from(run.begin), run.size, runs.order, runs.router.deferred_passes() | 1U, scratch);
    }
  }
};

/// The tables and the launches that let a sort defer passes. Tuning is that of the blocks which take long runs.
template <unsigned Wave, tuning Tuning, radix_key Key, item Value>
class tie_sort {
 public:
  /// It takes the last of the scratch that is cleared.
  tie_sort(std::size_t size, const radix_order<Key>& order, scratch_layout& scratch)
      : size_(size), order_(order), tables_(size, table_count(order), scratch) {
    if (possible()) long_runs_ = take_queues<segment>(scratch, {size / (tie_reach(Tuning) + 1)}, true).front();
  }

  bool possible() const { return tables_.tables > 0; }

  hipError_t sample(const Key* keys, key_survey* survey, const launcher& launch) const {
    if constexpr (has_passes_to_defer<Key>) {
      const tie_sample_kernel<Wave, Tuning.radix_bits, Key> kernel{{size_}, keys, order_, tables_, survey};
      return launch.tiles(kernel, tile_count(std::size_t{tables_.tables} * tables_.samples, kernel.threads));
    } else {
      return hipSuccess;
    }
  }

  hipError_t order_ties(const sort_buffers<Key, Value>& buffers, const pass_router<Key>& router,
                        const launcher& launch) const {
    if constexpr (has_passes_to_defer<Key>) {
      if (!possible()) return hipSuccess;
      using runs_type = tied_runs<Key, Value>;
      using short_kernel = short_ties_kernel<Wave, Tuning, runs_type>;
      const runs_type runs{buffers.target(router.passes), buffers.target(router.passes - 1), order_, router,
                           long_runs_};
      const std::size_t blocks = at_most(tile_count(size_, short_kernel::tile_items), 8 * Tuning.blocks);
      if (const hipError_t error = launch.tiles(short_kernel{{size_}, runs, blocks}, blocks); error != hipSuccess)
        return error;
      const std::size_t looping = at_most(std::min(long_runs_.room, blocks), Tuning.blocks);
      return launch.tiles(long_ties_kernel<Wave, Tuning, runs_type>{{looping}, runs}, looping);
    } else {
      return hipSuccess;
    }
  }

 private:
  static unsigned table_count(const radix_order<Key>& order) {
    const unsigned passes = pass_count(order, Tuning.radix_bits);
    const bool may_defer = order.end_bit - order.begin_bit > 32 && passes < most_routed_passes;
    return may_defer ? passes - fewest_deferred_passes : 0;
  }

  std::size_t size_;
  radix_order<Key> order_;
  tie_tables tables_;
  work_queue<segment> long_runs_{};
};

}  // namespace lanewise::detail
