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

}  // namespace lanewise::detail
