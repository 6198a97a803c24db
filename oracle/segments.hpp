#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace oracle {

/// Empty unless `begin < end`.
struct span {
  std::size_t begin;
  std::size_t end;
};

/// A run begins at the first item and at each head.
inline std::vector<span> runs_from_heads(const std::vector<bool>& heads) {
  std::vector<span> runs;
  for (std::size_t i = 0; i < heads.size(); ++i) {
    if (i == 0 || heads[i]) runs.push_back({i, i});
    ++runs.back().end;
  }
  return runs;
}

inline std::vector<bool> covered_by(const std::vector<span>& segments, std::size_t size) {
  std::vector<bool> covered(size);
  for (const span& each : segments) {
    for (std::size_t i = each.begin; i < each.end; ++i) covered[i] = true;
  }
  return covered;
}

/// With no initial value, no segment may be empty.
template <class T, class Op>
std::vector<T> reduce_segments(const std::vector<T>& items, const std::vector<span>& segments, std::optional<T> initial,
                               Op op) {
  std::vector<T> totals;
  for (const span& each : segments) {
    std::optional<T> total = initial;
    for (std::size_t i = each.begin; i < each.end; ++i) total = total ? op(*total, items[i]) : items[i];
    totals.push_back(total.value());
  }
  return totals;
}

/// The scan is exclusive if it has an initial value. Items outside the segments stay.
template <class T, class Op>
std::vector<T> scan_segments(std::vector<T> items, const std::vector<span>& segments, std::optional<T> initial, Op op) {
  for (const span& each : segments) {
    std::optional<T> total = initial;
    for (std::size_t i = each.begin; i < each.end; ++i) {
      const T next = total ? op(*total, items[i]) : items[i];
      items[i] = initial ? *total : next;
      total = next;
    }
  }
  return items;
}

}  // namespace oracle
