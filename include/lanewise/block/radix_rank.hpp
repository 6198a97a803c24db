#pragma once

// Stable ranks of a tile's keys by one digit.

#include <lanewise/block/scan.hpp>
#include <lanewise/core/operators.hpp>
#include <lanewise/lane/radix_key.hpp>
#include <lanewise/warp/digit_ranks.hpp>

namespace lanewise {

enum class block_radix_rank_algorithm : std::uint8_t {
  basic,          ///< Blocked keys; a counter for each thread and digit, so digits must be narrow.
  basic_memoize,  ///< The same, keeping counters in registers while they are summed.
  match,          ///< Warp-striped keys in whole waves; a counter for each wave and digit.
  default_algorithm = match,
};

/// The arrangement that a method takes its keys in.
template <block_radix_rank_algorithm Algorithm>
using rank_arrangement = std::conditional_t<Algorithm == block_radix_rank_algorithm::match, warp_striped<>, blocked>;

namespace detail {

template <block_group Block, unsigned RadixBits, block_radix_rank_algorithm Algorithm>
  requires(RadixBits >= 1 && RadixBits <= 8)
struct rank_storage {
  static constexpr unsigned digits = 1U << RadixBits;
  /// Thread t is told about the digits from t * digits_per_thread.
  static constexpr unsigned digits_per_thread = (digits + Block::threads - 1) / Block::threads;

  // A spare word after each thread's stretch of counters keeps the stretches on different banks.
  std::conditional_t<Algorithm == block_radix_rank_algorithm::match,
                     wave_counters<Block::wave_size, digits>[Block::waves], std::uint16_t[Block::threads][digits + 2]>
      counters;
  scan_scratch<Block, unsigned> scan;
};

}  // namespace detail

template <block_group Block, unsigned RadixBits,
          block_radix_rank_algorithm Algorithm = block_radix_rank_algorithm::default_algorithm>
using rank_scratch = detail::rank_storage<std::remove_const_t<Block>, RadixBits, Algorithm>;

template <unsigned Count, arrangement Arrangement, unsigned DigitsPerThread>
struct ranked_keys {
  item_array<std::uint16_t, Count, Arrangement> ranks;  ///< Each key's position in the sorted tile.
  item_array<unsigned, DigitsPerThread> counts;         ///< How many keys have each of the caller's digits,
  item_array<unsigned, DigitsPerThread> starts;         ///< and how many have a smaller one.
};

namespace detail {

/// Calls `visit(slot, digit)` for the caller's share of all digits.
template <unsigned Digits, block_group Block, class Visit>
LANEWISE_DEVICE void for_own_digits(Block block, Visit visit) {
  constexpr unsigned share = (Digits + Block::threads - 1) / Block::threads;
  LANEWISE_UNROLL
  for (unsigned slot = 0; slot < share; ++slot) {
    const unsigned digit = (block.rank() * share) + slot;
    if (Digits % Block::threads == 0 || digit < Digits) visit(slot, digit);
  }
}

/// Counts come before ranks, so that other tiles can have them early.
template <block_group Block, unsigned Count, unsigned RadixBits, tile_extent Extent, class OnCount>
LANEWISE_DEVICE auto rank_digits(Block block, item_array<std::uint8_t, Count, warp_striped<>> digits,
                                 rank_scratch<Block, RadixBits, block_radix_rank_algorithm::match>& scratch,
                                 Extent extent, OnCount on_count, bool stable) {
  static_assert(Block::threads % Block::wave_size == 0, "ranking by match needs a block of whole waves");
  using rows = layout<Block, Count, warp_striped<>>;
  constexpr unsigned radix = 1U << RadixBits;
  constexpr unsigned share = rank_scratch<Block, RadixBits>::digits_per_thread;
  ranked_keys<Count, warp_striped<>, share> ranked;
  ranked.counts = zeros<unsigned, share>();

  const auto wave = block.wave();
  auto& own = scratch.counters[block.wave_rank()];
  LANEWISE_UNROLL
  for (unsigned first = 0; first < radix; first += Block::wave_size) {
    if (first + wave.rank() >= radix) break;
    own.next[first + wave.rank()] = 0;
    own.peers[first + wave.rank()] = 0;
  }
  wave.sync();  // The wave's counters are zero before it counts.
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) {
    if (rows::holds_item(block, extent, i))
      atomic_add<memory_order::relaxed, memory_scope::block>(&own.next[digits[i]], 1);
  }
  keep_packed(digits);
  block.sync();  // Every wave has counted before the counts are summed.

  for_own_digits<radix>(block, [&](unsigned slot, unsigned digit) {
    for (const auto& counters : scratch.counters) ranked.counts[slot] += counters.next[digit];
    on_count(digit, ranked.counts[slot]);
  });
  ranked.starts = lanewise::exclusive_scan(block, ranked.counts, plus<unsigned>{}, scratch.scan, 0U).items;
  for_own_digits<radix>(block, [&](unsigned slot, unsigned digit) {
    unsigned next = ranked.starts[slot];
    for (auto& counters : scratch.counters) {
      const unsigned count = counters.next[digit];
      counters.next[digit] = next;
      next += count;
    }
  });
  block.sync();  // The counters hold where each wave's digits start before the waves rank.

