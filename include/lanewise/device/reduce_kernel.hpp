#pragma once

// Each pass reduces every tile to one item, until a single tile is left. Tiles depend only on the tuning, so the
// order of operations is the same on every run.

#include <lanewise/block/reduce.hpp>
#include <lanewise/device/accumulator.hpp>
#include <lanewise/device/launch.hpp>
#include <lanewise/device/scratch.hpp>
#include <lanewise/device/tile.hpp>
#include <lanewise/device/tuning_tables.hpp>

namespace lanewise::detail {

/// All of a reduction's arguments but its input, which changes from pass to pass.
template <item Accumulator, class Out, class Start, class Op>
struct reduce_job {
  using accumulator = Accumulator;

  Out output;
  Start start;
  Op op;
};

template <unsigned Wave, tuning Tuning, class In, class Job>
struct reduce_kernel : tile_kernel<Wave, Tuning> {
  static constexpr const char* name = "reduce";
  using T = typename Job::accumulator;
  using block_type = block<Wave, Tuning.threads>;
  using vectors = warp_vectors<Tuning.items, sizeof(value_t<In>)>;

  In input;
  T* totals;  ///< One for each tile, unless this is the last pass.
  Job job;

  LANEWISE_DEVICE void operator()() const {
    __shared__ reduce_scratch<block_type, T> scratch;
    const block_type block;
    const std::size_t tile = this->first_tile + backend::block_x();
    this->with_tile(tile, [&](std::size_t offset, auto extent) {
      auto op = job.op;
      const auto loaded =
          lanewise::load_vectorized<Tuning.items, vectors>(block, detail::advanced(input, offset), extent);
      const T total =
          lanewise::reduce(block, lanewise::transform(block, loaded, convert<T>{}, extent), op, scratch, extent);
      if (block.rank() != 0) return;
      if (this->size > this->tile_items) {
        totals[tile] = total;
      } else {
        const optional_item<T> result =
            detail::combine(op, as_prefix<T>(job.start), optional_item<T>{total, holds(extent, 0)});
        if (result.present) detail::write(job.output, 0, result.value);
      }
    });
  }
};

template <class Config>
constexpr tuning reduce_tuning(target gpu, std::size_t item_bytes) {
  if constexpr (std::same_as<Config, default_config>) {
    return look_up(reduce_table, gpu, item_bytes);
  } else {
    return Config::detail_reduce;
  }
}

template <unsigned Wave, tuning Tuning, class In, class Job>
hipError_t run_tuned_reduce(void* scratch, std::size_t& scratch_bytes, In input, std::size_t size, const Job& job,
                            const launch_options& options) {
  using T = typename Job::accumulator;
  constexpr std::size_t tile_items = Tuning.tile_items();
  // Each pass's totals start on a wide access.
  const auto room_for = [](std::size_t count) { return tile_count(count, widest_access) * widest_access; };
  std::size_t all_totals = 0;
  for (std::size_t left = size; left > tile_items; all_totals += room_for(left)) left = tile_count(left, tile_items);

  return with_scratch(scratch, scratch_bytes, all_totals * sizeof(T), std::max(widest_access, alignof(T)),
                      [&](std::byte* memory) {
                        T* totals = reinterpret_cast<T*>(memory);
                        std::size_t left = size;
                        const auto pass = [&]<class Source>(Source source) {
                          const reduce_kernel<Wave, Tuning, Source, Job> kernel{{left}, source, totals, job};
                          left = std::max<std::size_t>(1, tile_count(left, tile_items));
                          return launch_tiles(kernel, left, Tuning.size_limit / tile_items, options);
                        };
                        hipError_t error = pass(input);
                        while (error == hipSuccess && left > 1) {
                          const T* const source = totals;
                          totals += room_for(left);
                          error = pass(source);
                        }
                        return error;
                      });
}

/// A pointer to const shares its kernel with the later passes.
template <class In>
using read_only_t = std::conditional_t<std::is_pointer_v<In>, const std::remove_pointer_t<In>*, In>;

template <class Config, class Accumulator, class In, class Out, class Start, class Op>
hipError_t run_reduce(void* scratch, std::size_t& scratch_bytes, In input, Out output, Start start, std::size_t size,
                      Op op, const launch_options& options) {
  return on_target_of(options.stream, [&]<target Gpu>() {
    constexpr tuning tuned = reduce_tuning<Config>(Gpu, std::max(sizeof(Accumulator), sizeof(value_t<In>)));
    return run_tuned_reduce<describe(Gpu).wave_size, tuned, read_only_t<In>>(
        scratch, scratch_bytes, input, size, reduce_job<Accumulator, Out, Start, Op>{output, start, op}, options);
  });
}

}  // namespace lanewise::detail
