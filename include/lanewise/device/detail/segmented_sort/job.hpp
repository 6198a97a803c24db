#pragma once

#include <lanewise/device/detail/segmented_sort/config.hpp>
#include <lanewise/device/detail/segmented_sort/kernel.hpp>
#include <lanewise/device/detail/sort/order.hpp>
#include <lanewise/device/detail/sort/staging.hpp>

namespace lanewise::detail {

template <class Offsets>
concept offset_input = item_input<Offsets> && std::is_integral_v<value_t<Offsets>>;

/// Columns is a sort_columns.
template <class Columns, class Offsets>
struct segmented_sort_job {
  using key = typename Columns::key_type;
  using value = typename Columns::value_type;
  using passes_type = segment_passes<key, value, Offsets>;

  Columns given;
  segment_list<Offsets> segments;
  radix_order<key> order;
  std::size_t size;

  call_arrays arrays() const {
    call_arrays all = given.arrays(size);
    all.input(segments.begins, segments.count, column::none);
    all.input(segments.ends, segments.count, column::none);
    return all;
  }

  template <class Config, target Gpu>
  static constexpr tuning plan() {
    constexpr tuning row = tuning_for<Config, tables::segment_sort>(Gpu, Columns::item_bytes);
    return fitted<segment_sort_kernel, passes_type, Gpu, row>();
  }

  template <unsigned Wave, tuning Tuning>
  hipError_t run(scratch_layout& scratch, const launcher& launch) const {
    if (segments.count > most_tiles) return hipErrorInvalidValue;
    if (size == 0 || segments.count == 0) return hipSuccess;
    const auto copy = [&]<class From, class To>(From from, To to) {
      const segment_copy_kernel<Wave, Offsets, From, To> kernel{{0}, segments, from, to};
      return launch.tiles(kernel, segments.count, Tuning.tiles_per_launch());
    };
    if (order.begin_bit == order.end_bit) return scratch.only_measures() ? hipSuccess : given.keep_order(size, copy);
    return given.through_passes(size, pass_count(order, Tuning.radix_bits), moved_items::those_in_segments, scratch,
                                copy, [&](const sort_buffers<key, value>& buffers) {
                                  const segment_sort_kernel<Wave, Tuning, passes_type> kernel{
                                      {0}, {buffers, segments, order}};
                                  return launch.tiles(kernel, segments.count, Tuning.tiles_per_launch());
                                });
  }
};

template <class Config, class Keys, class Values, class Offsets>
hipError_t dispatch_segmented_sort(const Keys& keys, const Values& values, std::size_t size,
                                   const segment_list<Offsets>& segments, const requested_order& wanted,
                                   const call_options& call) {
  if constexpr (sortable<Keys, Values>) {
    using job = segmented_sort_job<sort_columns<Keys, Values>, Offsets>;
    const auto order = checked_order<typename job::key>(wanted);
    return order ? detail::dispatch<Config>(job{{keys, values}, segments, *order, size}, call) : hipErrorInvalidValue;
  } else {
    return refuse_sort<Keys, Values>();
  }
}

}  // namespace lanewise::detail
