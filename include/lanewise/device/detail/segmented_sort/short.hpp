#pragma once

// Short segments: a wave sorts one for each of its lanes, by moving each item to its rank.

#include <lanewise/device/detail/segmented_sort/kernel.hpp>
#include <lanewise/device/detail/segments/short_ranks.hpp>

#include <algorithm>

namespace lanewise::detail {

template <class Key, class Value>
struct staged_pair {
  Key key;
  Value value;
};

template <class Key>
struct staged_pair<Key, no_value> {
  Key key;
};

}  // namespace lanewise::detail

template <class Key, class Value>
inline constexpr bool lanewise::is_bitwise_copyable<lanewise::detail::staged_pair<Key, Value>> = true;

namespace lanewise::detail {

/// Tuning is that of the blocks which take the longer segments.
template <unsigned Wave, tuning Tuning, class Job>
struct short_segments_kernel : tile_kernel<Wave, tuning{.threads = 2 * Wave}> {
  static constexpr const char* name = "sort short segments";

  using key_type = typename Job::key_type;
  using value_type = typename Job::value_type;
  using pair = staged_pair<key_type, value_type>;
  using ranks_type = short_segment_ranks<Wave, pair, ordinal_t<key_type>>;
  static constexpr unsigned longest = std::min(ranks_type::longest, Tuning.threads);

  Job job;
  std::size_t longest_in_tile;
  segment_queue in_one_tile;
  segment_queue longer;

  LANEWISE_DEVICE void operator()() const {
    __shared__ typename ranks_type::scratch_type scratch[2];
    const std::size_t index = this->grid_rank();
    segment mine = index < this->size ? job.segments[index] : segment{0, 0};
    if (mine.size > longest) {
      if (mine.size <= longest_in_tile) {
        in_one_tile.add(static_cast<std::uint32_t>(index));
      } else {
        longer.add(static_cast<std::uint32_t>(index));
      }
      mine.size = 0;
    }
    const auto result = job.result(Tuning.radix_bits);
    auto& own = scratch[backend::thread_x() / Wave];
    ranks_type(mine, own).for_each([&](std::size_t at) { return fetch(at); },
                                   [&](const pair& staged) { return sort_value(job.order, staged.key); },
                                   [&](const typename ranks_type::ranked_item& ranked) {
                                     if (!ranked.exists) return;
                                     const auto target = result.from(ranked.segment_begin + ranked.rank);
                                     *target.keys = own.items.at[ranked.slot].key;
                                     if constexpr (has_values<value_type>)
                                       *target.values = own.items.at[ranked.slot].value;
                                   });
  }

 private:
  LANEWISE_DEVICE pair fetch(std::size_t at) const {
    if constexpr (has_values<value_type>) {
      return {job.buffers.input.keys[at], job.buffers.input.values[at]};
    } else {
      return {job.buffers.input.keys[at]};
    }
  }
};

}  // namespace lanewise::detail
