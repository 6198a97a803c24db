#pragma once

// A short segment is one block's work. If there are many tiny ones, a wave first takes one for each of its lanes.

#include <lanewise/device/detail/segments/long_segments.hpp>
#include <lanewise/device/detail/segments/queue.hpp>
#include <lanewise/device/detail/segments/short_ranks.hpp>
#include <lanewise/device/detail/topk/radix_select.hpp>
#include <lanewise/device/detail/topk/request.hpp>

namespace lanewise::detail {

/// Tuning is that of the blocks which take the longer segments. `size` counts the segments.
template <unsigned Wave, tuning Tuning, class Request>
struct tiny_topk_kernel : tile_kernel<Wave, tuning{.threads = 2 * Wave}> {
  static constexpr const char* name = "top-k of tiny segments";
  using key_type = typename Request::key_type;
  using ranks_type = short_segment_ranks<Wave, key_type, ordinal_t<key_type>>;
  static constexpr unsigned longest = std::min(ranks_type::longest, Tuning.threads);

  Request request;
  segment_queue longer;

  LANEWISE_DEVICE void operator()() const {
    __shared__ typename ranks_type::scratch_type scratch[2];
    const warp<Wave> wave;
    const std::size_t index = this->grid_rank();
    segment mine = index < this->size ? request.segments[index] : segment{0, 0};
    if (mine.size > longest) {
      longer.add(static_cast<std::uint32_t>(index));
      mine.size = 0;
    }
    // The picks keep their order, so each one's place is the wave's picks so far, less those of earlier segments.
    const unsigned of_earlier_segments =
        lanewise::exclusive_scan(wave, static_cast<unsigned>(at_most(mine.size, request.k)), plus<unsigned>{}, 0U);
    unsigned of_earlier_rows = 0;
    ranks_type(mine, scratch[backend::thread_x() / Wave])
        .for_each([&](std::size_t at) { return detail::item_at(request.source.keys, at); },
                  [&](const key_type& key) { return sort_value(radix_order<key_type>{request.direction}, key); },
                  [&](const typename ranks_type::ranked_item& ranked) {
                    const bool picked = ranked.exists && ranked.rank < request.k;
                    const auto picks = ballot(wave, picked);
                    const unsigned place = of_earlier_rows + count_lanes_below(wave, picks) -
                                           shuffle(wave, of_earlier_segments, ranked.owner);
                    if (picked)
                      request.copy(ranked.segment_begin + ranked.position, index - wave.rank() + ranked.owner, place);
                    of_earlier_rows += count_lanes(picks);
                  });
  }
};

/// Each of `size` blocks takes several queued segments or, if the queue has no room, one of the call's.
template <unsigned Wave, tuning Tuning, class Request>
struct short_topk_kernel : tile_kernel<Wave, Tuning> {
  static constexpr const char* name = "top-k of short segments";
  using select_type = radix_select<Wave, Tuning, typename Request::key_type>;

  Request request;
  long_segments longer;
  segment_queue queue;

  LANEWISE_DEVICE void operator()() const {
    // In one loop, both would need more scalar registers than wave 64 has.
    for_each_segment([&](const segment& mine, std::size_t index) {
      if (longer.is_long(mine)) {
        if (backend::thread_x() == 0) longer.add(mine, index);
      } else if (mine.size <= request.k) {
        for (std::size_t i = backend::thread_x(); i < mine.size; i += Tuning.threads)
          request.copy(mine.begin + i, index, i);
      }
    });
    for_each_segment([&](const segment& mine, std::size_t index) {
      if (!longer.is_long(mine) && mine.size > request.k) select_in(mine, index);
    });
  }

 private:
  template <class Visit>
  LANEWISE_DEVICE void for_each_segment(Visit visit) const {
    const std::size_t count = queue.room > 0 ? *queue.count : this->size;
    for (std::size_t next = this->first_tile + backend::block_x(); next < count; next += this->size) {
      const std::size_t index = queue.room > 0 ? queue.entries[next] : next;
      visit(request.segments[index], index);
    }
  }

  LANEWISE_DEVICE void select_in(const segment& mine, std::size_t index) const {
    __shared__ typename select_type::scratch_type scratch;
    const select_type select(request.direction, scratch);
    const auto keys = detail::advanced(request.source.keys, mine.begin);
    const auto size = static_cast<unsigned>(mine.size);
    select.pick(keys, size, select.threshold_of(keys, size, request.k), {},
                [&](std::size_t place, unsigned position) { request.copy(mine.begin + position, index, place); });
  }
};

}  // namespace lanewise::detail
