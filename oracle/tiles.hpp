#pragma once

// What the small block and warp primitives make of one tile.

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace oracle {

/// Result b counts the items that equal b.
template <class Count, class Bin>
std::vector<Count> bin_counts(const std::vector<Bin>& items, std::size_t bins) {
  std::vector<Count> counts(bins);
  for (std::size_t bin = 0; bin < bins; ++bin) {
    for (const Bin item : items) counts[bin] += std::cmp_equal(item, bin) ? 1 : 0;
  }
  return counts;
}

/// Result i is `op(item i, item i + side)`, or item i if there is no such neighbour.
template <class T, class Op>
std::vector<T> with_neighbours(const std::vector<T>& items, int side, Op op) {
  std::vector<T> results = items;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const std::size_t other = i + static_cast<std::size_t>(side);
    if (other < items.size()) results[i] = op(items[i], items[other]);
  }
  return results;
}

/// For each decoded item, its run and its place in that run.
struct decoded_runs {
  std::vector<unsigned> runs;
  std::vector<unsigned> offsets;
};

inline decoded_runs decode_runs(const std::vector<std::uint8_t>& lengths) {
  decoded_runs decoded;
  for (unsigned run = 0; run < lengths.size(); ++run) {
    for (unsigned offset = 0; offset < lengths[run]; ++offset) {
      decoded.runs.push_back(run);
      decoded.offsets.push_back(offset);
    }
  }
  return decoded;
}

/// The lengths of the segments that flags mark, at their first items or else at their last.
inline std::vector<unsigned> segment_lengths(const std::vector<std::uint8_t>& flags, bool mark_heads) {
  std::vector<unsigned> lengths;
  for (std::size_t i = 0; i < flags.size(); ++i) {
    if (i == 0 || flags[mark_heads ? i : i - 1] != 0) lengths.push_back(0);
    ++lengths.back();
  }
  return lengths;
}

}  // namespace oracle
