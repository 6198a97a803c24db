#pragma once

#include <lanewise/device/detail/segmented_sort/config.hpp>
#include <lanewise/device/detail/segmented_sort/long.hpp>
#include <lanewise/device/detail/segmented_sort/short.hpp>
#include <lanewise/device/detail/segments/batch_copy.hpp>
#include <lanewise/device/detail/sort/order.hpp>
#include <lanewise/device/detail/sort/staging.hpp>

#include <algorithm>
#include <utility>

namespace lanewise::detail {

struct segmented_sort_plan {
  tuning by_block;
  tuning swept;

  constexpr unsigned tile_items() const { return std::min(by_block.tile_items(), swept.tile_items()); }
};

/// The items within segments, and no others.
template <class Offsets, class In, class Out>
struct segment_batch {
  using piece = value_t<In>;

  segment_list<Offsets> segments;
  In input;
  Out output;

  LANEWISE_DEVICE piece read(std::size_t copy, std::size_t rank) const {
    return detail::read(detail::advanced(input, segments.begin(copy) + rank), 0);
  }
  LANEWISE_DEVICE void write(std::size_t copy, std::size_t rank, const piece& value) const {
    detail::write(detail::advanced(output, segments.begin(copy) + rank), 0, value);
  }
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
  // NOLINTNEXTLINE(readability-function-cognitive-complexity): most of it passes errors on.
  hipError_t run(scratch_layout& scratch, const launcher& launch) const {
    if (segments.count > most_tiles) return hipErrorInvalidValue;
    if (size == 0 || segments.count == 0) return hipSuccess;
    using short_kernel = short_segments_kernel<Wave, Plan.by_block, passes_type>;
    constexpr std::size_t block_tile = Plan.by_block.tile_items();
    const unsigned passes = pass_count(order, Plan.by_block.radix_bits);

    const long_segments longer(size, segments.count, most_tiles_for_a_block * block_tile, Plan.swept.tile_items(),
                               scratch);
    const long_segment_sort<Wave, Plan.swept> long_sort(longer, passes, scratch);
    // While a block for each segment costs little, a launch for the short ones would cost more.
    const bool has_queues = segments.count > std::min<std::size_t>(block_tile, 1024) / 2 &&
                            size / segments.count <= 4 * short_kernel::longest;
    auto* const queued = scratch.take_zeroed<std::uint32_t>(has_queues ? 2 : 0);
    const std::span<std::byte> zeroed = scratch.zeroed();
    const auto queue_for = [&](std::size_t shortest, unsigned number) {
      const std::size_t room = has_queues ? std::min(segments.count, size / shortest) : 0;
      return segment_queue{room, queued != nullptr ? queued + number : nullptr, scratch.take<std::uint32_t>(room)};
    };
    const segment_queue in_one_tile = queue_for(short_kernel::longest + 1, 0);
    const segment_queue in_more_tiles = queue_for(block_tile + 1, 1);

    const length_scan<Wave, copy_tuning> lengths(segments.count, scratch.next_step());
    bool has_lengths = false;
    const auto copy = [&, chain = scratch.zeroed()]<class From, class To>(From from, To to) {
      hipError_t error = hipSuccess;
      if (!std::exchange(has_lengths, true)) {
        error = clear<Wave>(chain, launch);
        if (error == hipSuccess) error = lengths.run(segments, nullptr, launch);
      }
      const batch_copy_kernel<Wave, copy_tuning, segment_batch<Offsets, From, To>> kernel{
          {segments.count}, {segments, from, to}, lengths.ends};
      return error != hipSuccess ? error
                                 : launch.tiles(kernel, at_most(tile_count(size + segments.count, kernel.tile_items),
                                                                copy_tuning.blocks));
    };
    if (passes == 0) return scratch.only_measures() ? hipSuccess : given.keep_order(size, copy);

    return given.through_passes(
        size, passes, moved_items::those_in_segments, scratch, copy, [&](const sort_buffers<key, value>& buffers) {
          const passes_type job{buffers, segments, order, longer};
          hipError_t error = clear<Wave>(zeroed, launch);
          const auto start = [&](const auto& kernel, std::size_t blocks) {
            if (error == hipSuccess) error = launch.tiles(kernel, blocks, Plan.by_block.tiles_per_launch());
          };
          const std::size_t looping =
              at_most(std::min(in_one_tile.room, Plan.by_block.tiles_per_launch()), Plan.by_block.blocks);
          start(short_kernel{{segments.count}, job, block_tile, in_one_tile, in_more_tiles},
                has_queues ? tile_count(segments.count, short_kernel::threads) : 0);
          start(queued_tiles_kernel<Wave, Plan.by_block, passes_type>{{looping}, job, in_one_tile}, looping);
          start(segment_sort_kernel<Wave, Plan.by_block, passes_type>{{0}, job, in_more_tiles},
                has_queues ? in_more_tiles.room : segments.count);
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
