#pragma once

#include <lanewise/device/detail/dispatch.hpp>
#include <lanewise/device/detail/reduce/config.hpp>
#include <lanewise/device/detail/reduce/kernel.hpp>

namespace lanewise::detail {

template <item Accumulator, class In, class Out, class Initial, class Op>
struct reduce_job {
  using reduction_type = reduction<Accumulator, Out, Initial, Op>;

  In input;
  reduction_type result;
  std::size_t size;

  call_arrays arrays() const {
    call_arrays all;
    all.input(input, size);
    all.final_output(result.output, size > 0 || !std::same_as<Initial, no_prefix> ? 1 : 0);
    all.initial_value(result.initial, column::keys);
    return all;
  }

  template <class Config, target Gpu>
  static consteval tuning plan() {
    constexpr std::size_t item_bytes = std::max(sizeof(Accumulator), sizeof(value_t<In>));
    // Such a thread holds no index for each item.
    constexpr std::size_t without_index = std::max(sizeof(std::uint64_t), item_bytes / 2);
    return tuning_for<Config, tables::reduce>(Gpu, finds_index<Op, In, Accumulator> ? without_index : item_bytes);
  }

  template <unsigned Wave, tuning Tuning>
  hipError_t run(scratch_layout& scratch, const launcher& launch) const {
    return reduce_from<Wave, Tuning>(input, size, scratch, launch);
  }

 private:
  /// One pass over `left` items, and then the passes over its tiles' totals.
  template <unsigned Wave, tuning Tuning, class Source>
  hipError_t reduce_from(Source source, std::size_t left, scratch_layout& scratch, const launcher& launch) const {
    // With no items, one empty tile writes the initial value.
    const std::size_t tiles = std::max<std::size_t>(1, tile_count(left, Tuning.tile_items()));
    auto* const totals = scratch.take<Accumulator>(tiles > 1 ? tiles : 0);
    if (!scratch.only_measures()) {
      const reduce_kernel<Wave, Tuning, Source, reduction_type> kernel{{left}, source, totals, result};
      if (const hipError_t error = launch.tiles(kernel, tiles, Tuning.tiles_per_launch()); error != hipSuccess) {
        return error;
      }
    }
    return tiles > 1 ? reduce_from<Wave, Tuning, const Accumulator*>(totals, tiles, scratch, launch) : hipSuccess;
  }
};

/// A pointer to const shares its kernel with the later passes.
template <class In>
using read_only_t = std::conditional_t<std::is_pointer_v<In>, const std::remove_pointer_t<In>*, In>;

template <class Config, class Accumulator, class In, class Out, class Initial, class Op>
hipError_t dispatch_reduce(In input, Out output, Initial initial, std::size_t size, Op op, const call_options& call) {
  if constexpr (item<value_t<In>> && item<Accumulator>) {
    return with_accumulator<Accumulator>(size, op, [&]<class Chosen, class ChosenOp>(const ChosenOp& chosen) {
      using job = reduce_job<Chosen, read_only_t<In>, Out, Initial, ChosenOp>;
      return detail::dispatch<Config>(job{input, {output, initial, chosen}, size}, call);
    });
  } else {
    return refuse_items<value_t<In>, Accumulator>();
  }
}

}  // namespace lanewise::detail
