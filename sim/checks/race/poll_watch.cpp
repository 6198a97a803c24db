#include "checks/race/poll_watch.hpp"

#include <algorithm>

#include "events/memory_model.hpp"

namespace lanewise::sim::detail::race {

void poll_watch::clear() {
  last_loads_.clear();
  if (!heard_.empty()) heard_ = {};
}

void poll_watch::on_signal_load(const access_event& access, call_chain site, moment last_barrier, load_sites& sites) {
  if (last_loads_.empty()) last_loads_.resize(access.lane->block->launch->threads);
  const last_load now{access.address, peek(access.address, std::min(access.size, sizeof(std::uint64_t))),
                      access.lane->branches, site, last_barrier};
  last_load& last = last_loads_[access.lane->id.thread];
  if (last.address == now.address && last.value == now.value && last.site == site && last.last_barrier == last_barrier)
    sites.spinning.insert(site);
  last = now;
}

void poll_watch::end_poll(const lane_info& lane, load_sites& sites) {
  last_load& last = last_loads_[lane.id.thread];
  // A host compiler's code never counts a branch, and so gives no evidence.
  if (last.branches != 0 && last.branches == lane.branches) sites.straight.insert(last.site);
  last = {};
}

void poll_watch::hear(const access_record& store, const access_record& load, std::uintptr_t address) {
  signal& latest = heard_[store.block];
  if (store.when >= latest.when) latest = {store.when, load.site, address};
}

bool poll_watch::was_announced(const access_record& store, const access_record& load, std::uintptr_t address) const {
  const auto found = heard_.find(store.block);
  if (found == heard_.end()) return false;
  const signal& latest = found->second;
  return latest.when > store.when && latest.load_site != load.site && latest.address != address;
}

}  // namespace lanewise::sim::detail::race
