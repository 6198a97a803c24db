#pragma once

#include <cstdint>

namespace lanewise::properties {

/// SplitMix64's output number `index`. The same on every host and device, and needs no earlier number.
constexpr std::uint64_t noise(std::uint64_t seed, std::uint64_t index) {
  std::uint64_t bits = seed + (index + 1) * 0x9e3779b97f4a7c15U;
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

}  // namespace lanewise::properties
