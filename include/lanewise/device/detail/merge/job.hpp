#pragma once

#include <lanewise/device/detail/dispatch.hpp>
#include <lanewise/device/detail/merge/config.hpp>
#include <lanewise/device/detail/merge/kernel.hpp>
#include <lanewise/device/detail/merge/total_order.hpp>

namespace lanewise::detail {

/// A, B and Out are `columns`.
template <class A, class B, class Out, class Compare>
struct merge_job {
  using pass_type = merge_pass<two_inputs<A, B, Out>, Compare>;

  pass_type pass;
  std::size_t size = pass.runs.a_size + pass.runs.b_size;

  call_arrays arrays() const {
    call_arrays all;
    all.input(pass.runs.a.keys, pass.runs.a_size);
    all.input(pass.runs.b.keys, pass.runs.b_size);
    all.output(pass.runs.output.keys, size, column::none);
    if constexpr (has_values<typename A::value_type>) {
      all.input(pass.runs.a.values, pass.runs.a_size);
      all.input(pass.runs.b.values, pass.runs.b_size);
      all.output(pass.runs.output.values, size, column::none);
    }
    return all;
  }

  template <class Config, target Gpu>
  static consteval tuning plan() {
    constexpr std::size_t item_bytes = std::max(sizeof(typename A::key_type), sizeof(typename A::value_type));
    return fitted<merge_tiles_kernel, pass_type, Gpu, tuning_for<Config, tables::merge>(Gpu, item_bytes)>();
  }

  template <unsigned Wave, tuning Tuning>
  hipError_t run(scratch_layout& scratch, const launcher& launch) const {
    const merger<Wave, Tuning> tiles(size, scratch);
    return scratch.only_measures() ? hipSuccess : tiles.run(pass, launch);
  }
};

template <class Config, class A, class B, class Out, class Compare>
hipError_t dispatch_merge(const A& a, const B& b, const Out& output, std::size_t a_size, std::size_t b_size,
                          Compare compare, const call_options& call) {
  if constexpr (item<typename A::key_type> && item<typename A::value_type>) {
    auto order = total_order<typename A::key_type>(compare);
    return detail::dispatch<Config>(merge_job<A, B, Out, decltype(order)>{{{a, b, output, a_size, b_size}, order}},
                                    call);
  } else {
    return refuse_items<typename A::key_type, typename A::value_type>();
  }
}

}  // namespace lanewise::detail
