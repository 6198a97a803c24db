#pragma once

// Levels and samples are whole numbers here. A float that is a whole number of some unit can be counted in that unit.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace oracle {

using whole_number = __int128_t;

/// The least whole number in each of `bins` equal parts of [lower, upper), and then `upper`.
inline std::vector<whole_number> even_levels(std::size_t bins, whole_number lower, whole_number upper) {
  const auto parts = static_cast<whole_number>(bins);
  std::vector<whole_number> levels;
  for (whole_number part = 0; part <= parts; ++part)
    levels.push_back(lower + (((upper - lower) * part + parts - 1) / parts));
  return levels;
}

/// Bin b holds the samples from level b up to level b + 1.
inline std::vector<std::uint64_t> histogram(std::vector<whole_number> samples,
                                            const std::vector<whole_number>& levels) {
  std::ranges::sort(samples);
  std::vector<std::uint64_t> counts(levels.size() - 1);
  std::size_t bin = 0;
  for (const whole_number sample : samples) {
    while (bin < counts.size() && sample >= levels[bin + 1]) ++bin;
    if (bin < counts.size() && sample >= levels[bin]) ++counts[bin];
  }
  return counts;
}

}  // namespace oracle
