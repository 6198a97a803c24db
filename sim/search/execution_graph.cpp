#include "search/execution_graph.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace lanewise::sim::detail {
namespace {

// Nothing is mapped this low. A block's place is one more than its slot.
constexpr std::uintptr_t device_sequence = 0;

constexpr std::size_t widest_access = 16;

void insert(auto& places, std::uintptr_t address) {
  if (std::ranges::count(places, address) == 0) places.push_back(address);
}

}  // namespace

footprint::footprint(std::span<const access_event> signals) {
  for (const access_event& signal : signals) {
    if (signal.size != 0) insert(signal.kind == access_kind::read ? reads : writes, signal.address);
    if (!signal.sequential) continue;
    insert(writes, device_sequence + 1 + signal.lane->block->slot);
    if (signal.scope != memory_scope::block) insert(writes, device_sequence);
  }
}

bool footprint::writes_with(const footprint& other) const {
  return std::ranges::find_first_of(writes, other.writes) != writes.end();
}

void execution_graph::clear() {
  steps_.clear();
  waves_ = {};
  places_.clear();
}

void execution_graph::join(clock& into, const clock& other) {
  std::ranges::transform(into, other, into.begin(), std::ranges::max);
}

std::vector<step_race> execution_graph::add_step(unsigned wave, const footprint& touched) {
  const std::size_t index = steps_.size();
  clock& mine = waves_.at(wave);
  const clock before = mine;
  std::vector<std::size_t> rivals;
  for (const std::uintptr_t address : touched.writes) {
    const std::optional<std::size_t> writer = std::exchange(places_[address].last_writer, index);
    if (!writer || precedes(*writer, before)) continue;
    rivals.push_back(*writer);
    join(mine, steps_[*writer].after);
  }
  for (const std::uintptr_t address : touched.writes) {
    std::ranges::copy_if(places_[address].readers, std::back_inserter(rivals),
                         [&](std::size_t reader) { return !precedes(reader, mine); });
  }
  for (const std::uintptr_t address : touched.reads) places_[address].readers.push_back(index);
  mine.at(wave) = static_cast<std::uint16_t>(index + 1);
  steps_.push_back({wave, mine});

  std::vector<step_race> races;
  races.reserve(rivals.size());
  for (const std::size_t rival : rivals) races.push_back({rival, openers(rival)});
  return races;
}

/// The reverse order takes the steps that do not depend on `earlier`, and then the latest. Its openers are the waves
/// whose first step there depends on no other there.
wave_set execution_graph::openers(std::size_t earlier) const {
  std::vector<std::size_t> firsts;
  wave_set seen = 0;
  wave_set found = 0;
  for (std::size_t index = earlier + 1; index < steps_.size(); ++index) {
    const step& next = steps_[index];
    if ((seen & only(next.wave)) != 0 || (index + 1 < steps_.size() && precedes(earlier, next.after))) continue;
    if (std::ranges::none_of(firsts, [&](std::size_t first) { return precedes(first, next.after); }))
      found |= only(next.wave);
    seen |= only(next.wave);
    firsts.push_back(index);
  }
  return found;
}

bool execution_graph::add_access(const access_event& access) {
  place& touched = places_[access.address];
  if (access.kind != access_kind::read) {
    touched.stores.push_back(steps_.size() - 1);
  } else if (access.age < touched.stores.size()) {
    step& latest = steps_.back();
    join(latest.after, steps_[touched.stores[touched.stores.size() - 1 - access.age]].after);
    join(waves_.at(latest.wave), latest.after);
  }
  if (const std::size_t known = std::exchange(touched.size, access.size); known != 0) return known == access.size;
  return std::none_of(places_.lower_bound(access.address - widest_access),
                      places_.lower_bound(access.address + access.size), [&](const auto& other) {
                        return other.first != access.address && other.second.size != 0 &&
                               other.first + other.second.size > access.address;
                      });
}

void execution_graph::add_barrier(unsigned first_wave, unsigned waves) {
  const std::span<clock> members = std::span{waves_}.subspan(first_wave, waves);
  clock met{};
  for (const clock& member : members) join(met, member);
  std::ranges::fill(members, met);
}

unsigned execution_graph::stores_since(std::uintptr_t address, std::size_t first) const {
  const auto found = places_.find(address);
  if (found == places_.end()) return 0;
  const std::vector<std::size_t>& stores = found->second.stores;
  return static_cast<unsigned>(stores.end() - std::ranges::lower_bound(stores, first));
}

}  // namespace lanewise::sim::detail
