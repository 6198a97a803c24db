#pragma once

#include <lanewise/block/histogram.hpp>
#include <lanewise/cub/collective.hpp>

namespace lanewise::cub {

/// Both count with atomics.
enum BlockHistogramAlgorithm : std::uint8_t { BLOCK_HISTO_SORT, BLOCK_HISTO_ATOMIC };

template <std::integral T, int X, int Count, int Bins, BlockHistogramAlgorithm Algorithm = BLOCK_HISTO_SORT, int Y = 1,
          int Z = 1>
class BlockHistogram : public detail::block_collective<BlockHistogram<T, X, Count, Bins, Algorithm, Y, Z>,
                                                       detail::needs_nothing, X, Y, Z> {
  using base = typename BlockHistogram::block_collective;
  using block_type = typename base::block_type;

 public:
  using base::base;

  template <bin_counter Counter>
  LANEWISE_DEVICE void InitHistogram(Counter* counts) {
    lanewise::clear_histogram(block_type{}, counts, Bins);
  }

  template <bin_counter Counter>
  LANEWISE_DEVICE void Histogram(T (&items)[Count], Counter* counts) {
    lanewise::histogram(block_type{}, detail::from_array(block_type{}, items), counts, Bins);
  }

  template <bin_counter Counter>
  LANEWISE_DEVICE void Composite(T (&items)[Count], Counter* counts) {
    const block_type block;
    // CUB's sorting method has barriers of its own, so its callers need none after InitHistogram.
    if constexpr (Algorithm == BLOCK_HISTO_SORT) block.sync();
    lanewise::add_to_histogram<memory_scope::device>(block, detail::from_array(block, items), counts, Bins);
    if constexpr (Algorithm == BLOCK_HISTO_SORT) block.sync();  // Every item is counted before any count is read.
  }
};

}  // namespace lanewise::cub
