#pragma once

#include <cstddef>
#include <vector>

namespace oracle {

/// Result i combines items 0 to i, from the left.
template <class T, class Op>
std::vector<T> inclusive_scan(std::vector<T> items, Op op) {
  for (std::size_t i = 1; i < items.size(); ++i) items[i] = op(items[i - 1], items[i]);
  return items;
}

/// Result i combines `initial` and items 0 to i.
template <class T, class Op>
std::vector<T> inclusive_scan(std::vector<T> items, T initial, Op op) {
  for (T& item : items) item = initial = op(initial, item);
  return items;
}

/// Result i combines `initial` and the items before i.
template <class T, class Op>
std::vector<T> exclusive_scan(std::vector<T> items, T initial, Op op) {
  for (T& item : items) {
    const T next = op(initial, item);
    item = initial;
    initial = next;
  }
  return items;
}

/// Combines `initial` and every item, from the left.
template <class T, class Op>
T reduce(const std::vector<T>& items, T initial, Op op) {
  for (const T& item : items) initial = op(initial, item);
  return initial;
}

/// Combines one or more items, from the left.
template <class T, class Op>
T reduce(const std::vector<T>& items, Op op) {
  T total = items.at(0);
  for (std::size_t i = 1; i < items.size(); ++i) total = op(total, items[i]);
  return total;
}

}  // namespace oracle
