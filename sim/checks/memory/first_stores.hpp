#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include <cstddef>
#include <cstdint>

#include "events/events.hpp"

namespace lanewise::sim::detail {

/// The words whose first write was an atomic or volatile store. A stale load may still see what lay there before.
class first_stores {
 public:
  void add(const access_event& store, bool is_first) {
    if (is_first) {
      if (store_counts_.size() == most_words) clear();
      store_counts_[store.address] = 1;
    } else if (const auto word = store_counts_.find(store.address); word != store_counts_.end()) {
      if (++word->second > max_age) store_counts_.erase(word);
    }
  }

  [[nodiscard]] bool are_all_missed_by(const access_event& load) const {
    if (load.age == 0) return false;
    const auto word = store_counts_.find(load.address);
    return word != store_counts_.end() && load.age == word->second;
  }

  [[nodiscard]] bool empty() const { return store_counts_.empty(); }

  void clear() {
    if (!store_counts_.empty()) store_counts_ = {};
  }

 private:
  static constexpr std::size_t most_words = std::size_t{1} << 16U;

  boost::unordered_flat_map<std::uintptr_t, unsigned> store_counts_;
};

}  // namespace lanewise::sim::detail
