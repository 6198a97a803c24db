#pragma once

// Segments of middling length: a block takes one through all its passes, in the way that suits its length.

#include <lanewise/device/detail/segments/long_segments.hpp>
#include <lanewise/device/detail/sort/distribute.hpp>
#include <lanewise/device/detail/sort/histogram.hpp>
#include <lanewise/grid/digit_look_back.hpp>

namespace lanewise::detail {

/// Segments that a wave has found too long for it, in no fixed order.
struct segment_queue {
  std::size_t room;
  std::uint32_t* count;  ///< Zero at first.
  std::uint32_t* indices;

  LANEWISE_DEVICE void add(std::size_t index) const {
    const std::uint32_t place = atomic_add<memory_order::relaxed, memory_scope::device>(count, 1);
    if (place >= room) {
      backend::trap("the segments hold more items than the array");
    } else {
      indices[place] = static_cast<std::uint32_t>(index);
    }
  }
};

template <radix_key Key, item Value, class Offsets>
struct segment_passes {
  using key_type = Key;
  using value_type = Value;

  sort_buffers<Key, Value> buffers;
  segment_list<Offsets> segments;
  radix_order<Key> order;
  long_segments longer;

  LANEWISE_DEVICE target_columns<Key, Value> result(unsigned radix_bits) const {
    return buffers.target(pass_count(order, radix_bits) - 1);
  }
};

template <unsigned Wave, tuning Tuning, class Job>
struct segment_sort_kernel : tile_kernel<Wave, Tuning> {
  static constexpr const char* name = "sort segments";
  static constexpr unsigned radix = 1U << Tuning.radix_bits;
  using key_type = typename Job::key_type;
  using value_type = typename Job::value_type;
  using block_type = block<Wave, Tuning.threads>;

  struct scratch_type {
    distribute_scratch<Wave, Tuning, key_type, value_type> distribute;
    histogram_scratch<block_type, Tuning.radix_bits, 1> histogram;
    std::size_t places[radix];  ///< Where each digit's next key goes. Only the digit's owner touches it.
    ordinal_t<key_type> few[Tuning.threads];
  };

  Job job;
  segment_queue queue;  ///< If it has no room, there is a block for each of the call's segments.

  LANEWISE_DEVICE void operator()() const {
    __shared__ scratch_type scratch;
    std::size_t index = this->first_tile + backend::block_x();
    if (queue.room > 0) {
      if (index >= *queue.count) return;
      index = queue.indices[index];
    }
    const segment mine = job.segments[index];
    if (mine.size > this->tile_items) {
      if (!job.longer.is_long(mine) || mine.size > digit_states<radix>::largest_count) {
        const unsigned passes = pass_count(job.order, Tuning.radix_bits);
        for (unsigned pass = 0; pass < passes; ++pass) sort_by_digit(mine, pass, scratch);
      } else if (backend::thread_x() == 0) {
        job.longer.add(mine, index);
      }
      return;
    }
    const auto source = job.buffers.input.from(mine.begin);
    const auto target = job.result(Tuning.radix_bits).from(mine.begin);
    const auto size = static_cast<unsigned>(mine.size);
    if (size > Tuning.threads) {
      sort_tile(block_type{}, source, target, job.order, scratch.distribute.tile, valid_items{size});
    } else if (size > 0) {
      sort_few(source, target, size, scratch);
    }
  }

 private:
  /// With at most one item a thread, each counts the items that come before its own.
  LANEWISE_DEVICE void sort_few(const source_columns<key_type, value_type>& source,
                                const target_columns<key_type, value_type>& target, unsigned size,
                                scratch_type& scratch) const {
    const block_type block;
    const unsigned mine = block.rank();
    auto key = blank<key_type>();
    [[maybe_unused]] auto value = blank<value_type>();
    if (mine < size) {
      key = source.keys[mine];
      if constexpr (has_values<value_type>) value = source.values[mine];
      scratch.few[mine] = sort_value(job.order, key);
    }
    block.sync();  // Every item is read before any is compared or, in place, overwritten.
    if (mine >= size) return;
    const auto own = sort_value(job.order, key);
    unsigned place = 0;
    for (unsigned other = 0; other < size; ++other) {
      if (other < mine ? scratch.few[other] <= own : scratch.few[other] < own) ++place;
    }
    target.keys[place] = key;
    if constexpr (has_values<value_type>) target.values[place] = value;
  }

  /// One pass over a segment of many tiles: count its digits, then distribute it tile by tile.
  LANEWISE_DEVICE void sort_by_digit(segment mine, unsigned pass, scratch_type& scratch) const {
    const block_type block;
    const auto source = job.buffers.source(pass).from(mine.begin);
    const auto target = job.buffers.target(pass).from(mine.begin);
    const radix_order<key_type> order = order_of_pass(job.order, Tuning.radix_bits, pass);
    const radix_digit<key_type> digit_of = digit_of_pass(order, Tuning.radix_bits, 0);

    for (std::size_t first = 0; first < mine.size; first += largest_histogram) {
      const auto size =
          static_cast<unsigned>(mine.size - first < largest_histogram ? mine.size - first : largest_histogram);
      count_digits<std::min(Tuning.items, 16U)>(block, source.keys + first, size, order, scratch.histogram,
                                                [&](unsigned /*pass*/, unsigned digit, unsigned smaller) {
                                                  scratch.places[digit] =
                                                      (first > 0 ? scratch.places[digit] : 0) + smaller;
                                                });
    }
    const auto place_of = [&](unsigned digit, unsigned count) { return (scratch.places[digit] += count) - count; };
    for (std::size_t first = 0; first < mine.size; first += this->tile_items) {
      with_extent<Tuning.tile_items()>(mine.size - first, [&](auto extent) {
        const auto tile = source.from(first);
        const auto keys = lanewise::load<Tuning.items, rank_arrangement<Tuning.rank>>(block, tile.keys, extent);
        distribute_tile(
            keys, tile, target, digit_of, scratch.distribute, extent, [](unsigned /*digit*/, unsigned /*count*/) {},
            place_of);
      });
      block.sync();  // The tile has left the scratch, and is in the target before the next pass reads that.
    }
  }
};

/// For queued segments of at most a tile. There may be very many or none, so each of `size` blocks takes several.
template <unsigned Wave, tuning Tuning, class Job>
struct queued_tiles_kernel : tile_kernel<Wave, Tuning> {
  static constexpr const char* name = "sort queued segments";

  Job job;
  segment_queue queue;

  LANEWISE_DEVICE void operator()() const {
    __shared__ tuned_sort_scratch<Wave, Tuning, typename Job::key_type, typename Job::value_type> scratch;
    const block<Wave, Tuning.threads> block;
    for (std::size_t next = this->first_tile + backend::block_x(); next < *queue.count; next += this->size) {
      const segment mine = job.segments[queue.indices[next]];
      if (next >= this->size) block.sync();  // The last segment has left the scratch.
      sort_tile(block, job.buffers.input.from(mine.begin), job.result(Tuning.radix_bits).from(mine.begin), job.order,
                scratch, valid_items{static_cast<unsigned>(mine.size)});
    }
  }
};

}  // namespace lanewise::detail
