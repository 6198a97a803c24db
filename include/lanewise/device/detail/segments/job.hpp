#pragma once

#include <lanewise/device/detail/segments/config.hpp>
#include <lanewise/device/detail/segments/kernels.hpp>

namespace lanewise::detail {

enum class by_segment : bool { reduce, scan };

/// A scan is exclusive if it has an initial value. `size` counts the segments.
template <by_segment Work, item Accumulator, class In, class Out, class Offsets, class Initial, class Op>
struct segment_walk_job {
  static constexpr bool scans = Work == by_segment::scan;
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
  static consteval tuning plan() {
    using table = std::conditional_t<scans, tables::segment_scan, tables::segment_reduce>;
    constexpr tuning row = tuning_for<Config, table>(Gpu, std::max(sizeof(Accumulator), sizeof(value_t<In>)));
    return fitted<walk_kernel, segment_walk_job, Gpu, row>();
  }

  template <unsigned Wave, tuning Tuning>
  hipError_t run(scratch_layout& scratch, const launcher& launch) const {
    if (size == 0) return hipSuccess;
    constexpr tuning offsets = for_offsets(Tuning);
    const std::size_t tiles = tile_count(size, offsets.tile_items());
    if (tiles > most_tiles) return hipErrorInvalidValue;
    auto* const scattered = tiles > 1 ? scratch.take_zeroed<std::uint32_t>(1) : scratch.take<std::uint32_t>(1);
    const length_scan<Wave, offsets> lengths(size, scratch);
    const walk_tables<Accumulator> tables{scattered, lengths.ends, scratch.take<std::size_t>(Tuning.blocks),
                                          scratch.take<Accumulator>(Tuning.blocks)};
    if (scratch.only_measures()) return hipSuccess;

    call_arrays all = arrays();
    all.scratch(scratch.taken());
    std::size_t room = all.room_for_segments();
    if (room == 0) return hipErrorInvalidValue;
    if (all.has_null_array_in_segments()) room = 0;  // That is right if all the segments are empty.
    hipError_t error = clear<Wave>(scratch.zeroed(), launch);
    if (error == hipSuccess)
      error = launch.tiles(survey_kernel<Wave, offsets, Offsets>{{size}, segments, scattered, room}, tiles);
    if (error == hipSuccess) error = lengths.run(segments, scattered, launch);
    if (error == hipSuccess)
      error = launch.tiles(tails_kernel<Wave, Tuning, segment_walk_job>{{size}, *this, tables}, Tuning.blocks);
    if (error == hipSuccess)
      error = launch.tiles(walk_kernel<Wave, Tuning, segment_walk_job>{{size}, *this, tables}, Tuning.blocks);
    return error;
  }
};

/// The host does not know how many items a sum will have.
template <class Config, by_segment Work, class Accumulator, class In, class Out, class Offsets, class Initial, class Op>
hipError_t dispatch_segment_walk(In input, Out output, const segment_list<Offsets>& segments, Initial initial, Op op,
                                 const call_options& call) {
  if constexpr (item<value_t<In>> && item<Accumulator>) {
    return with_accumulator<Accumulator>(largest_size, op, [&]<class Chosen, class ChosenOp>(const ChosenOp& chosen) {
      using job = segment_walk_job<Work, Chosen, In, Out, Offsets, Initial, ChosenOp>;
      return detail::dispatch<Config>(job{input, output, segments, initial, chosen}, call);
    });
  } else {
    return refuse_items<value_t<In>, Accumulator>();
  }
}

}  // namespace lanewise::detail
