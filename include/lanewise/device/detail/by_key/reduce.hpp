#pragma once

// Each run's head writes its own key, and the total of the run before it. So only a tile's first total waits for values
// from earlier tiles.

#include <lanewise/block/load.hpp>
#include <lanewise/block/scan.hpp>
#include <lanewise/block/segmented_tile.hpp>
#include <lanewise/device/detail/argument_concepts.hpp>
#include <lanewise/device/detail/by_key/config.hpp>
#include <lanewise/device/detail/compaction.hpp>
#include <lanewise/device/detail/look_back_scratch.hpp>
#include <lanewise/device/detail/neighbours.hpp>
#include <lanewise/device/detail/tile_access.hpp>

#include <algorithm>

namespace lanewise::detail {

/// The number of runs needs a look-back through all tiles. The open run's total needs one only as far as its head.
template <item T, class Keys>
struct reduce_by_key_scratch {
  look_back_scratch<counters<1>> runs;
  tile_states<T> open_totals;
  neighbours<Keys> keys_beside;
};

template <unsigned Wave, tuning Tuning, class Job>
struct reduce_by_key_kernel : tile_kernel<Wave, Tuning> {
  static constexpr const char* name = "reduce by key";
  static constexpr unsigned count = Tuning.items;

  using T = typename Job::accumulator;
  using key_type = value_t<decltype(Job::keys)>;
  using block_type = block<Wave, Tuning.threads>;
  using vectors = warp_vectors<count, std::max(sizeof(key_type), Job::value_bytes)>;
  using runs = layout<block_type, count, vectors>;

  struct scratch_type {
    slots<key_type, Tuning.tile_items()> keys;
    slots<T, Tuning.tile_items()> totals;
    segmented_tile_scratch<block_type, T> segments;
    scan_scratch<block_type, unsigned> scan;
    slots<T, 1> before_tile;
    std::size_t earlier_runs;
    bool begins_with_head;
    ticket_scratch ticket;
  };

  Job job;
  reduce_by_key_scratch<T, decltype(Job::keys)> chains;
  compaction_limits<1> limits;

  LANEWISE_DEVICE void operator()() const {
    __shared__ scratch_type scratch;
    this->prefetch(job.keys);
    this->prefetch(job.values);
    const unsigned tile = claim_tile(block_type{}, chains.runs.tickets, scratch.ticket);
    this->with_tile(tile, [&](std::size_t offset, auto extent) { reduce_tile(tile, offset, scratch, extent); });
  }

 private:
  template <tile_extent Extent>
  LANEWISE_DEVICE void reduce_tile(unsigned tile, std::size_t offset, scratch_type& scratch, Extent extent) const {
    const block_type block;
    auto op = job.op;
    const auto before_wave = chains.keys_beside.template of_wave<side::before, count>(block, tile);
    const auto keys = lanewise::load_vectorized<count, vectors>(block, detail::advanced(job.keys, offset), extent);
    const auto values = lanewise::load_vectorized<count, vectors>(block, detail::advanced(job.values, offset), extent);
    const bit_set<count> heads = run_edges<side::before>(block, keys, before_wave, job.equal, extent);
    if (block.rank() == 0) scratch.begins_with_head = heads[0];

    item_array<unsigned, runs::rows, warp_striped<>> in_rows;
    LANEWISE_UNROLL
    for (unsigned row = 0; row < runs::rows; ++row) in_rows[row] = heads.count_in(row * runs::run, runs::run);
    const auto counted = lanewise::exclusive_scan(block, in_rows, plus<unsigned>{}, scratch.scan, 0U);
    if (block.rank() == 0) limits.announce(chains.runs.states, tile, counters<1>{{counted.total}});
    const auto stager = [&]<class Item>(Item* staged) {
      return [&, staged, next = staged](unsigned i, const Item& item) mutable {
        if (i % runs::run == 0) next = staged + counted.items[i / runs::run];
        if (heads[i]) *next++ = item;
      };
    };
    if (heads.lowest() != 0) {
      auto stage = stager(+scratch.keys.at);
      LANEWISE_UNROLL
      for (unsigned i = 0; i < count; ++i) stage(i, keys[i]);
    }
    const auto items = lanewise::transform(block, values, convert<T>{}, extent);
    const segmented_tile<block_type, T, count, vectors, Extent> segments(block, items, heads, op, scratch.segments,
                                                                         extent);
    if (heads.lowest() != 0) {
      auto stage = stager(+scratch.totals.at);
      segments.scan(
          block, items, heads, op, as_prefix<T>(no_prefix{}),
          [&](unsigned i, const optional_item<T>& previous, const T& /*inclusive*/) { stage(i, previous.value); });
    }

    const unsigned found = counted.total;
    if (block.wave_rank() == 0) count_earlier_runs(tile, found, scratch);
    if (block.wave_rank() == block_type::waves - 1) {
      constexpr look_back_config config{.window = Tuning.window, .grouped = Job::deterministic};
      const optional_item<T> open =
          segmented_look_back<config>(block.wave(), chains.open_totals, tile, segments.total(), found > 0, op);
      if (block.wave().rank() == 0) scratch.before_tile.at[0] = open.value;
    }
    block.sync();  // The staged runs and what the look-backs found are written before they are read.
    if (limits.only_count_into == nullptr && holds(extent, 0)) write_runs(tile, found, segments.total(), scratch);
  }

