#pragma once

#include <cstddef>
#include <vector>

namespace oracle {

/// Flag i is `test(item i)`.
template <class T, class Test>
std::vector<bool> flags_of(const std::vector<T>& items, Test test) {
  std::vector<bool> flags;
  for (const T& item : items) flags.push_back(test(item));
  return flags;
}

/// Flags the first item, and each that is not `equal` to the one before.
template <class T, class Equal>
std::vector<bool> run_heads(const std::vector<T>& items, Equal equal) {
  std::vector<bool> flags;
  for (std::size_t i = 0; i < items.size(); ++i) flags.push_back(i == 0 || !equal(items[i - 1], items[i]));
  return flags;
}

/// Flags the last item, and each that is not `equal` to the one after.
template <class T, class Equal>
std::vector<bool> run_tails(const std::vector<T>& items, Equal equal) {
  std::vector<bool> flags;
  for (std::size_t i = 0; i < items.size(); ++i)
    flags.push_back(i + 1 == items.size() || !equal(items[i], items[i + 1]));
  return flags;
}

/// The items whose flag is `wanted`, in order.
template <class T>
std::vector<T> select(const std::vector<T>& items, const std::vector<bool>& flags, bool wanted = true) {
  std::vector<T> kept;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (flags[i] == wanted) kept.push_back(items[i]);
  }
  return kept;
}

/// The flagged items in order, then the others from last to first.
template <class T>
std::vector<T> partition(const std::vector<T>& items, const std::vector<bool>& flags) {
  std::vector<T> all = select(items, flags);
  for (std::size_t i = items.size(); i > 0; --i) {
    if (!flags[i - 1]) all.push_back(items[i - 1]);
  }
  return all;
}

}  // namespace oracle
