#pragma once

// Radix passes by one block alone, over a stretch of any number of tiles.

#include <lanewise/device/detail/sort/distribute.hpp>
#include <lanewise/device/detail/sort/histogram.hpp>

namespace lanewise::detail {

template <unsigned Wave, tuning Tuning, class Key, class Value>
struct block_pass_scratch {
  distribute_scratch<Wave, Tuning, Key, Value> distribute;
  histogram_scratch<block<Wave, Tuning.threads>, Tuning.radix_bits, 1> histogram;
  std::size_t places[1U << Tuning.radix_bits];  ///< Where each digit's next key goes. Only its owner touches it.
};

/// One pass: counts the digits, then distributes the stretch tile by tile. `digit` is the order of one pass.
template <unsigned Wave, tuning Tuning, class Key, class Value>
LANEWISE_DEVICE void sort_by_digit(const source_columns<Key, Value>& source, const target_columns<Key, Value>& target,
                                   std::size_t size, const radix_order<Key>& digit,
                                   block_pass_scratch<Wave, Tuning, Key, Value>& scratch) {
  const block<Wave, Tuning.threads> block;
  for (std::size_t first = 0; first < size; first += largest_histogram) {
    count_digits<std::min(Tuning.items, 16U)>(
        block, source.keys + first, static_cast<unsigned>(at_most(size - first, largest_histogram)), digit,
        scratch.histogram, [&](unsigned /*pass*/, unsigned value, unsigned smaller) {
          scratch.places[value] = (first > 0 ? scratch.places[value] : 0) + smaller;
        });
  }
  const auto place_of = [&](unsigned value, unsigned count) { return (scratch.places[value] += count) - count; };
  for (std::size_t first = 0; first < size; first += Tuning.tile_items()) {
    with_extent<Tuning.tile_items()>(size - first, [&](auto extent) {
      const auto tile = source.from(first);
      const auto keys = lanewise::load<Tuning.items, rank_arrangement<Tuning.rank>>(block, tile.keys, extent);
      distribute_tile(
          keys, tile, target, digit_of_pass(digit, Tuning.radix_bits, 0), scratch.distribute, extent,
          [](unsigned /*digit*/, unsigned /*count*/) {}, place_of);
    });
    block.sync();  // The tile has left the scratch, and is in the target before the next pass reads that.
  }
}

/// Takes a stretch through the order's first `passes` passes. The scratch may be used again at once.
template <unsigned Wave, tuning Tuning, class Key, class Value>
LANEWISE_DEVICE void sort_by_block(const sort_buffers<Key, Value>& buffers, std::size_t size,
                                   const radix_order<Key>& order, unsigned passes,
                                   block_pass_scratch<Wave, Tuning, Key, Value>& scratch) {
  for (unsigned pass = 0; pass < passes; ++pass)
    sort_by_digit(buffers.source(pass), buffers.target(pass), size, order_of_pass(order, Tuning.radix_bits, pass),
                  scratch);
}

}  // namespace lanewise::detail
