#pragma once

// Short segments: a wave takes one for each of its lanes, and spreads their items over all the lanes. Each item then
// counts those of its segment that come before it.

#include <lanewise/device/detail/segmented_sort/kernel.hpp>
#include <lanewise/warp/scan.hpp>

#include <algorithm>

namespace lanewise::detail {

/// Tuning is that of the blocks which take the longer segments.
template <unsigned Wave, tuning Tuning, class Job>
struct short_segments_kernel : tile_kernel<Wave, tuning{.threads = 2 * Wave}> {
  static constexpr const char* name = "sort short segments";

  using key_type = typename Job::key_type;
  using value_type = typename Job::value_type;
  using score_type = ordinal_t<key_type>;

  /// The items that a wave holds at once.
  static constexpr unsigned room =
      std::clamp<unsigned>(4096 / (sizeof(score_type) + sizeof(key_type) + sizeof(value_type)), 1, 384);
  /// Counting takes as long for each item as its segment is.
  static constexpr unsigned longest = std::min({room, Tuning.threads, 256U});

  struct wave_scratch {
    score_type scores[room];
    slots<key_type, room> keys;
    slots<value_type, has_values<value_type> ? room : 1> values;
  };

  Job job;
  std::size_t longest_in_tile;
  segment_queue in_one_tile;
  segment_queue longer;

  LANEWISE_DEVICE void operator()() const {
    __shared__ wave_scratch scratch[2];
    const warp<Wave> wave;
    const std::size_t index = this->grid_rank();
    segment mine = index < this->size ? job.segments[index] : segment{0, 0};
    if (mine.size > longest) {
      if (mine.size <= longest_in_tile) {
        in_one_tile.add(index);
      } else {
        longer.add(index);
      }
      mine.size = 0;
    }
    const unsigned end = lanewise::inclusive_scan(wave, static_cast<unsigned>(mine.size), plus<unsigned>{});
    const unsigned total = shuffle(wave, end, Wave - 1);
    for (unsigned first = 0; first < total;) {
      const unsigned last = shuffle(wave, end, highest_lane(ballot(wave, end <= first + room)));
      sort_stretch(mine, end, first, last, scratch[backend::thread_x() / Wave]);
      first = last;
    }
  }

 private:
  /// An item's segment, and where that begins among the wave's items.
  struct owner {
    std::size_t begin;
    unsigned first;
    unsigned size;
  };

  LANEWISE_DEVICE static owner owner_of(unsigned item, const segment& mine, unsigned end) {
    const warp<Wave> wave;
    unsigned lane = 0;
    LANEWISE_UNROLL
    for (unsigned step = Wave / 2; step > 0; step /= 2) {
      if (shuffle(wave, end, lane + step - 1) <= item) lane += step;
    }
    const auto size = static_cast<unsigned>(mine.size);
    return shuffle(wave, owner{mine.begin, end - size, size}, lane);
  }

  /// Sorts the whole segments that the wave's items from `first` to `last` make up.
  // NOLINTNEXTLINE(readability-function-cognitive-complexity): two loops over the same rows.
  LANEWISE_DEVICE void sort_stretch(const segment& mine, unsigned end, unsigned first, unsigned last,
                                    wave_scratch& scratch) const {
    const warp<Wave> wave;
    if (first > 0) wave.sync();  // The last stretch is read before this one takes its place.
    for (unsigned row = first; row < last; row += Wave) {
      const unsigned item = row + wave.rank();
      const owner of = owner_of(item, mine, end);
      if (item >= last) continue;
      const auto source = job.buffers.input.from(of.begin + (item - of.first));
      const key_type key = *source.keys;
      scratch.keys.at[item - first] = key;
      scratch.scores[item - first] = sort_value(job.order, key);
      if constexpr (has_values<value_type>) scratch.values.at[item - first] = *source.values;
    }
    wave.sync();  // Every item is read before any is compared or, in place, overwritten.
    for (unsigned row = first; row < last; row += Wave) {
      const unsigned item = row + wave.rank();
      const owner of = owner_of(item, mine, end);
      if (item >= last) continue;
      const score_type* const scores = scratch.scores + (of.first - first);
      const unsigned own = item - of.first;
      const score_type score = scores[own];
      unsigned place = 0;
      if constexpr (sizeof(score_type) == sizeof(std::uint32_t)) {
        // With its position below it, a score has no ties, and takes one comparison.
        const std::uint64_t mine_in_order = (std::uint64_t{score} << 32U) | own;
        for (unsigned other = 0; other < of.size; ++other)
          place += ((std::uint64_t{scores[other]} << 32U) | other) < mine_in_order ? 1U : 0U;
      } else {
        for (unsigned other = 0; other < of.size; ++other)
          place += (other < own ? scores[other] <= score : scores[other] < score) ? 1U : 0U;
      }
      const auto target = job.result(Tuning.radix_bits).from(of.begin + place);
      *target.keys = scratch.keys.at[item - first];
      if constexpr (has_values<value_type>) *target.values = scratch.values.at[item - first];
    }
  }
};

}  // namespace lanewise::detail
