#pragma once

// For a long segment, a sample gives a threshold that somewhat more than k keys pass, and each block keeps those of its
// share as *candidates*. The select then reads only them. A block whose candidates do not fit reads its share again,
// and all do if too few keys passed. So the sample decides the time, and never the result.

#include <lanewise/block/store.hpp>
#include <lanewise/device/detail/sampling.hpp>
#include <lanewise/device/detail/segments/long_segments.hpp>
#include <lanewise/device/detail/topk/radix_select.hpp>
#include <lanewise/device/detail/topk/request.hpp>

#include <cmath>

namespace lanewise::detail {

/// What the kernels for long segments keep in scratch.
template <radix_key Key>
struct topk_tables {
  struct of_entry {
    ordinal_t<Key> sampled_score;
    bool filters;
    std::uint64_t candidates;
  };

  long_segments list;
  of_entry* entries;
  partial_threshold<Key>* thresholds;  ///< For each entry, after each pass.
  std::uint64_t* digit_counts;         ///< For each entry, pass and digit.
  unsigned room;                       ///< For each share's candidates; 0 if shares are too short to gain by them.
  Key* samples;                        ///< A tile for each entry.
  Key* candidates;
  std::uint32_t* positions;  ///< Of the candidates, in their shares.
  unsigned* candidate_counts;
  pick_counts* picked;  ///< For each share.
};

/// A share has room for one candidate in so many keys.
inline constexpr unsigned keys_for_a_candidate = 16;

/// One block for each entry of the list.
template <unsigned Wave, tuning Tuning, class Request>
struct sample_topk_kernel : tile_kernel<Wave, Tuning> {
  static constexpr const char* name = "top-k sample";
  using key_type = typename Request::key_type;
  using select_type = radix_select<Wave, Tuning, key_type>;

  Request request;
  topk_tables<key_type> tables;

  LANEWISE_DEVICE void operator()() const {
    __shared__ typename select_type::scratch_type scratch;
    const auto entry = static_cast<unsigned>(this->first_tile + backend::block_x());
    if (entry >= tables.list.entries()) return;
    constexpr unsigned counts = select_type::passes * select_type::digits;
    for (unsigned i = backend::thread_x(); i < counts; i += Tuning.threads)
      tables.digit_counts[(std::size_t{entry} * counts) + i] = 0;

    // Too few keys pass only if the sample holds several deviations more than its share of the k best.
    const segment whole = tables.list[entry].items;
    const float expected =
        static_cast<float>(at_most(request.k, whole.size)) / static_cast<float>(whole.size) * Tuning.tile_items();
    const auto rank =
        static_cast<unsigned>(expected + (4 * __builtin_sqrtf(expected))) + (Tuning.tile_items() >= 1024 ? 6 : 1);
    const bool filters = tables.room > 0 && rank * keys_for_a_candidate * 5 / 4 <= Tuning.tile_items();
    ordinal_t<key_type> score = 0;
    if (filters) {
      // Each thread reads back only what it stores.
      const block<Wave, Tuning.threads> block;
      key_type* const kept = tables.samples + (std::size_t{entry} * Tuning.tile_items());
      const auto samples =
          samples_of(detail::advanced(request.source.keys, whole.begin), Tuning.tile_items(), whole.size);
      lanewise::store_vectorized(block, kept, lanewise::load<Tuning.items>(block, samples));
      score = select_type(request.direction, scratch).threshold_of(kept, Tuning.tile_items(), rank).score;
    }
    if (backend::thread_x() == 0) tables.entries[entry] = {score, filters, 0};
  }
};

enum class topk_step : std::uint8_t { filter, count_digits, count_picks, write };

/// One block for each share.
template <unsigned Wave, tuning Tuning, class Request, topk_step Step>
struct long_topk_kernel : tile_kernel<Wave, Tuning> {
  static constexpr const char* name = Step == topk_step::filter         ? "top-k filter"
                                      : Step == topk_step::count_digits ? "top-k digits"
                                      : Step == topk_step::count_picks  ? "top-k count"
                                                                        : "top-k write";
  using key_type = typename Request::key_type;
  using block_type = block<Wave, Tuning.threads>;
  using select_type = radix_select<Wave, Tuning, key_type>;

  Request request;
  topk_tables<key_type> tables;
  unsigned pass;  ///< How many passes of digits came before.