  LANEWISE_DEVICE void count_earlier_runs(unsigned tile, unsigned found, scratch_type& scratch) const {
    const auto wave = block_type{}.wave();
    const std::size_t earlier = limits
                                    .template look_back<look_back_config{.window = Tuning.window}>(
                                        wave, chains.runs.states, tile, counters<1>{{found}}, plus<counters<1>>{})
                                    .of[0];
    if (wave.rank() != 0) return;
    scratch.earlier_runs = earlier;
    if (earlier + found > limits.room[0]) stop_at_overrun();
    if (tile + 1 == chains.runs.tickets.tiles) limits.write_count(job.count, 0, earlier + found);
  }

  LANEWISE_DEVICE void write_runs(unsigned tile, unsigned found, const T& last_total,
                                  const scratch_type& scratch) const {
    const block_type block;
    const std::size_t earlier = scratch.earlier_runs;
    const T* const totals = scratch.totals.at;
    write_staged<count>(block, job.keys_output, earlier, found, staged_items<key_type>{scratch.keys.at});
    write_staged<count>(block, job.totals_output, earlier, found > 0 ? found - 1 : 0, staged_items<T>{totals + 1});
    if (block.rank() != 0) return;

    auto op = job.op;
    const auto write_total = [&](std::size_t run, const T& total) {
      detail::write(detail::advanced(job.totals_output, run), 0, total);
    };
    const T open = scratch.before_tile.at[0];
    if (found > 0 && tile > 0)
      write_total(earlier - 1, scratch.begins_with_head ? open : detail::combine(op, open, totals[0]));
    if (tile + 1 == chains.runs.tickets.tiles)
      write_total(earlier + found - 1, found > 0 ? last_total : detail::combine(op, open, last_total));
  }
};

template <bool Deterministic, item Accumulator, class Keys, class Values, class KeysOut, class TotalsOut, class Count,
          class Op, class Equal>
struct reduce_by_key_job {
  static constexpr bool deterministic = Deterministic;
  static constexpr std::size_t value_bytes = std::max(sizeof(Accumulator), sizeof(value_t<Values>));
  using accumulator = Accumulator;

  Keys keys;
  Values values;
  KeysOut keys_output;
  TotalsOut totals_output;
  Count count;
  Op op;
  Equal equal;
  std::size_t size;

  call_arrays arrays() const {
    call_arrays all;
    all.input(keys, size);
    all.input(values, size);
    all.compacted_output(keys_output, size, 0);
    all.compacted_output(totals_output, size, 0);
    all.output(count, 1, column::none);
    return all;
  }

  template <class Config, target Gpu>
  static consteval tuning plan() {
    constexpr tuning row = tuning_for<Config, tables::reduce_by_key>(Gpu, sizeof(value_t<Keys>) + value_bytes);
    return fitted<reduce_by_key_kernel, reduce_by_key_job, Gpu, row>();
  }

  template <unsigned Wave, tuning Tuning>
  hipError_t run(scratch_layout& scratch, const launcher& launch) const {
    if (!can_count_to<Count>(size)) return hipErrorInvalidValue;
    using chains_type = reduce_by_key_scratch<Accumulator, Keys>;
    // With no items, one empty tile writes the count.
    const std::size_t tiles = std::max<std::size_t>(1, tile_count(size, Tuning.tile_items()));
    const auto take = [&](scratch_layout& from) {
      return chains_type{{from, tiles}, take_states<Accumulator>(from, tiles), {keys, size, Tuning.tile_items(), from}};
    };
    return compact<Wave, 1, 1>(
        *this, scratch, launch, take, [&](chains_type chains, const compaction_limits<1>& limits) {
          const hipError_t error = chains.keys_beside.template prepare<Wave>(limits.may_overwrite_input, launch);
          const reduce_by_key_kernel<Wave, Tuning, reduce_by_key_job> kernel{{size}, *this, chains, limits};
          return error != hipSuccess ? error : launch.tiles(kernel, tiles, Tuning.tiles_per_launch());
        });
  }
};

template <class Config, class Accumulator, tile_order Order = tile_order::fixed_if_it_may_round, class Keys,
          class Values, class KeysOut, class TotalsOut, class Count, class Op, class Equal>
hipError_t dispatch_reduce_by_key(Keys keys, Values values, std::size_t size, KeysOut keys_output,
                                  TotalsOut totals_output, Count count, Op op, Equal equal, const call_options& call) {
  if constexpr (item<value_t<Keys>> && item<value_t<Values>> && item<Accumulator>) {
    return with_accumulator<Accumulator>(size, op, [&]<class Chosen, class ChosenOp>(const ChosenOp& chosen) {
      using job = reduce_by_key_job<Order == tile_order::fixed || !never_rounds<Chosen>, Chosen, Keys, Values, KeysOut,
                                    TotalsOut, Count, ChosenOp, Equal>;
      return detail::dispatch<Config>(job{keys, values, keys_output, totals_output, count, chosen, equal, size}, call);
    });
  } else {
    return refuse_items<value_t<Keys>, value_t<Values>, Accumulator>();
  }
}

}  // namespace lanewise::detail
