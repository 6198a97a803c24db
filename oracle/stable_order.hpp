#pragma once

#include <cstddef>
#include <vector>

namespace oracle {

/// Result i is the index of the key that a stable sort puts in place i.
template <class Key, class Compare>
std::vector<unsigned> stable_order(const std::vector<Key>& keys, Compare goes_before) {
  std::vector<unsigned> order(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    std::size_t place = 0;
    for (std::size_t other = 0; other < keys.size(); ++other) {
      if (other < i ? !goes_before(keys[i], keys[other]) : goes_before(keys[other], keys[i])) ++place;
    }
    order[place] = static_cast<unsigned>(i);
  }
  return order;
}

/// Result i is item `sources[i]`.
template <class T>
std::vector<T> gather(const std::vector<T>& items, const std::vector<unsigned>& sources) {
  std::vector<T> results;
  for (const unsigned source : sources) results.push_back(items.at(source));
  return results;
}

}  // namespace oracle
