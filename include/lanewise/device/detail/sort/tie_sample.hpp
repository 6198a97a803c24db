#pragma once

// Estimates, for each pass, how many keys would tie if that were the lowest to run. Of m keys drawn from n, where a key
// shares its leading digits with r keys on average, itself included, about m * m * r / 2n pairs tie. So 4 sqrt(n)
// samples give 8r pairs. The estimate decides the time of a sort, and never its result.

#include <lanewise/device/detail/sampling.hpp>
#include <lanewise/device/detail/scratch_layout.hpp>
#include <lanewise/device/detail/sort/pass_route.hpp>
#include <lanewise/device/detail/tile_kernel.hpp>

#include <cmath>

namespace lanewise::detail {

/// With more than about six keys in a tie, another pass is faster than ordering them.
inline constexpr unsigned most_tied_pairs = 48;

/// A hash table for each pass that could be the lowest, all zero at first. A slot holds a fingerprint of leading digits
/// and, in its lowest byte, how many samples had them.
struct tie_tables {
  tie_tables(std::size_t size, unsigned table_count, scratch_layout& scratch)
      : tables(table_count),
        samples(4 * static_cast<unsigned>(std::sqrt(static_cast<double>(size)))),
        words(scratch.take_zeroed<std::uint32_t>(std::size_t{tables} * 2 * samples)),
        pairs(scratch.take_zeroed<std::uint32_t>(tables)) {}

  /// Returns how many earlier samples had the hash. A count may overflow, long after the pass has proved crowded.
  LANEWISE_DEVICE unsigned insert(unsigned table, std::uint64_t hash) const {
    constexpr std::uint32_t count_bits = 0xff;
    const unsigned slots = 2 * samples;
    const std::uint32_t fingerprint = static_cast<std::uint32_t>(hash) & ~count_bits;
    for (auto slot = static_cast<unsigned>(scaled_below(hash, slots));; slot = slot + 1 < slots ? slot + 1 : 0) {
      std::uint32_t* const word = words + (std::size_t{table} * slots) + slot;
      const auto found = atomic_compare_and_swap<memory_order::relaxed, memory_scope::device>(word, 0, fingerprint + 1);
      if (found == 0) return 0;
      if ((found & ~count_bits) != fingerprint) continue;
      if ((found & count_bits) > most_tied_pairs) return found & count_bits;
      return atomic_add<memory_order::relaxed, memory_scope::device>(word, 1) & count_bits;
    }
  }

  unsigned tables;
  unsigned samples;
  std::uint32_t* words;
  std::uint32_t* pairs;  ///< For each table.
};

/// A thread for each sample and table. It follows the histogram.
template <unsigned Wave, unsigned RadixBits, radix_key Key>
struct tie_sample_kernel : tile_kernel<Wave, tuning{.threads = 128}> {
  static constexpr const char* name = "sort tie sample";

  const Key* keys;
  radix_order<Key> order;
  tie_tables ties;
  key_survey* survey;

  LANEWISE_DEVICE void operator()() const {
    const auto table = static_cast<unsigned>(this->grid_rank() / ties.samples);
    const auto sample = static_cast<unsigned>(this->grid_rank() % ties.samples);
    if (table >= ties.tables) return;
    const unsigned pass = fewest_deferred_passes + table;
    if (has_too_few_digits(pass) ? sample == 0 : overfills(table, sample))
      atomic_or<memory_order::relaxed, memory_scope::device>(&survey->crowded, 1U << pass);
  }

 private:
  /// Whether even uniform digits from this pass on would be crowded.
  LANEWISE_DEVICE bool has_too_few_digits(unsigned pass) const {
    const unsigned bits = count_lanes(survey->varying >> pass) * RadixBits;
    return bits == 0 || (bits < 64 && this->size >> bits > most_tied_pairs / 8);
  }

  /// Counts a sample, and says whether its pairs are the ones that pass the limit.
  LANEWISE_DEVICE bool overfills(unsigned table, unsigned sample) const {
    // Samples are independent: evenly spread ones would miss the ties of keys that lie together.
    const Key key = keys[scaled_below(scrambled(sample + 1), this->size)];
    const __uint128_t leading = sort_value(order, key) >> ((fewest_deferred_passes + table) * RadixBits);
    const unsigned pairs = ties.insert(
        table, scrambled(scrambled(static_cast<std::uint64_t>(leading)) + static_cast<std::uint64_t>(leading >> 64U)));
    // The first samples of a large tie have long passed the limit.
    if (pairs == 0 || pairs > most_tied_pairs) return false;
    const std::uint32_t before = atomic_add<memory_order::relaxed, memory_scope::device>(&ties.pairs[table], pairs);
    return before <= most_tied_pairs && before + pairs > most_tied_pairs;
  }
};

}  // namespace lanewise::detail
