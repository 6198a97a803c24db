#pragma once

// Segments of middling length: a block takes one through all its passes, in the way that suits its length.

#include <lanewise/device/detail/segments/long_segments.hpp>
#include <lanewise/device/detail/sort/distribute.hpp>
#include <lanewise/device/detail/sort/histogram.hpp>
#include <lanewise/grid/digit_look_back.hpp>

namespace lanewise::detail {

template <radix_key Key, item Value, class Offsets>
struct segment_passes {
  using key_type = Key;
  using value_type = Value;

  sort_buffers<Key, Value> buffers;
  segment_list<Offsets> segments;
  radix_order<Key> order;
  long_segments longer;

  /// The segments that a wave has found too long for it, or null if blocks take all the segments.
  std::uint32_t* listed_count;
  std::uint32_t* listed;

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

  /// `size` counts the blocks.
  LANEWISE_DEVICE void operator()() const {
    __shared__ scratch_type scratch;
    const std::size_t count = job.listed != nullptr ? *job.listed_count : job.segments.count;
    for (std::size_t next = this->first_tile + backend::block_x(); next < count; next += this->size) {
      sort_segment(job.listed != nullptr ? job.listed[next] : next, scratch);
      if (next + this->size < count) block_type{}.sync();  // The segment has left the scratch.
    }
  }

 private:
  LANEWISE_DEVICE void sort_segment(std::size_t index, scratch_type& scratch) const {
    const segment mine = job.segments[index];
    if (job.longer.is_long(mine) && mine.size <= digit_states<radix>::largest_count) {
      if (backend::thread_x() == 0) job.longer.add(mine, index);
      return;
    }
    if (mine.size > this->tile_items) {
      for (unsigned pass = 0; pass < pass_count(job.order, Tuning.radix_bits); ++pass)
        sort_by_digit(mine, pass, scratch);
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

}  // namespace lanewise::detail
