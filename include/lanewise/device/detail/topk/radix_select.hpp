#pragma once

// A block's steps in a radix select, which finds the k-th best key a digit at a time from the top. A key's *score* is a
// number that is smaller for a better key. Every thread must call these, and each call leaves the scratch free for the
// next.

#include <lanewise/block/load.hpp>
#include <lanewise/block/reduce.hpp>
#include <lanewise/block/scan.hpp>
#include <lanewise/device/detail/tile_kernel.hpp>
#include <lanewise/lane/atomic.hpp>
#include <lanewise/lane/radix_key.hpp>

#include <algorithm>
#include <bit>

namespace lanewise::detail {

/// What is known of the k-th best key: the leading digits of its score, and how many keys with those are wanted.
template <radix_key Key>
struct partial_threshold {
  ordinal_t<Key> score;
  std::size_t wanted;
};

/// How many keys are better than a threshold, and how many tie with it.
struct pick_counts {
  std::size_t better;
  std::size_t tied;

  friend LANEWISE_DEVICE pick_counts operator+(const pick_counts& a, const pick_counts& b) {
    return {a.better + b.better, a.tied + b.tied};
  }
};

template <unsigned Wave, tuning Tuning, radix_key Key>
class radix_select {
  static constexpr unsigned count = Tuning.items;
  static constexpr unsigned threads = Tuning.threads;
  static constexpr unsigned tile_items = Tuning.tile_items();
  using block_type = block<Wave, threads>;
  using score_type = ordinal_t<Key>;

 public:
  static constexpr unsigned digit_bits =
      std::min({11U, key_bits<Key>, static_cast<unsigned>(std::bit_width(threads)) + 2});
  static constexpr unsigned digits = 1U << digit_bits;
  static constexpr unsigned passes = (key_bits<Key> + digit_bits - 1) / digit_bits;

  struct scratch_type {
    std::uint32_t counts[digits];
    scan_scratch<block_type, std::size_t> digit_scan;
    scan_scratch<block_type, std::uint32_t> pick_scan;
    partial_threshold<Key> found;
  };

  LANEWISE_DEVICE radix_select(sort_direction direction, scratch_type& scratch)
      : order_{direction}, scratch_(scratch) {}

  /// Calls `add(digit, keys)` for the caller's digits, with the number of keys that have it after the known ones.
  template <class Keys, class Add>
  LANEWISE_DEVICE void count_digits(const Keys& keys, unsigned size, score_type known, unsigned pass, Add add) const {
    const block_type block;
    for (unsigned digit = block.rank(); digit < digits; digit += threads) scratch_.counts[digit] = 0;
    block.sync();  // The counts are zero before anyone adds to them.
    const unsigned shift = shift_of(pass);
    const unsigned width = (pass > 0 ? shift_of(pass - 1) : key_bits<Key>)-shift;
    for_each_tile(keys, size, [&](unsigned /*first*/, const auto& tile, unsigned held) {
      LANEWISE_UNROLL
      for (unsigned i = 0; i < count; ++i) {
        const score_type digit = (sort_value(order_, tile[i]) ^ known) >> shift;
        if (i < held && digit >> width == 0)
          atomic_add<memory_order::relaxed, memory_scope::block>(&scratch_.counts[static_cast<unsigned>(digit)], 1);
      }
    });
    block.sync();  // All keys are counted before the counts are read.
    for (unsigned digit = block.rank(); digit < digits; digit += threads) add(digit, scratch_.counts[digit]);
  }

  /// Learns one more digit from the counts of a pass.
  template <class Count>
  LANEWISE_DEVICE partial_threshold<Key> next_digit(const partial_threshold<Key>& known, unsigned pass,
                                                    const Count* counts) const {
    const block_type block;
    constexpr unsigned share = (digits + threads - 1) / threads;
    const unsigned first = at_most(block.rank() * share, digits);
    const auto mine = lanewise::load<share>(block, counts, valid_items{digits});
    std::size_t sum = 0;
    LANEWISE_UNROLL
    for (unsigned i = 0; i < share; ++i) sum += mine[i];
    std::size_t better =
        lanewise::exclusive_scan(block, sum, plus<std::size_t>{}, scratch_.digit_scan, std::size_t{0}).item;
    LANEWISE_UNROLL
    for (unsigned i = 0; i < share; ++i) {
      if (better < known.wanted && known.wanted <= better + mine[i])
        scratch_.found = {known.score | (score_type{first + i} << shift_of(pass)), known.wanted - better};
      better += mine[i];
    }
    block.sync();  // The digit is written before it is read.
    return scratch_.found;
  }

