#pragma once

#include <lanewise/device/detail/segmented_sort/config.hpp>
#include <lanewise/device/detail/segmented_sort/copier.hpp>
#include <lanewise/device/detail/segmented_sort/long.hpp>
#include <lanewise/device/detail/segmented_sort/short.hpp>
#include <lanewise/device/detail/sort/order.hpp>
#include <lanewise/device/detail/sort/staging.hpp>

#include <algorithm>
#include <functional>

namespace lanewise::detail {

struct segmented_sort_plan {
  tuning by_block;
  tuning swept;

  constexpr unsigned tile_items() const { return std::min(by_block.tile_items(), swept.tile_items()); }
};

/// The queues and the launches for all segments but the long ones, which these kernels only list.
template <unsigned Wave, tuning Tuning, class Job>
class shorter_segment_sort {
  using short_kernel = short_segments_kernel<Wave, Tuning, Job>;

 public:
  shorter_segment_sort(std::size_t size, std::size_t segments, scratch_layout& scratch)
      : has_queues_(has_many_short_segments(segments, size, Tuning.tile_items(), short_kernel::longest)) {
    const auto longer_than = [&](std::size_t items) { return std::min(segments, size / (items + 1)); };
    const auto queues = take_queues<std::uint32_t>(
        scratch, {longer_than(short_kernel::longest), longer_than(Tuning.tile_items())}, has_queues_);
    in_one_tile_ = queues[0];
    in_more_tiles_ = queues[1];
  }

  hipError_t run(const Job& job, const launcher& launch) const {
    hipError_t error = hipSuccess;
    const auto start = [&](const auto& kernel, std::size_t blocks) {
      if (error == hipSuccess) error = launch.tiles(kernel, blocks, Tuning.tiles_per_launch());
    };
    const std::size_t segments = job.segments.count;
    const std::size_t looping = at_most(std::min(in_one_tile_.room, Tuning.tiles_per_launch()), Tuning.blocks);
    start(short_kernel{{segments}, job, Tuning.tile_items(), in_one_tile_, in_more_tiles_},
          has_queues_ ? tile_count(segments, short_kernel::threads) : 0);
    start(queued_tiles_kernel<Wave, Tuning, Job>{{looping}, job, in_one_tile_}, looping);
    start(segment_sort_kernel<Wave, Tuning, Job>{{0}, job, in_more_tiles_},
          has_queues_ ? in_more_tiles_.room : segments);
    return error;
  }

 private:
  bool has_queues_;
  segment_queue in_one_tile_{};
  segment_queue in_more_tiles_{};
};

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
    segments.list(all);
    return all;
  }

  template <class Config, target Gpu>
  static consteval segmented_sort_plan plan() {
    using swept_table = std::conditional_t<has_values<value>, tables::onesweep_pairs, tables::onesweep>;
    constexpr tuning by_block = tuning_for<Config, tables::segment_sort>(Gpu, Columns::item_bytes);
    constexpr tuning swept = tuning_for<Config, swept_table>(Gpu, Columns::item_bytes);
    static_assert(by_block.radix_bits == swept.radix_bits, "segments of every length must take the same passes");
    return {fitted<segment_sort_kernel, passes_type, Gpu, by_block>(),
            fitted<long_sweep_kernel, passes_type, Gpu, swept>()};
  }

  template <unsigned Wave, segmented_sort_plan Plan>
  hipError_t run(scratch_layout& scratch, const launcher& launch) const {
    if (segments.count > most_tiles) return hipErrorInvalidValue;
    if (size == 0 || segments.count == 0) return hipSuccess;
    const unsigned passes = pass_count(order, Plan.by_block.radix_bits);
    const long_segments longer(size, segments.count, most_tiles_for_a_block * Plan.by_block.tile_items(),
                               Plan.swept.tile_items(), scratch);
    const long_segment_sort<Wave, Plan.swept> long_sort(longer, passes, scratch);
    const shorter_segment_sort<Wave, Plan.by_block, passes_type> shorter_sort(size, segments.count, scratch);
    const std::span<std::byte> zeroed = scratch.zeroed();
    segment_copier<Wave, copy_tuning, Offsets> copier(segments, size, scratch.next_step(), launch);
    if (passes == 0) return scratch.only_measures() ? hipSuccess : given.keep_order(size, std::ref(copier));

    return given.through_passes(size, passes, moved_items::those_in_segments, scratch, std::ref(copier),
                                [&](const sort_buffers<key, value>& buffers) {
                                  const passes_type job{buffers, segments, order, longer};
                                  hipError_t error = clear<Wave>(zeroed, launch);
                                  if (error == hipSuccess) error = shorter_sort.run(job, launch);
                                  return error != hipSuccess ? error : long_sort.run(job, launch);
                                });
  }

 private:
  static constexpr std::size_t most_tiles_for_a_block = 4;
  static constexpr tuning copy_tuning{.threads = 256, .items = Columns::item_bytes <= widest_access ? 4U : 1U};
};

template <class Config, class Keys, class Values, class Offsets>
hipError_t dispatch_segmented_sort(const Keys& keys, const Values& values, std::size_t size,
                                   const segment_list<Offsets>& segments, const requested_order& wanted,
                                   const call_options& call) {
  if constexpr (sortable<Keys, Values>) {
    using job = segmented_sort_job<sort_columns<Keys, Values>, Offsets>;
    const auto order = checked_order<typename job::key>(wanted);
    return order ? detail::dispatch<Config>(
                       job{{keys, values}, {segments.count, segments.begins, segments.ends, size}, *order, size}, call)
                 : hipErrorInvalidValue;
  } else {
    return refuse_sort<Keys, Values>();
  }
}

}  // namespace lanewise::detail
