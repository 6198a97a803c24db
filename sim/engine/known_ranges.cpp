#include "engine/known_ranges.hpp"

namespace lanewise::sim::detail {

constinit known_ranges launch_ranges;

const known_range* known_ranges::search(std::uint8_t& latest, std::uintptr_t address, std::size_t size) const {
  for (const known_range& each : ranges_) {
    if (!each.holds(address, size)) continue;
    latest = static_cast<std::uint8_t>(&each - ranges_.data());
    return &each;
  }
  return nullptr;
}

void known_ranges::learn(const event_stream& events, const access_event& access) {
  const place& where = access.place;
  const bool has_bounds =
      where.region == region::allocation || where.region == region::static_storage || is_shared(where);
  // The lanes of a wave all begin an atomic operation before the first of them makes it.
  if (!has_bounds || find(access.site.pc, access.address, access.size, 1) != nullptr) return;
  address_range range{where.base, where.base + where.size};
  const observer_set audience = events.audience_of(access, range);
  const known_range found{range.begin, range.end - range.begin, where, audience};
  if (found.holds(access.address, access.size)) ranges_[learnt_++ % ranges_.size()] = found;
}

}  // namespace lanewise::sim::detail
