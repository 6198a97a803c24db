#pragma once

// Segments of middling length: a block takes one through all its passes, in the way that suits its length.

#include <lanewise/device/detail/segments/long_segments.hpp>
#include <lanewise/device/detail/segments/queue.hpp>
#include <lanewise/device/detail/sort/block_pass.hpp>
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

  LANEWISE_DEVICE target_columns<Key, Value> result(unsigned radix_bits) const {
    return buffers.target(pass_count(order, radix_bits) - 1);
  }
};

template <unsigned Wave, tuning Tuning, class Job>
struct segment_sort_kernel : tile_kernel<Wave, Tuning> {
  static constexpr const char* name = "sort segments";
  using key_type = typename Job::key_type;
  using value_type = typename Job::value_type;
  using block_type = block<Wave, Tuning.threads>;

  struct scratch_type {
    block_pass_scratch<Wave, Tuning, key_type, value_type> pass;
    ordinal_t<key_type> few[Tuning.threads];
  };

  Job job;
  segment_queue queue;  ///< If it has no room, there is a block for each of the call's segments.

  LANEWISE_DEVICE void operator()() const {
    __shared__ scratch_type scratch;
    std::size_t index = this->first_tile + backend::block_x();
    if (queue.room > 0) {
      if (index >= *queue.count) return;
      index = queue.entries[index];
    }
    const segment mine = job.segments[index];
    if (mine.size > this->tile_items) {
      if (!job.longer.is_long(mine) || mine.size > digit_states<1U << Tuning.radix_bits>::largest_count) {
        const unsigned passes = pass_count(job.order, Tuning.radix_bits);
        sort_by_block(job.buffers.from(mine.begin), mine.size, job.order, passes, scratch.pass);
      } else if (backend::thread_x() == 0) {
        job.longer.add(mine, index);
      }
      return;
    }
    const auto source = job.buffers.input.from(mine.begin);
    const auto target = job.result(Tuning.radix_bits).from(mine.begin);
    const auto size = static_cast<unsigned>(mine.size);
    if (size > Tuning.threads) {
      sort_tile(block_type{}, source, target, job.order, scratch.pass.distribute.tile, valid_items{size});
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
      const segment mine = job.segments[queue.entries[next]];
      if (next >= this->size) block.sync();  // The last segment has left the scratch.
      sort_tile(block, job.buffers.input.from(mine.begin), job.result(Tuning.radix_bits).from(mine.begin), job.order,
                scratch, valid_items{static_cast<unsigned>(mine.size)});
    }
  }
};

}  // namespace lanewise::detail