  ranked.ranks = rank_in_wave(wave, own, digits, runs_from(extent, rows::row_start(block, 0), 1), stable);
  return ranked;
}

template <block_group Block, unsigned Count, unsigned RadixBits, block_radix_rank_algorithm Algorithm,
          tile_extent Extent, class OnCount>
  requires(Algorithm != block_radix_rank_algorithm::match)
LANEWISE_DEVICE auto rank_digits(Block block, const item_array<std::uint8_t, Count>& digits,
                                 rank_scratch<Block, RadixBits, Algorithm>& scratch, Extent extent, OnCount on_count,
                                 bool /*stable*/) {
  constexpr unsigned radix = 1U << RadixBits;
  constexpr unsigned share = rank_scratch<Block, RadixBits, Algorithm>::digits_per_thread;
  constexpr bool memoizes = Algorithm == block_radix_rank_algorithm::basic_memoize;
  ranked_keys<Count, blocked, share> ranked{zeros<std::uint16_t, Count>(), zeros<unsigned, share>(),
                                            zeros<unsigned, share>()};
  // Counters are ordered by digit and then by thread, so their running sum is the rank.
  const auto counter = [&](unsigned digit, unsigned thread) -> std::uint16_t& {
    const unsigned index = (digit * Block::threads) + thread;
    return scratch.counters[index / radix][index % radix];
  };

  for (unsigned digit = 0; digit < radix; ++digit) counter(digit, block.rank()) = 0;
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) {
    if (layout<Block, Count, blocked>::holds_item(block, extent, i))
      ranked.ranks[i] = counter(digits[i], block.rank())++;
  }
  block.sync();  // Every thread has counted before the counts are summed.

  std::uint16_t* const stretch = scratch.counters[block.rank()];
  [[maybe_unused]] std::uint16_t remembered[memoizes ? radix : 1];
  unsigned sum = 0;
  LANEWISE_UNROLL
  for (unsigned i = 0; i < radix; ++i) {
    if constexpr (memoizes) remembered[i] = stretch[i];
    sum += stretch[i];
  }
  const scanned_item<unsigned> summed = lanewise::exclusive_scan(block, sum, plus<unsigned>{}, scratch.scan, 0U);
  unsigned next = summed.item;
  LANEWISE_UNROLL
  for (unsigned i = 0; i < radix; ++i) {
    const unsigned count = memoizes ? remembered[memoizes ? i : 0] : stretch[i];
    stretch[i] = static_cast<std::uint16_t>(next);
    next += count;
  }
  block.sync();  // The counters hold their running sums before their threads read them.

  for_own_digits<radix>(block, [&](unsigned slot, unsigned digit) {
    ranked.starts[slot] = counter(digit, 0);
    ranked.counts[slot] = (digit + 1 < radix ? counter(digit + 1, 0) : summed.total) - ranked.starts[slot];
    on_count(digit, ranked.counts[slot]);
  });
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) {
    ranked.ranks[i] = static_cast<std::uint16_t>(ranked.ranks[i] + counter(digits[i], block.rank()));
  }
  return ranked;
}

/// `on_count(digit, count)` is called for each of the caller's digits as soon as its count is known. A wave that
/// is not `stable` may reorder its own keys of one digit.
template <block_group Block, item Key, unsigned Count, arrangement Arrangement, class DigitOf, class Scratch,
          tile_extent Extent, class OnCount>
LANEWISE_DEVICE auto rank_keys(Block block, const item_array<Key, Count, Arrangement>& keys, DigitOf& digit_of,
                               Scratch& scratch, Extent extent, OnCount on_count, bool stable = true) {
  static_assert(Block::threads * Count <= UINT16_MAX, "a tile to be ranked holds at most 65,535 keys");
  const auto narrow_digit = [&](const Key& key) { return static_cast<std::uint8_t>(digit_of(key)); };
  auto digits = lanewise::transform(block, keys, narrow_digit, extent);
  keep_packed(digits);
  return rank_digits(block, digits, scratch, extent, on_count, stable);
}

}  // namespace detail

/// Ranks keys by `digit_of(key)`: a `radix_digit`, or any function whose result is below 2^RadixBits. Every thread must
/// call it, with the same extent. The scratch may be used again after a barrier.
template <block_group Block, item Key, unsigned Count, class DigitOf, unsigned RadixBits,
          block_radix_rank_algorithm Algorithm, tile_extent Extent = whole_tile>
  requires detail::call_converts_to<std::uint8_t, DigitOf, Key>
LANEWISE_DEVICE auto radix_rank(Block block, const item_array<Key, Count, rank_arrangement<Algorithm>>& keys,
                                DigitOf digit_of, rank_scratch<Block, RadixBits, Algorithm>& scratch,
                                Extent extent = {}) {
  return detail::rank_keys(block, keys, digit_of, scratch, extent, [](unsigned /*digit*/, unsigned /*count*/) {});
}

}  // namespace lanewise
