#include "engine/known_ranges.hpp"

#include <utility>

#include "base/lane_set.hpp"

namespace lanewise::sim::detail {

constinit known_ranges launch_ranges;

void known_ranges::begin_launch() {
  ranges_ = {};
  for (std::size_t word = 0; word < used_sites_.size(); ++word) {
    for (const unsigned bit : each_of{std::exchange(used_sites_[word], 0)}) sites_[word * 64 + bit].pc = 0;
  }
}

void known_ranges::switch_to(unsigned slot) {
  for (known_range& each : ranges_) {
    if (is_shared(each.place) && (each.slot == slot_ || each.slot == slot)) std::swap(each.size, each.hidden_size);
  }
  for (std::size_t word = 0; word < shared_sites_.size(); ++word) {
    for (const unsigned bit : each_of{std::exchange(shared_sites_[word], 0)}) sites_[word * 64 + bit].pc = 0;
  }
  slot_ = slot;
}

void known_ranges::keep_site(const event_stream& events, const access_event& access, const known_range& range) {
  // A module's segment also holds the lanes' coordinates and the constants, which take other paths. And each shared
  // variable must be seen once to count against the limit.
  if (range.place.region == region::static_storage ||
      (range.place.region == region::static_shared && range.size == range.place.size))
    return;
  known_site site{.pc = access.site.pc, .first = range.begin, .span = range.size - access.size, .event = access};
  std::size_t count = 0;
  for (const unsigned index : each_of{access.audience}) {
    if (count + 1 == site.audience.size()) return;
    site.audience.at(count++) = events.observer_at(index);
  }
  const std::size_t place = place_of(access.site.pc, access.kind);
  sites_[place] = site;
  used_sites_[place / 64] |= only(place % 64);
  if (is_shared(range.place)) shared_sites_[place / 64] |= only(place % 64);
}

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
  const known_range found{range.begin, range.end - range.begin, where, audience, 0, slot_};
  if (found.holds(access.address, access.size)) ranges_[learnt_++ % ranges_.size()] = found;
}

}  // namespace lanewise::sim::detail