  /// All the passes, for keys that one block has to itself. `wanted` is from 1 to `size`.
  template <class Keys>
  LANEWISE_DEVICE partial_threshold<Key> threshold_of(const Keys& keys, unsigned size, std::size_t wanted) const {
    partial_threshold<Key> known{0, wanted};
    for (unsigned pass = 0; pass < passes; ++pass) {
      count_digits(keys, size, known.score, pass, [](unsigned /*digit*/, std::uint32_t /*keys*/) {});
      known = next_digit(known, pass, +scratch_.counts);
    }
    return known;
  }

  /// Calls `take(place, position)` for the keys that are better than the threshold, and for the first of its ties.
  /// Places count those keys in order, from the `earlier` ones on. Returns the counts with these keys added.
  template <class Keys, class Take>
  LANEWISE_DEVICE pick_counts pick(const Keys& keys, unsigned size, const partial_threshold<Key>& threshold,
                                   pick_counts earlier, Take take) const {
    const block_type block;
    for_each_tile(keys, size, [&](unsigned first, const auto& tile, unsigned held) {
      std::uint32_t better = 0;
      std::uint32_t tied = 0;
      LANEWISE_UNROLL
      for (unsigned i = 0; i < count; ++i) {
        if (sort_value(order_, tile[i]) < threshold.score) better |= 1U << i;
        if (sort_value(order_, tile[i]) == threshold.score) tied |= 1U << i;
      }
      const std::uint32_t real = held < 32 ? (1U << held) - 1 : ~0U;
      better &= real;
      tied &= real;
      const auto scanned = lanewise::exclusive_scan(block, count_lanes(better) | (count_lanes(tied) << 16U),
                                                    plus<std::uint32_t>{}, scratch_.pick_scan, 0U);
      if constexpr (block_type::waves > 1)
        block.sync();  // The scan's totals are read before the next tile's take their place.
      pick_counts next = earlier + pick_counts{scanned.item & 0xffffU, scanned.item >> 16U};
      for (std::uint32_t left = better | (next.tied < threshold.wanted ? tied : 0); left != 0; left &= left - 1) {
        const std::uint32_t bit = left & (~left + 1);
        if ((better & bit) != 0 || next.tied < threshold.wanted)
          take(next.better + at_most(next.tied, threshold.wanted), first + (block.rank() * count) + highest_lane(bit));
        next = next + ((better & bit) != 0 ? pick_counts{1, 0} : pick_counts{0, 1});
      }
      earlier = earlier + pick_counts{scanned.total & 0xffffU, scanned.total >> 16U};
    });
    return earlier;
  }

 private:
  LANEWISE_DEVICE static unsigned shift_of(unsigned pass) {
    return pass + 1 < passes ? key_bits<Key> - ((pass + 1) * digit_bits) : 0;
  }

  /// Calls `visit(first, tile, held)` with the caller's blocked keys of each tile, of which the first `held` are real.
  template <class Keys, class Visit>
  LANEWISE_DEVICE static void for_each_tile(const Keys& keys, unsigned size, Visit visit) {
    const block_type block;
    for (unsigned first = 0; first < size; first += tile_items) {
      const valid_items extent{at_most(size - first, tile_items)};
      if constexpr (Tuning.prefetch_tiles > 0 && wide_pointer<Keys, count>) {
        constexpr unsigned ahead = Tuning.prefetch_tiles * tile_items;
        if (block.rank() == threads - 1 && size - first >= ahead + tile_items)
          backend::prefetch(keys + first + ahead, tile_items * sizeof(Key));
      }
      visit(first, lanewise::load_vectorized<count>(block, detail::advanced(keys, first), extent),
            runs_from(extent, block.rank() * count, 1).count);
    }
  }

  radix_order<Key> order_;
  scratch_type& scratch_;
};

}  // namespace lanewise::detail
