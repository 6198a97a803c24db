#pragma once

// Scans in one pass, of segments that are marked by equal keys or by flags.

#include <lanewise/block/segmented_tile.hpp>
#include <lanewise/device/detail/argument_concepts.hpp>
#include <lanewise/device/detail/by_key/config.hpp>
#include <lanewise/device/detail/clear.hpp>
#include <lanewise/device/detail/dispatch.hpp>
#include <lanewise/device/detail/look_back_scratch.hpp>
#include <lanewise/device/detail/neighbours.hpp>
#include <lanewise/device/detail/segment_start.hpp>
#include <lanewise/device/detail/tile_access.hpp>

#include <algorithm>

namespace lanewise::detail {

/// In place of a relation between keys: each key is a flag that begins a segment.
struct head_flags_given {};

template <unsigned Wave, tuning Tuning, class Job>
struct scan_by_key_kernel : tile_kernel<Wave, Tuning> {
  static constexpr const char* name = "scan by key";
  static constexpr unsigned count = Tuning.items;

  using T = typename Job::accumulator;
  using block_type = block<Wave, Tuning.threads>;
  using vectors = warp_vectors<count, Job::widest_bytes>;

  struct scratch_type {
    ticket_scratch ticket;
    segmented_tile_scratch<block_type, T> segments;
    slots<optional_item<T>, 1> prefix;
  };

  Job job;
  neighbours<decltype(Job::keys)> keys_beside;
  tile_tickets tickets;
  tile_states<T> states;

  LANEWISE_DEVICE void operator()() const {
    __shared__ scratch_type scratch;
    this->prefetch(job.keys);
    this->prefetch(job.values);
    const unsigned tile = claim_tile(block_type{}, tickets, scratch.ticket);
    this->with_tile(tile, [&](std::size_t offset, auto extent) { scan_tile(tile, offset, scratch, extent); });
  }

 private:
  template <tile_extent Extent>
  LANEWISE_DEVICE void scan_tile(unsigned tile, std::size_t offset, scratch_type& scratch, Extent extent) const {
    const block_type block;
    auto op = job.op;
    auto before_wave = as_prefix<value_t<decltype(Job::keys)>>(no_prefix{});
    if constexpr (Job::compares_keys) before_wave = keys_beside.template of_wave<side::before, count>(block, tile);
    const auto keys = lanewise::load_vectorized<count, vectors>(block, detail::advanced(job.keys, offset), extent);
    const auto values = lanewise::load_vectorized<count, vectors>(block, detail::advanced(job.values, offset), extent);

    bit_set<count> heads;
    if constexpr (Job::compares_keys) {
      heads = run_edges<side::before>(block, keys, before_wave, job.equal, extent);
    } else {
      heads = heads_by_flags(keys, tile, extent);
    }
    auto items = lanewise::transform(block, values, convert<T>{}, extent);
    const segment_start<T, decltype(Job::initial)> start(job.initial);
    start.fold_into_heads(items, heads, op);

    const segmented_tile<block_type, T, count, vectors, Extent> segments(block, items, heads, op, scratch.segments,
                                                                         extent);
    auto earlier_tiles = [&](const T& total) {
      constexpr look_back_config config{.window = Tuning.window, .grouped = Job::deterministic};
      return segmented_look_back<config>(block.wave(), states, tile, total, segments.has_head(), op);
    };
    const optional_item<T> before_tile =
        tile_prefix(block, earlier_tiles, segments.total(), scratch.prefix.at[0], extent);
    segments.scan(block, items, heads, op, before_tile,
                  [&](unsigned i, const optional_item<T>& previous, const T& inclusive) {
                    items[i] = start.result(heads[i], previous, inclusive);
                  });
    lanewise::store_vectorized(block, detail::advanced(job.output, offset), items, extent);
  }

  template <class Flags, tile_extent Extent>
  LANEWISE_DEVICE static bit_set<count> heads_by_flags(const Flags& flags, unsigned tile, Extent extent) {
    const block_type block;
    bit_set<count> heads(tile == 0 && block.rank() == 0 ? 1 : 0);
    LANEWISE_UNROLL
    for (unsigned i = 0; i < count; ++i) {
      if (layout<block_type, count, vectors>::holds_item(block, extent, i) && static_cast<bool>(flags[i])) heads.set(i);
    }
    heads.keep_packed();
    return heads;
  }
};

/// The scan is exclusive if it has an initial value, and inclusive if Initial is no_prefix.
template <bool Deterministic, item Accumulator, class Keys, class Values, class Out, class Initial, class Op,
          class Equal>
struct scan_by_key_job {
  static constexpr bool deterministic = Deterministic;
  static constexpr bool compares_keys = !std::same_as<Equal, head_flags_given>;
  static constexpr std::size_t value_bytes = std::max(sizeof(Accumulator), sizeof(value_t<Values>));
  static constexpr std::size_t widest_bytes = std::max(sizeof(value_t<Keys>), value_bytes);
  using accumulator = Accumulator;

  Keys keys;
  Values values;
  Out output;
  Initial initial;
  Op op;
  Equal equal;
  std::size_t size;

  call_arrays arrays() const {
    call_arrays all;
    all.input(keys, size);
    all.input(values, size);
    all.output(output, size);
    all.initial_value(initial, column::none);
    return all;
  }

  template <class Config, target Gpu>
  static consteval tuning plan() {
    return tuning_for<Config, tables::scan_by_key>(Gpu, sizeof(value_t<Keys>) + value_bytes);
  }

  template <unsigned Wave, tuning Tuning>
  hipError_t run(scratch_layout& scratch, const launcher& launch) const {
    const std::size_t tiles = tile_count(size, Tuning.tile_items());
    const look_back_scratch<Accumulator> chain(scratch, tiles);
    neighbours<Keys> keys_beside(keys, compares_keys ? size : 0, Tuning.tile_items(), scratch);
    if (scratch.only_measures()) return hipSuccess;

    call_arrays keys_and_output;
    keys_and_output.input(keys, size);
    keys_and_output.output(output, size);
    hipError_t error = clear<Wave>(scratch.zeroed(), launch);
    if (error == hipSuccess) error = keys_beside.template prepare<Wave>(keys_and_output.may_overwrite_input(), launch);
    const scan_by_key_kernel<Wave, Tuning, scan_by_key_job> kernel{
        {size}, *this, keys_beside, chain.tickets, chain.states};
    return error != hipSuccess ? error : launch.tiles(kernel, tiles, Tuning.tiles_per_launch());
  }
};

template <class Config, class Accumulator, tile_order Order = tile_order::fixed_if_it_may_round, class Keys,
          class Values, class Out, class Initial, class Op, class Equal>
hipError_t dispatch_scan_by_key(Keys keys, Values values, Out output, Initial initial, std::size_t size, Op op,
                                Equal equal, const call_options& call) {
  if constexpr (item<value_t<Keys>> && item<value_t<Values>> && item<Accumulator>) {
    return with_accumulator<Accumulator>(size, op, [&]<class Chosen, class ChosenOp>(const ChosenOp& chosen) {
      using job = scan_by_key_job<Order == tile_order::fixed || !never_rounds<Chosen>, Chosen, Keys, Values, Out,
                                  Initial, ChosenOp, Equal>;
      return detail::dispatch<Config>(job{keys, values, output, initial, chosen, equal, size}, call);
    });
  } else {
    return refuse_items<value_t<Keys>, value_t<Values>, Accumulator>();
  }
}

}  // namespace lanewise::detail
