#pragma once

#include <cstddef>
#include <vector>

namespace oracle {

/// Result i is item `source(i)`, or item i if there is no such item.
template <class T, class Source>
std::vector<T> shuffle(const std::vector<T>& items, Source source) {
  std::vector<T> results = items;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (const std::size_t from = source(i); from < items.size()) results[i] = items[from];
  }
  return results;
}

/// Item i becomes result `ranks[i]`.
template <class T, class Rank>
std::vector<T> scatter(const std::vector<T>& items, const std::vector<Rank>& ranks) {
  std::vector<T> results = items;
  for (std::size_t i = 0; i < items.size(); ++i) results.at(ranks[i]) = items[i];
  return results;
}

}  // namespace oracle
