#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "order/stream_order.hpp"

namespace lanewise::sim::detail::race {

/// What a copy, a memset, an allocation, a free, a callback or the host does to a range of bytes.
struct range_access {
  race::operation operation{};
  std::uintptr_t begin = 0;
  std::uintptr_t end = 0;
  std::uint64_t allocation = 0;  ///< Tells apart two uses of one address.
  bool writes = false;
  std::string_view action;
  call_site site{};
};

/// The ranges that streams have touched, by address, so that a search costs nothing for the ranges elsewhere.
class range_history {
 public:
  /// Records an access, and drops those that it makes redundant. `known` is what happens before it.
  void add(const range_access& access, const vector_clock& known);

  /// Calls `visit(earlier)` for accesses that conflict with this one and that `known` lacks, until it returns false.
  template <class Visit>
  void for_each_race(const range_access& access, const vector_clock& known, Visit visit) const {
    const auto visit_all = [&](const std::vector<range_access>& accesses) {
      return std::ranges::all_of(accesses, [&](const range_access& earlier) {
        return earlier.allocation != access.allocation || earlier.operation.known_to(known) || visit(earlier);
      });
    };
    for (auto at = segments_.upper_bound(access.begin); at != segments_.end() && at->second.begin < access.end; ++at)
      if (!visit_all(at->second.writes) || (access.writes && !visit_all(at->second.reads))) return;
  }

  [[nodiscard]] bool empty() const { return segments_.empty(); }
  void clear() { segments_.clear(); }

 private:
  /// Bytes that all have the same history.
  struct segment {
    std::uintptr_t begin = 0;
    std::vector<range_access> writes{};
    std::vector<range_access> reads{};
  };

  void split_at(std::uintptr_t address);
  void drop_superseded(const range_access& write, const vector_clock& known);

  std::map<std::uintptr_t, segment> segments_;  ///< By their ends. They do not overlap.
};

}  // namespace lanewise::sim::detail::race
