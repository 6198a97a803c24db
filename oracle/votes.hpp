#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace oracle {

/// Bit i is set if item i passes `test`. There are at most 64 items.
template <class T, class Test>
std::uint64_t ballot(const std::vector<T>& items, Test test) {
  std::uint64_t mask = 0;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (test(items[i])) mask |= std::uint64_t{1} << i;
  }
  return mask;
}

/// Bit i is set if item i equals item `lane`.
template <class T>
std::uint64_t match(const std::vector<T>& items, std::size_t lane) {
  return ballot(items, [&](const T& item) { return item == items[lane]; });
}

}  // namespace oracle
