#include "checks/race/range_history.hpp"

#include <algorithm>
#include <iterator>

namespace lanewise::sim::detail::race {

void range_history::split_at(std::uintptr_t address) {
  const auto holder = segments_.upper_bound(address);
  if (holder == segments_.end() || holder->second.begin >= address) return;
  segments_.emplace_hint(holder, address, holder->second);
  holder->second.begin = address;
}

void range_history::drop_superseded(const range_access& write, const vector_clock& known) {
  const auto is_superseded = [&](const range_access& earlier) {
    return earlier.allocation != write.allocation || earlier.operation.known_to(known);
  };
  for (auto at = segments_.upper_bound(write.begin); at != segments_.end() && at->first <= write.end;) {
    std::erase_if(at->second.writes, is_superseded);
    std::erase_if(at->second.reads, is_superseded);
    at = at->second.writes.empty() && at->second.reads.empty() ? segments_.erase(at) : std::next(at);
  }
}

void range_history::add(const range_access& access, const vector_clock& known) {
  split_at(access.begin);
  split_at(access.end);
  if (access.writes) drop_superseded(access, known);
  auto at = segments_.upper_bound(access.begin);
  for (std::uintptr_t begin = access.begin; begin < access.end; begin = at++->first) {
    if (at == segments_.end() || at->second.begin > begin) {
      const std::uintptr_t end = at == segments_.end() ? access.end : std::min(access.end, at->second.begin);
      at = segments_.emplace_hint(at, end, segment{begin});
    }
    std::vector<range_access>& same_kind = access.writes ? at->second.writes : at->second.reads;
    while (!same_kind.empty() && same_kind.back().operation.known_to(known)) same_kind.pop_back();
    same_kind.push_back(access);
  }
}

}  // namespace lanewise::sim::detail::race