  LANEWISE_DEVICE void operator()() const {
    __shared__ typename select_type::scratch_type scratch;
    const auto index = static_cast<unsigned>(this->first_tile + backend::block_x());
    const segment_share share = tables.list.share(block_type{}.wave(), index);
    if (share.items.size == 0) return;
    const select_type select(request.direction, scratch);
    if constexpr (Step == topk_step::filter) {
      filter(select, share, index);
    } else if constexpr (Step == topk_step::count_digits) {
      std::uint64_t* const counts = digit_counts(share, pass);
      const auto known = learn_digit(select, share).score;
      with_keys(share, index, [&](const auto& keys, unsigned size, const std::uint32_t* /*positions*/) {
        select.count_digits(keys, size, known, pass, [&](unsigned digit, std::uint32_t found) {
          if (found > 0) atomic_add<memory_order::relaxed, memory_scope::device>(&counts[digit], found);
        });
      });
    } else if constexpr (Step == topk_step::count_picks) {
      const partial_threshold<key_type> threshold{learn_digit(select, share).score, 0};
      with_keys(share, index, [&](const auto& keys, unsigned size, const std::uint32_t* /*positions*/) {
        const pick_counts found =
            select.pick(keys, size, threshold, {}, [](std::size_t /*place*/, unsigned /*position*/) {});
        if (backend::thread_x() == 0) tables.picked[index] = found;
      });
    } else {
      write(select, share, index);
    }
  }

 private:
  LANEWISE_DEVICE std::uint64_t* digit_counts(const segment_share& share, unsigned of_pass) const {
    return tables.digit_counts + (((std::size_t{share.entry} * select_type::passes) + of_pass) * select_type::digits);
  }

  LANEWISE_DEVICE partial_threshold<key_type>& threshold_after(const segment_share& share, unsigned passes) const {
    return tables.thresholds[(std::size_t{share.entry} * select_type::passes) + passes - 1];
  }

  LANEWISE_DEVICE std::size_t wanted(const segment_share& share) const {
    return at_most(request.k, share.whole.items.size);
  }

  /// Every block works out the last pass's digit, and the segment's first keeps it for the next kernel.
  LANEWISE_DEVICE partial_threshold<key_type> learn_digit(const select_type& select, const segment_share& share) const {
    partial_threshold<key_type> known{0, wanted(share)};
    if (pass == 0) return known;
    if (pass > 1) known = threshold_after(share, pass - 1);
    known = select.next_digit(known, pass - 1, digit_counts(share, pass - 1));
    if (share.rank == 0 && backend::thread_x() == 0) threshold_after(share, pass) = known;
    return known;
  }

  LANEWISE_DEVICE void filter(const select_type& select, const segment_share& share, unsigned index) const {
    auto& entry = tables.entries[share.entry];
    if (!entry.filters) return;
    const auto keys = detail::advanced(request.source.keys, share.items.begin);
    const std::size_t first = std::size_t{index} * tables.room;
    const pick_counts passed =
        select.pick(keys, static_cast<unsigned>(share.items.size), {entry.sampled_score, SIZE_MAX}, {},
                    [&](std::size_t place, unsigned position) {
                      if (place >= tables.room) return;
                      tables.candidates[first + place] = detail::read(keys, position);
                      tables.positions[first + place] = position;
                    });
    if (backend::thread_x() != 0) return;
    tables.candidate_counts[index] = static_cast<unsigned>(passed.better + passed.tied);
    atomic_add<memory_order::relaxed, memory_scope::device>(&entry.candidates, passed.better + passed.tied);
  }

  /// Calls `work(keys, size, positions)` on the share's candidates or, with no positions, on all its keys.
  template <class Work>
  LANEWISE_DEVICE void with_keys(const segment_share& share, unsigned index, Work work) const {
    const bool filtered =
        tables.entries[share.entry].candidates >= wanted(share) && tables.candidate_counts[index] <= tables.room;
    const std::size_t first = std::size_t{index} * tables.room;
    const auto all = detail::advanced(request.source.keys, share.items.begin);
    const key_type* const candidates = filtered ? tables.candidates + first : nullptr;
    const unsigned size = filtered ? tables.candidate_counts[index] : static_cast<unsigned>(share.items.size);
    const std::uint32_t* const positions = filtered ? tables.positions + first : nullptr;
    if constexpr (std::is_convertible_v<decltype(all), const key_type*>) {
      work(filtered ? candidates : all, size, positions);
    } else if (filtered) {
      work(candidates, size, positions);
    } else {
      work(all, size, positions);
    }
  }

  LANEWISE_DEVICE void write(const select_type& select, const segment_share& share, unsigned index) const {
    __shared__ reduce_scratch<block_type, pick_counts> scratch;
    const block_type block;
    if (tables.picked[index].better + tables.picked[index].tied == 0) return;
    pick_counts earlier{};
    for (unsigned other = block.rank(); other < share.rank; other += Tuning.threads)
      earlier = earlier + tables.picked[share.whole.first_share + other];
    earlier = lanewise::reduce(block, earlier, plus<pick_counts>{}, scratch);
    const partial_threshold<key_type> threshold = threshold_after(share, pass);
    if (tables.picked[index].better == 0 && earlier.tied >= threshold.wanted) return;
    with_keys(share, index, [&](const auto& keys, unsigned size, const std::uint32_t* positions) {
      select.pick(keys, size, threshold, earlier, [&](std::size_t place, unsigned position) {
        request.copy(share.items.begin + (positions != nullptr ? positions[position] : position), share.whole.index,
                     place);
      });
    });
  }
};

}  // namespace lanewise::detail
