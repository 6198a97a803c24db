#include "engine/weak_memory/store_history.hpp"

#include <algorithm>

namespace lanewise::sim::detail {

location* store_history::find(const access_event& access) {
  const std::uintptr_t end = access.address + access.size;
  const auto overlaps = [&](const location& old) {
    return old.address < end && access.address < old.address + old.size;
  };
  for (std::uintptr_t word = access.address / word_bytes; word * word_bytes < end; ++word) {
    const auto found = by_word_.find(word);
    if (found == by_word_.end()) continue;
    auto& locations = found->second;
    for (location& old : locations)
      if (old.address == access.address && old.size == access.size) return &old;
    locations.erase(std::ranges::remove_if(locations, overlaps).begin(), locations.end());
  }
  return nullptr;
}

location& store_history::add(const access_event& access, std::uint32_t serial) {
  return by_word_[access.address / word_bytes].emplace_back(
      location{.address = access.address, .size = access.size, .serial = serial});
}

void store_history::clear() {
  if (!by_word_.empty()) by_word_ = {};
}

}  // namespace lanewise::sim::detail
