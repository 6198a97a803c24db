#pragma once

// Lengths are distances between marked positions, so nothing is summed. For all runs, the marks are their heads. For
// runs of several items, the marks are their first and last items, which take turns.

#include <lanewise/block/tile_split.hpp>
#include <lanewise/device/detail/argument_concepts.hpp>
#include <lanewise/device/detail/by_key/config.hpp>
#include <lanewise/device/detail/compaction.hpp>
#include <lanewise/device/detail/look_back_scratch.hpp>
#include <lanewise/device/detail/neighbours.hpp>
#include <lanewise/device/detail/tile_access.hpp>

#include <algorithm>

namespace lanewise::detail {

enum class wanted_runs : bool { all, non_trivial };

/// How many marks some tiles have, and the position of the last.
using marks = counters<2>;

struct join_marks {
  LANEWISE_DEVICE marks operator()(const marks& earlier, const marks& later) const {
    return {{earlier.of[0] + later.of[0], later.of[0] > 0 ? later.of[1] : earlier.of[1]}};
  }
};

template <class In>
struct run_lengths_scratch {
  look_back_scratch<marks> chain;
  neighbours<In> beside;
};

template <unsigned Wave, tuning Tuning, class Job>
struct run_lengths_kernel : tile_kernel<Wave, Tuning> {
  static constexpr const char* name = "run lengths";
  static constexpr unsigned count = Tuning.items;
  static constexpr bool all_runs = Job::wanted == wanted_runs::all;

  using key_type = value_t<decltype(Job::input)>;
  using block_type = block<Wave, Tuning.threads>;
  using vectors = warp_vectors<count, sizeof(key_type)>;
  using runs = layout<block_type, count, vectors>;

  struct scratch_type {
    slots<key_type, all_runs ? Tuning.tile_items() : 1> keys;
    std::uint16_t positions[Tuning.tile_items()];
    unsigned last_in_wave[block_type::waves];
    scan_scratch<block_type, std::uint32_t> scan;
    marks earlier;
    ticket_scratch ticket;
  };

  Job job;
  run_lengths_scratch<decltype(Job::input)> taken;
  compaction_limits<1> limits;

  LANEWISE_DEVICE void operator()() const {
    __shared__ scratch_type scratch;
    this->prefetch(job.input);
    const unsigned tile = claim_tile(block_type{}, taken.chain.tickets, scratch.ticket);
    this->with_tile(tile, [&](std::size_t offset, auto extent) { encode_tile(tile, offset, scratch, extent); });
  }

 private:
  template <tile_extent Extent>
  LANEWISE_DEVICE void encode_tile(unsigned tile, std::size_t offset, scratch_type& scratch, Extent extent) const {
    const block_type block;
    const auto before_wave = taken.beside.template of_wave<side::before, count>(block, tile);
    const auto keys = lanewise::load_vectorized<count, vectors>(block, detail::advanced(job.input, offset), extent);
    std::uint32_t marked = run_edges<side::before>(block, keys, before_wave, equal_to<key_type>{}, extent).lowest();
    if constexpr (!all_runs) {
      const auto after_wave = taken.beside.template of_wave<side::after, count>(block, tile);
      marked ^= run_edges<side::after>(block, keys, after_wave, equal_to<key_type>{}, extent).lowest();
    }
    const unsigned last = lanewise::reduce(block.wave(), marked != 0 ? runs::position(block, highest_lane(marked)) : 0,
                                           maximum<unsigned>{});
    if (block.wave().rank() == 0) scratch.last_in_wave[block.wave_rank()] = last;

    const tile_split<block_type, count, vectors, 1, Extent> split(
        block, [&](unsigned i) { return ((marked >> i) & 1U) ^ 1U; }, scratch.scan, extent);
    if constexpr (all_runs) split.template stage<false, key_type>(block, keys, scratch.keys.at);
    split.template stage<false>(block, lanewise::transform(block, positions_of(block, keys), convert<std::uint16_t>{}),
                                scratch.positions);
    // The scan's barrier lies between the waves' last marks and this. A lone wave's first lane reads only its own.
    if (block.wave_rank() == 0) look_back_for(tile, offset, split.size(0), scratch);
    block.sync();  // The staged marks and the earlier tiles' are written before they are read.
    if (limits.only_count_into == nullptr) write_runs(offset, split.size(0), scratch);
  }

