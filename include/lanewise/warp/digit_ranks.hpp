#pragma once

// Ranks of one wave's digits, a row of one digit a lane at a time. Shared memory's throughput bounds a radix
// sort, so there are two ways, for rows with few equal digits and rows with many.

#include <lanewise/core/extent.hpp>
#include <lanewise/lane/atomic.hpp>
#include <lanewise/lane/items.hpp>
#include <lanewise/warp/shuffle.hpp>
#include <lanewise/warp/vote.hpp>

#include <cstdint>

namespace lanewise::detail {

template <unsigned Wave, unsigned Digits>
struct wave_counters {
  std::uint32_t next[Digits];     ///< In its lower half, the rank of the next key with each digit.
  lane_mask<Wave> peers[Digits];  ///< The lanes that have each digit in the row at hand; zero between rows.
};

/// The lanes of this row that have the caller's digit, among those that `sign`.
template <unsigned Wave, unsigned Digits>
LANEWISE_DEVICE lane_mask<Wave> signed_peers(warp<Wave> wave, wave_counters<Wave, Digits>& counters, unsigned digit,
                                             bool sign) {
  if (sign)
    atomic_or<memory_order::relaxed, memory_scope::block>(&counters.peers[digit], lane_mask<Wave>{1} << wave.rank());
  wave.sync();  // All peers have signed before any looks.
  const lane_mask<Wave> peers = counters.peers[digit];
  wave.sync();  // All have looked before the last of them wipes the signatures.
  if (peers >> wave.rank() == 1) counters.peers[digit] = 0;
  return peers;
}

/// The last of each digit's peers takes ranks for them all.
template <unsigned Wave, unsigned Digits>
LANEWISE_DEVICE std::uint32_t rank_among(warp<Wave> wave, wave_counters<Wave, Digits>& counters, unsigned digit,
                                         lane_mask<Wave> peers) {
  const std::uint32_t rank = counters.next[digit] + count_lanes_below(wave, peers);
  wave.sync();  // All peers have read their counter before the last of them advances it.
  if (peers >> wave.rank() == 1) counters.next[digit] = rank + 1;
  wave.sync();  // This row is done with the counters before the next begins.
  return rank;
}

/// The digit's next rank, which lanes that collide get in no promised order. `mark` is 1, plus anything in the upper
/// half.
template <unsigned Wave, unsigned Digits>
LANEWISE_DEVICE std::uint32_t take_rank(wave_counters<Wave, Digits>& counters, unsigned digit, std::uint32_t mark = 1) {
  return atomic_add<memory_order::relaxed, memory_scope::block>(&counters.next[digit], mark);
}

/// It falls from lane to lane, as steeply as it can if all the lanes' weights are to add up within half a word.
template <unsigned Wave>
LANEWISE_HOST_DEVICE constexpr std::uint32_t lane_weight(unsigned lane) {
  const std::uint32_t from_end = (Wave - lane) * (64 / Wave);
  return from_end + (from_end * from_end * from_end * from_end / 3600);
}

template <unsigned Wave>
consteval std::uint32_t total_lane_weight() {
  std::uint32_t total = 0;
  for (unsigned lane = 0; lane < Wave; ++lane) total += lane_weight<Wave>(lane);
  return total;
}

/// Every lane takes its own rank. It also adds its weight to the counter's upper half, and so learns the total weight
/// of those that came after it. If that is below its own, they are all higher lanes. Only a row that is not provably in
/// lane order looks for peers.
template <unsigned Wave, unsigned Digits>
LANEWISE_DEVICE std::uint32_t rank_alone(warp<Wave> wave, wave_counters<Wave, Digits>& counters, unsigned digit,
                                         bool valid) {
  constexpr unsigned half = 16;
  static_assert(total_lane_weight<Wave>() < 1U << half);
  const std::uint32_t mark = 1 + (lane_weight<Wave>(wave.rank()) << half);
  const std::uint32_t before = valid ? take_rank(counters, digit, mark) : 0;
  wave.sync();  // The whole row is added before its counters are read.
  const std::uint32_t after = counters.next[digit];
  wave.sync();  // They are read before the next row is added.
  const std::uint32_t later = valid ? after - before - mark : 0;
  if (all(wave, later < mark)) return before;
  return after - count_lanes(signed_peers(wave, counters, digit, valid) >> wave.rank());
}

/// Ranks all rows but the first, whose `common_lanes` have a common digit.
template <unsigned Wave, unsigned Digits, unsigned Count>
LANEWISE_DEVICE void rank_in_any_order(warp<Wave> wave, wave_counters<Wave, Digits>& counters,
                                       const item_array<std::uint8_t, Count, warp_striped<>>& digits,
                                       lane_mask<Wave> common_lanes,
                                       item_array<std::uint16_t, Count, warp_striped<>>& ranks) {
  // Going backwards costs nothing, and lets a test see if the order did matter.
  const auto rank_backwards = [&](auto rank_digit) {
    LANEWISE_UNROLL
    for (unsigned row = Count - 1; row > 0; --row) {
      ranks[row] = static_cast<std::uint16_t>(rank_digit(digits[row]));
      if (row % 2 == 0 && row + 1 < Count) keep_word_packed(&ranks[row]);
    }
  };
  if (common_lanes == 0) {
    rank_backwards([&](unsigned digit) { return take_rank(counters, digit); });
    return;
  }
  const unsigned common = shuffle(wave, unsigned{digits[0]}, highest_lane(common_lanes));
  std::uint32_t next_common = counters.next[common];
  rank_backwards([&](unsigned digit) {
    const lane_mask<Wave> peers = ballot(wave, digit == common);
    const std::uint32_t rank = next_common + count_lanes_below(wave, peers);
    next_common += count_lanes(peers);
    return digit == common ? rank : take_rank(counters, digit);
  });
}

/// Every lane must call it, with the same `stable`: whether equal digits must keep their order. `extent` counts from
/// the wave's first item.
template <unsigned Wave, unsigned Digits, unsigned Count, tile_extent Extent>
LANEWISE_DEVICE item_array<std::uint16_t, Count, warp_striped<>> rank_in_wave(
    warp<Wave> wave, wave_counters<Wave, Digits>& counters,
    const item_array<std::uint8_t, Count, warp_striped<>>& digits, Extent extent, bool stable) {
  auto ranks = zeros<std::uint16_t, Count, warp_striped<>>();
  const auto valid = [&](unsigned row) { return holds_afresh<Wave>(extent, (row * Wave) + wave.rank()); };
  const auto rank_other_rows = [&](auto rank_row) {
    LANEWISE_UNROLL
    for (unsigned row = 1; row < Count; ++row) {
      if (holds_afresh<Wave>(extent, row * Wave)) ranks[row] = static_cast<std::uint16_t>(rank_row(row));
      if (row % 2 == 1) keep_word_packed(&ranks[row - 1]);
    }
  };

  // The first row is a sample: a digit with this many peers in it is taken to be common. Atomics on one address take
  // turns, so a ballot finds the peers of that digit in the other rows.
  constexpr unsigned least_common_peers = 4;
  const lane_mask<Wave> first_peers = signed_peers(wave, counters, digits[0], valid(0));
  ranks[0] = static_cast<std::uint16_t>(rank_among(wave, counters, digits[0], first_peers));
  const lane_mask<Wave> common_lanes = ballot(wave, count_lanes(first_peers) >= least_common_peers);

  if (std::same_as<Extent, whole_tile> && !stable) {
    rank_in_any_order(wave, counters, digits, common_lanes, ranks);
    return ranks;
  }
  if (common_lanes == 0) {
    rank_other_rows([&](unsigned row) { return rank_alone(wave, counters, digits[row], valid(row)); });
    return ranks;
  }
  const unsigned common = shuffle(wave, unsigned{digits[0]}, highest_lane(common_lanes));
  rank_other_rows([&](unsigned row) {
    const bool is_common = valid(row) && digits[row] == common;
    const lane_mask<Wave> common_peers = ballot(wave, is_common);
    const lane_mask<Wave> peers = signed_peers(wave, counters, digits[row], valid(row) && !is_common);
    return rank_among(wave, counters, digits[row], is_common ? common_peers : peers);
  });
  return ranks;
}

}  // namespace lanewise::detail
