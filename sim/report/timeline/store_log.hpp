#pragma once

#include <boost/container/static_vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>

#include "report/timeline/history.hpp"

namespace lanewise::sim::detail::tracing {

struct logged_store {
  std::uint64_t value = 0;
  std::optional<position_in_run> origin{};  ///< Unset for what the word held at first.
  std::optional<unsigned> tile{};           ///< The tile whose state the library published by it.
};

/// The last few stores of a launch to each word that threads signal through, to tell which one a poll saw.
class store_log {
 public:
  void clear() { words_.clear(); }
  [[nodiscard]] bool watches(std::uintptr_t address) const { return words_.contains(address); }

  void watch(std::uintptr_t address, std::uint64_t value) {
    // Waits are on recent words, so forgetting all at once loses few.
    if (words_.size() == most_words && !watches(address)) clear();
    words_.try_emplace(address, newest_first{logged_store{value}});
  }

  /// The word must be watched.
  void add(std::uintptr_t address, const logged_store& store) {
    newest_first& stores = words_.at(address);
    if (stores.size() == newest_first::static_capacity) stores.pop_back();
    stores.insert(stores.begin(), store);
  }

  /// The store that a load of this age sees, if it is known.
  [[nodiscard]] const logged_store* seen(std::uintptr_t address, unsigned age) const {
    const auto found = words_.find(address);
    return found != words_.end() && age < found->second.size() ? &found->second[age] : nullptr;
  }

 private:
  using newest_first = boost::container::static_vector<logged_store, 4>;
  static constexpr std::size_t most_words = 50'000;

  boost::unordered_flat_map<std::uintptr_t, newest_first> words_;
};

}  // namespace lanewise::sim::detail::tracing
