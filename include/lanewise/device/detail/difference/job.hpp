#pragma once

#include <lanewise/device/detail/accumulator.hpp>
#include <lanewise/device/detail/difference/config.hpp>
#include <lanewise/device/detail/dispatch.hpp>
#include <lanewise/device/detail/neighbours.hpp>
#include <lanewise/device/detail/tile_access.hpp>

namespace lanewise::detail {

template <unsigned Wave, tuning Tuning, class Job>
struct difference_kernel : tile_kernel<Wave, Tuning> {
  static constexpr const char* name = "adjacent difference";

  using T = value_t<decltype(Job::input)>;
  using vectors = warp_vectors<Tuning.items, sizeof(T)>;

  Job job;
  neighbours<decltype(Job::input)> beside;
  bool may_overwrite_input;

  LANEWISE_DEVICE void operator()() const {
    const block<Wave, Tuning.threads> block;
    const std::size_t tile = this->first_tile + backend::block_x();
    this->with_tile(tile, [&](std::size_t offset, auto extent) {
      auto op = job.op;
      const optional_item<T> of_wave = beside.template of_wave<Job::neighbour, Tuning.items>(block, tile);
      const auto items =
          lanewise::load_vectorized<Tuning.items, vectors>(block, detail::advanced(job.input, offset), extent);
      // The item with no neighbour is copied, so the results are of the output's type if there is one.
      using result = output_or_t<decltype(Job::output), std::remove_cvref_t<decltype(op(items[0], items[0]))>>;
      item_array<result, Tuning.items, vectors> results;
      with_neighbours<Job::neighbour>(block, items, of_wave, extent, [&](unsigned i, const optional_item<T>& other) {
        results[i] = other.present ? static_cast<result>(op(items[i], other.value)) : static_cast<result>(items[i]);
      });
      if (may_overwrite_input) block.sync();  // Each wave has read its neighbour before that is overwritten.
      lanewise::store_vectorized(block, detail::advanced(job.output, offset), results, extent);
    });
  }
};

template <side Neighbour, class In, class Out, class Op>
struct difference_job {
  static constexpr side neighbour = Neighbour;

  In input;
  Out output;
  Op op;
  std::size_t size;

  call_arrays arrays() const {
    call_arrays all;
    all.input(input, size);
    all.output(output, size);
    return all;
  }

  template <class Config, target Gpu>
  static consteval tuning plan() {
    return tuning_for<Config, tables::adjacent_difference>(Gpu, sizeof(value_t<In>));
  }

  template <unsigned Wave, tuning Tuning>
  hipError_t run(scratch_layout& scratch, const launcher& launch) const {
    neighbours<In> beside(input, size, Tuning.tile_items(), scratch);
    if (scratch.only_measures()) return hipSuccess;
    const bool in_place = arrays().may_overwrite_input();
    if (const hipError_t error = beside.template prepare<Wave>(in_place, launch); error != hipSuccess) return error;
    const difference_kernel<Wave, Tuning, difference_job> kernel{{size}, *this, beside, in_place};
    return launch.tiles(kernel, tile_count(size, Tuning.tile_items()), Tuning.tiles_per_launch());
  }
};

template <class Config, side Neighbour, class In, class Out, class Op>
hipError_t dispatch_difference(In input, Out output, std::size_t size, Op op, const call_options& call) {
  if constexpr (item<value_t<In>>) {
    return detail::dispatch<Config>(difference_job<Neighbour, In, Out, Op>{input, output, op, size}, call);
  } else {
    return refuse_items<value_t<In>>();
  }
}

}  // namespace lanewise::detail
