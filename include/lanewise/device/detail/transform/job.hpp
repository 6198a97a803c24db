#pragma once

#include <lanewise/device/detail/accumulator.hpp>
#include <lanewise/device/detail/dispatch.hpp>
#include <lanewise/device/detail/transform/config.hpp>
#include <lanewise/device/detail/transform/kernel.hpp>

namespace lanewise::detail {

template <class In, class Out, class Function>
struct transform_job {
  /// Sized by the iterators, since the host may not know the function's result type.
  static constexpr std::size_t item_bytes = std::max(sizeof(value_t<In>), sizeof(output_or_t<Out, value_t<In>>));

  In input;
  Out output;
  Function function;
  std::size_t size;

  call_arrays arrays() const {
    call_arrays all;
    all.input(input, size);
    all.output(output, size);
    return all;
  }

  template <class Config, target Gpu>
  static consteval tuning plan() {
    return tuning_for<Config, tables::transform>(Gpu, item_bytes);
  }

  template <unsigned Wave, tuning Tuning>
  hipError_t run(scratch_layout& scratch, const launcher& launch) const {
    if (scratch.only_measures()) return hipSuccess;
    const transform_kernel<Wave, Tuning, transform_job> kernel{{size}, *this};
    return launch.tiles(kernel, tile_count(size, Tuning.tile_items()), Tuning.tiles_per_launch());
  }
};

template <class Function, class Out, class... Ins>
concept transforms =
    !backend::host_knows_result<Function> || requires(Function& function, Out output, const value_t<Ins>&... values) {
      output[0] = detail::call_on_either_side(function, values...);
    };

template <class Function>
struct apply_to_fields {
  Function function;

  template <std::size_t... Index, class... Fields>
  LANEWISE_DEVICE auto operator()(const tuple_fields<std::index_sequence<Index...>, Fields...>& fields) {
    return function(get<Index>(fields)...);
  }
};

/// `function` may write through what it is given, so the items are not copied.
template <class In, class Function>
struct for_each_job {
  In input;
  Function function;
  std::size_t size;

  call_arrays arrays() const {
    call_arrays all;
    all.input(input, size);
    return all;
  }

  template <class Config, target Gpu>
  static consteval tuning plan() {
    return tuning_for<Config, tables::for_each>(Gpu, sizeof(value_t<In>));
  }

  template <unsigned Wave, tuning Tuning>
  hipError_t run(scratch_layout& scratch, const launcher& launch) const {
    if (scratch.only_measures()) return hipSuccess;
    const for_each_kernel<Wave, Tuning, for_each_job> kernel{{size}, *this};
    return launch.tiles(kernel, tile_count(size, Tuning.tile_items()), Tuning.tiles_per_launch());
  }
};

template <class Config, class In, class Out, class Function>
hipError_t dispatch_transform(In input, Out output, std::size_t size, Function function, const call_options& call) {
  if constexpr (item<value_t<In>>) {
    return detail::dispatch<Config>(transform_job<In, Out, Function>{input, output, function, size}, call);
  } else {
    return refuse_items<value_t<In>>();
  }
}

}  // namespace lanewise::detail