  LANEWISE_DEVICE void look_back_for(unsigned tile, std::size_t offset, unsigned marked, scratch_type& scratch) const {
    const auto wave = block_type{}.wave();
    unsigned last = 0;
    for (unsigned other = 0; wave.rank() == 0 && other < block_type::waves; ++other)
      last = maximum<unsigned>{}(last, scratch.last_in_wave[other]);
    const marks mine{{marked, offset + shuffle(wave, last, 0)}};
    const marks earlier = limits.template look_back<look_back_config{.window = Tuning.window}>(
        wave, taken.chain.states, tile, mine, join_marks{});
    if (wave.rank() != 0) return;
    scratch.earlier = earlier;
    const marks so_far = join_marks{}(earlier, mine);
    const std::size_t begun = all_runs ? so_far.of[0] : (so_far.of[0] + 1) / 2;
    if (begun > limits.room[0]) stop_at_overrun();
    if (tile + 1 == taken.chain.tickets.tiles) limits.write_count(job.count, 0, begun);
  }

  LANEWISE_DEVICE void write_runs(std::size_t offset, unsigned marked, const scratch_type& scratch) const {
    const block_type block;
    const std::size_t earlier = scratch.earlier.of[0];
    const std::uint16_t* const positions = scratch.positions;
    const auto before = [&](unsigned mark) { return mark > 0 ? offset + positions[mark - 1] : scratch.earlier.of[1]; };
    const auto write_length = [&](std::size_t run, std::size_t length) {
      detail::write(detail::advanced(job.lengths, run), 0, length);
    };
    if constexpr (all_runs) {
      write_staged<count>(block, job.output, earlier, marked, staged_items<key_type>{scratch.keys.at});
      write_staged<count>(block, job.lengths, earlier, marked > 0 ? marked - 1 : 0, [&](unsigned i, unsigned step) {
        return std::size_t{unsigned{(positions + i)[step + 1]} - (positions + i)[step]};
      });
      if (block.rank() != 0) return;
      if (marked > 0 && offset > 0) write_length(earlier - 1, offset + positions[0] - before(0));
      if (this->size > 0 && this->size - offset <= this->tile_items)
        write_length(earlier + marked - 1, this->size - before(marked));
    } else {
      for (unsigned mark = block.rank(); mark < marked; mark += Tuning.threads) {
        const std::size_t position = offset + positions[mark];
        if ((earlier + mark) % 2 == 0) {
          detail::write(detail::advanced(job.output, (earlier + mark) / 2), 0, position);
        } else {
          write_length((earlier + mark) / 2, position + 1 - before(mark));
        }
      }
    }
  }
};

/// `output` takes each run's key, or for non-trivial runs its offset.
template <wanted_runs Wanted, class In, class Out, class Lengths, class Count>
struct run_lengths_job {
  static constexpr wanted_runs wanted = Wanted;

  In input;
  Out output;
  Lengths lengths;
  Count count;
  std::size_t size;

  call_arrays arrays() const {
    call_arrays all;
    all.input(input, size);
    all.compacted_output(output, size, 0);
    all.compacted_output(lengths, size, 0);
    all.output(count, 1, column::none);
    return all;
  }

  template <class Config, target Gpu>
  static consteval tuning plan() {
    return fitted<run_lengths_kernel, run_lengths_job, Gpu,
                  tuning_for<Config, tables::run_lengths>(Gpu, sizeof(value_t<In>))>();
  }

  template <unsigned Wave, tuning Tuning>
  hipError_t run(scratch_layout& scratch, const launcher& launch) const {
    if (!can_count_to<Count>(size) || !can_count_to<Lengths>(size) ||
        (Wanted == wanted_runs::non_trivial && !can_count_to<Out>(size))) {
      return hipErrorInvalidValue;
    }
    // With no items, one empty tile writes the count.
    const std::size_t tiles = std::max<std::size_t>(1, tile_count(size, Tuning.tile_items()));
    const auto take = [&](scratch_layout& from) {
      return run_lengths_scratch<In>{{from, tiles}, {input, size, Tuning.tile_items(), from}};
    };
    return compact<Wave, 1, 1>(
        *this, scratch, launch, take, [&](run_lengths_scratch<In> taken, const compaction_limits<1>& limits) {
          const hipError_t error = taken.beside.template prepare<Wave>(limits.may_overwrite_input, launch);
          const run_lengths_kernel<Wave, Tuning, run_lengths_job> kernel{{size}, *this, taken, limits};
          return error != hipSuccess ? error : launch.tiles(kernel, tiles, Tuning.tiles_per_launch());
        });
  }
};

template <class Config, wanted_runs Wanted, class In, class Out, class Lengths, class Count>
hipError_t dispatch_run_lengths(In input, std::size_t size, Out output, Lengths lengths, Count count,
                                const call_options& call) {
  if constexpr (item<value_t<In>>) {
    return detail::dispatch<Config>(
        run_lengths_job<Wanted, In, Out, Lengths, Count>{input, output, lengths, count, size}, call);
  } else {
    return refuse_items<value_t<In>>();
  }
}

}  // namespace lanewise::detail
