#pragma once

#include <lanewise/device/detail/segments/chunk_kernels.hpp>
#include <lanewise/device/detail/segments/config.hpp>
#include <lanewise/device/detail/segments/walk_kernels.hpp>

#include <optional>

namespace lanewise::detail {

enum class by_segment : bool { reduce, scan };

/// Past this many segments, a walk is faster than a block for each. `spare_blocks` stands for the size of the GPU.
constexpr std::size_t few_segments(by_segment work, unsigned spare_blocks) {
  return std::size_t{work == by_segment::scan ? 4U : 12U} * spare_blocks;
}

struct segment_plan {
  tuning walk;
  tuning chunks;

  constexpr unsigned tile_items() const { return walk.tile_items(); }
};

/// A scan is exclusive if it has an initial value. `size` counts the segments.
template <by_segment Work, item Accumulator, class In, class Out, class Offsets, class Initial, class Op>
struct segments_job {
  static constexpr bool scans = Work == by_segment::scan;
  static constexpr std::size_t item_bytes = std::max(sizeof(Accumulator), sizeof(value_t<In>));
  using accumulator = Accumulator;

  In input;
  Out output;
  segment_list<Offsets> segments;
  Initial initial;
  Op op;
  std::size_t size = segments.count;

  call_arrays arrays() const {
    call_arrays all;
    all.in_segments(input, array_use::input);
    if constexpr (scans) {
      all.in_segments(output, array_use::output);
    } else {
      all.output(output, size, column::none);
    }
    segments.list(all);
    all.initial_value(initial, column::none);
    return all;
  }

  template <class Config, target Gpu>
  static consteval segment_plan plan() {
    using table = std::conditional_t<scans, tables::segment_scan, tables::segment_reduce>;
    return {
        fitted<walk_kernel, segments_job, Gpu, tuning_for<Config, table>(Gpu, item_bytes)>(),
        fitted<scan_chunks_kernel, segments_job, Gpu, tuning_for<Config, tables::segment_chunks>(Gpu, item_bytes)>()};
  }

  template <unsigned Wave, segment_plan Plan>
  hipError_t run(scratch_layout& scratch, const launcher& launch) const {
    if (size == 0) return hipSuccess;
    // A walk takes these too, so that the scratch of a larger call serves a smaller one.
    const chunk_list list(Plan.chunks.blocks, scratch);
    auto* const totals = scratch.take<Accumulator>(Plan.chunks.blocks);
    if (size > few_segments(Work, Plan.chunks.blocks)) return walk<Wave, Plan.walk>(scratch, launch);
    return scratch.only_measures() ? hipSuccess : take_chunks<Wave, Plan.chunks>(list, totals, scratch, launch);
  }

 private:
  /// How far the segments may reach. It has no value if one of the call's arrays begins inside another.
  std::optional<std::size_t> room_beside(const scratch_layout& scratch) const {
    call_arrays all = arrays();
    all.scratch(scratch.taken());
    const std::size_t room = all.room_for_segments();
    if (room == 0) return std::nullopt;
    return all.has_null_array_in_segments() ? 0 : room;  // Null is right if all the segments are empty.
  }

  template <unsigned Wave, tuning Tuning>
  hipError_t take_chunks(const chunk_list& list, Accumulator* totals, const scratch_layout& scratch,
                         const launcher& launch) const {
    const std::optional<std::size_t> room = room_beside(scratch);
    if (!room) return hipErrorInvalidValue;
    hipError_t error = launch(cut_segments_kernel<Wave, Tuning, Offsets>{{size}, segments, list, *room}, 1);
    const reduce_chunks_kernel<Wave, Tuning, segments_job> reduction{{{scans ? 0 : size}, *this, list, totals}};
    if (error == hipSuccess) error = launch.tiles(reduction, reduction.size + Tuning.blocks);
    if constexpr (scans) {
      const scan_chunks_kernel<Wave, Tuning, segments_job> scan{{{size}, *this, list, totals}};
      if (error == hipSuccess) error = launch.tiles(scan, size + Tuning.blocks);
    }
    return error;
  }

  template <unsigned Wave, tuning Tuning>
  hipError_t walk(scratch_layout& scratch, const launcher& launch) const {
    constexpr tuning offsets = for_offsets(Tuning);
    const std::size_t tiles = tile_count(size, offsets.tile_items());
    if (tiles > most_tiles) return hipErrorInvalidValue;
    auto* const scattered = tiles > 1 ? scratch.take_zeroed<std::uint32_t>(1) : scratch.take<std::uint32_t>(1);
    const length_scan<Wave, offsets> lengths(size, scratch);
    const walk_tables<Accumulator> tables{scattered, lengths.ends, scratch.take<std::size_t>(Tuning.blocks),
                                          scratch.take<Accumulator>(Tuning.blocks)};
    if (scratch.only_measures()) return hipSuccess;

    const std::optional<std::size_t> room = room_beside(scratch);
    if (!room) return hipErrorInvalidValue;
    hipError_t error = clear<Wave>(scratch.zeroed(), launch);
    if (error == hipSuccess)
      error = launch.tiles(survey_kernel<Wave, offsets, Offsets>{{size}, segments, scattered, *room}, tiles);
    if (error == hipSuccess) error = lengths.run(segments, scattered, launch);
    if (error == hipSuccess)
      error = launch.tiles(tails_kernel<Wave, Tuning, segments_job>{{size}, *this, tables}, Tuning.blocks);
    if (error == hipSuccess)
      error = launch.tiles(walk_kernel<Wave, Tuning, segments_job>{{size}, *this, tables}, Tuning.blocks);
    return error;
  }
};

/// The host does not know how many items a sum will have.
template <class Config, by_segment Work, class Accumulator, class In, class Out, class Offsets, class Initial, class Op>
hipError_t dispatch_by_segment(In input, Out output, const segment_list<Offsets>& segments, Initial initial, Op op,
                               const call_options& call) {
  if constexpr (item<value_t<In>> && item<Accumulator>) {
    return with_accumulator<Accumulator>(largest_size, op, [&]<class Chosen, class ChosenOp>(const ChosenOp& chosen) {
      using job = segments_job<Work, Chosen, In, Out, Offsets, Initial, ChosenOp>;
      return detail::dispatch<Config>(job{input, output, segments, initial, chosen}, call);
    });
  } else {
    return refuse_items<value_t<In>, Accumulator>();
  }
}

}  // namespace lanewise::detail
