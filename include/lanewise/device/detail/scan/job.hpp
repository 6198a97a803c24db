#pragma once

#include <lanewise/device/detail/clear.hpp>
#include <lanewise/device/detail/dispatch.hpp>
#include <lanewise/device/detail/look_back_scratch.hpp>
#include <lanewise/device/detail/scan/config.hpp>
#include <lanewise/device/detail/scan/kernel.hpp>

namespace lanewise::detail {

/// An inclusive scan may have no_prefix for its initial value.
template <bool Deterministic, item Accumulator, class In, class Out, class Initial, class Op, scan_kind Kind>
struct scan_job {
  static constexpr bool deterministic = Deterministic;
  static constexpr scan_kind kind = Kind;
  static constexpr std::size_t item_bytes = std::max(sizeof(Accumulator), sizeof(value_t<In>));
  using accumulator = Accumulator;
  using table =
      std::conditional_t<Deterministic, tables::deterministic_scan,
                         std::conditional_t<kind == scan_kind::exclusive, tables::exclusive_scan, tables::scan>>;

  In input;
  Out output;
  Initial initial;
  Op op;
  std::size_t size;

  call_arrays arrays() const {
    call_arrays all;
    all.input(input, size);
    all.output(output, size);
    all.initial_value(initial, column::none);
    return all;
  }

  template <class Config, target Gpu>
  static consteval tuning plan() {
    return fitted<scan_kernel, scan_job, Gpu, tuning_for<Config, table>(Gpu, item_bytes)>();
  }

  template <unsigned Wave, tuning Tuning>
  hipError_t run(scratch_layout& scratch, const launcher& launch) const {
    const std::size_t tiles = tile_count(size, Tuning.tile_items());
    const look_back_scratch<Accumulator, Tuning.ordering> chain(scratch, tiles);
    if (scratch.only_measures()) return hipSuccess;
    if (const hipError_t error = clear<Wave>(scratch.zeroed(), launch); error != hipSuccess) return error;
    const scan_kernel<Wave, Tuning, scan_job> kernel{{size}, *this, chain.tickets, chain.states};
    return launch.tiles(kernel, tiles, Tuning.tiles_per_launch());
  }
};

template <scan_kind Kind, bool Fixed, class Accumulator, class In, class Out, class Initial, class Op>
using scan_job_for = scan_job<Fixed || !never_rounds<Accumulator>, Accumulator, In, Out, Initial, Op, Kind>;

template <class Config, scan_kind Kind, class Accumulator, tile_order Order = tile_order::fixed_if_it_may_round,
          class In, class Out, class Initial, class Op>
hipError_t dispatch_scan(In input, Out output, Initial initial, std::size_t size, Op op, const call_options& call) {
  if constexpr (item<value_t<In>> && item<Accumulator>) {
    return with_accumulator<Accumulator>(size, op, [&]<class Chosen, class ChosenOp>(const ChosenOp& chosen) {
      using job = scan_job_for<Kind, Order == tile_order::fixed, Chosen, In, Out, Initial, ChosenOp>;
      return detail::dispatch<Config>(job{input, output, initial, chosen, size}, call);
    });
  } else {
    return refuse_items<value_t<In>, Accumulator>();
  }
}

}  // namespace lanewise::detail
