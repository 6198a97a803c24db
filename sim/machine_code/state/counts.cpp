#include "machine_code/state/counts.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "machine_code/state/cache.hpp"

namespace lanewise::sim::machine_code {
namespace {

constexpr unsigned banks = 32;

void keep_distinct(std::vector<u64>& numbers) {
  std::ranges::sort(numbers);
  numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
}

void add_covered(std::vector<u64>& pieces, u64 address, unsigned size, unsigned piece_bytes) {
  for (u64 piece = address / piece_bytes; piece <= (address + size - 1) / piece_bytes; ++piece) pieces.push_back(piece);
}

}  // namespace

u64 count_transactions(std::span<const lane_access> accesses, unsigned size) {
  std::vector<u64> lines;
  for (const lane_access& each : accesses) add_covered(lines, each.address, size, line_bytes);
  keep_distinct(lines);
  return lines.size();
}

u64 count_bank_conflicts(std::span<const lane_access> accesses, unsigned size, bool is_atomic) {
  // A cycle serves as many consecutive lanes as fill the banks.
  const unsigned group_lanes = banks / std::bit_ceil((size + 3) / 4);
  u64 conflicts = 0;
  std::vector<u64> words;
  for (auto next = accesses.begin(); next != accesses.end(); words.clear()) {
    for (const unsigned group = next->lane / group_lanes; next != accesses.end() && next->lane / group_lanes == group;)
      add_covered(words, next++->address, size, sizeof(u32));
    if (!is_atomic) keep_distinct(words);
    std::array<unsigned, banks> cycles{};
    for (const u64 word : words) ++cycles[word % banks];
    conflicts += std::ranges::max(cycles) - 1;
  }
  return conflicts;
}

}  // namespace lanewise::sim::machine_code
