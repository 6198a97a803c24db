#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

namespace lanewise::sim::detail::tracing {

using index_range = std::pair<std::uint64_t, std::uint64_t>;  ///< Half open.

/// Which blocks of a launch have started. A sparse bitmap, since a grid can be far larger than the part that runs.
class started_blocks {
 public:
  void add(std::uint64_t index) { chunks_[index / chunk_size].set(index % chunk_size); }

  /// The first `most` ranges of blocks that have not started, in a grid of `blocks`.
  [[nodiscard]] std::vector<index_range> gaps(std::uint64_t blocks, std::size_t most) const {
    std::vector<index_range> found;
    std::uint64_t next = 0;
    for (const auto& [chunk, bits] : chunks_) {
      for (std::size_t bit = 0; bit < chunk_size && found.size() < most; ++bit) {
        if (!bits[bit]) continue;
        const std::uint64_t index = (chunk * chunk_size) + bit;
        if (index != next) found.emplace_back(next, index);
        next = index + 1;
      }
    }
    if (next != blocks && found.size() < most) found.emplace_back(next, blocks);
    return found;
  }

 private:
  static constexpr std::size_t chunk_size = 512;

  std::map<std::uint64_t, std::bitset<chunk_size>> chunks_;
};

}  // namespace lanewise::sim::detail::tracing
