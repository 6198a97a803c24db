#pragma once

#include <lanewise/device/detail/tile_access.hpp>
#include <lanewise/device/detail/tile_kernel.hpp>

namespace lanewise::detail {

template <unsigned Wave, tuning Tuning, class Job>
struct transform_kernel : tile_kernel<Wave, Tuning> {
  static constexpr const char* name = "transform";
  using vectors = warp_vectors<Tuning.items, Job::item_bytes>;

  Job job;

  LANEWISE_DEVICE void operator()() const {
    const block<Wave, Tuning.threads> block;
    this->with_tile(this->first_tile + backend::block_x(), [&](std::size_t offset, auto extent) {
      const auto items =
          lanewise::load_vectorized<Tuning.items, vectors>(block, detail::advanced(job.input, offset), extent);
      lanewise::store_vectorized(block, detail::advanced(job.output, offset),
                                 lanewise::transform(block, items, job.function, extent), extent);
    });
  }
};

template <unsigned Wave, tuning Tuning, class Job>
struct for_each_kernel : tile_kernel<Wave, Tuning> {
  static constexpr const char* name = "for each";

  Job job;

  LANEWISE_DEVICE void operator()() const {
    auto function = job.function;
    const std::size_t first = ((this->first_tile + backend::block_x()) * this->tile_items) + backend::thread_x();
    LANEWISE_UNROLL
    for (unsigned i = 0; i < this->tile_items; i += Tuning.threads) {
      if (first + i < this->size) function(detail::advanced(job.input, first + i)[0]);
    }
  }
};

}  // namespace lanewise::detail
