#include "checks/race/update_watch.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace lanewise::sim::detail::race {
namespace {

/// A loop that skips updates which would change nothing also loads one value again and again, but seldom this often.
constexpr unsigned repeats_of_a_wait = 4096;

std::uint64_t value_at(const access_event& load) {
  const auto* const bytes = reinterpret_cast<const void*>(load.address);
  // Most loads are of one word, and a call to memcpy would cost more than all the rest.
  if (std::uint32_t word = 0; load.size == sizeof word) {
    std::memcpy(&word, bytes, sizeof word);
    return word;
  }
  std::uint64_t value = 0;
  std::memcpy(&value, bytes, load.size);
  return value;
}

}  // namespace

bool update_sites::is_first_guess(call_chain load) const {
  return !waiting.contains(load) && (guessing.contains(load) || guessing_code.contains(innermost_address(load)));
}

void update_watch::begin(unsigned threads) {
  if (threads_.size() < threads) threads_.resize(threads);
  for (unsigned thread = 0; thread < threads; ++thread) {
    thread_notes& notes = threads_[thread];
    notes.load_sites = {};
    notes.next_load = 0;
    notes.volatile_store = call_chain::empty;
    notes.stores.clear();
  }
}

void update_watch::on_load(const access_event& load, call_chain site, moment when, update_sites& sites) {
  thread_notes& notes = threads_[load.lane->id.thread];
  if (const call_chain store = std::exchange(notes.volatile_store, call_chain::empty);
      store != call_chain::empty && load.address == notes.stored_at && site != notes.update_load) {
    sites.read_back.insert(store);
  }
  if (load.size > sizeof(std::uint64_t)) return;
  const std::uint64_t value = value_at(load);

  auto index = static_cast<std::size_t>(std::ranges::find(notes.load_sites, site) - notes.load_sites.begin());
  const bool is_new = index == recent_loads;
  if (is_new) index = notes.next_load++ % recent_loads;
  notes.load_sites[index] = site;
  load_note& note = notes.loads[index];
  const bool repeats = !is_new && note.address == load.address && note.value == value && note.when == when;
  note = {.address = load.address,
          .value = value,
          .branches = load.lane->branches,
          .site = load.site,
          .when = when,
          .repeats = static_cast<std::uint16_t>(repeats ? note.repeats + 1 : 0),
          .size = static_cast<std::uint8_t>(load.size),
          .is_stale = load.age != 0};
  if (note.repeats == repeats_of_a_wait) sites.waiting.insert(site);
}

void update_watch::on_compare_and_swap(const access_event& swap, update_sites& sites) const {
  const thread_notes& notes = threads_[swap.lane->id.thread];
  for (std::size_t index = 0; index < recent_loads && notes.load_sites[index] != call_chain::empty; ++index) {
    const load_note& note = notes.loads[index];
    if (note.address != swap.address || note.size != swap.size || (note.value != swap.expected && !note.is_stale))
      continue;
    sites.guessing.insert(notes.load_sites[index]);
    if (note.site.callers == swap.site.callers) sites.guessing_code.insert(note.site.pc);
  }
}

std::optional<std::uint64_t> update_watch::on_store(const access_event& store, call_chain site, moment when,
                                                    moment last_barrier) {
  thread_notes& notes = threads_[store.lane->id.thread];
  if (std::exchange(notes.last_barrier, last_barrier) != last_barrier) notes.stores.clear();
  if (notes.stores.size() < most_stores)
    notes.stores.push_back({store.address, store.step, site, static_cast<std::uint32_t>(store.size)});
  notes.volatile_store = store.mode == access_mode::volatile_ ? site : call_chain::empty;
  notes.stored_at = store.address;
  notes.update_load = call_chain::empty;

  // Code that was built without the basic-block hook never counts a branch, and so gives no evidence.
  if (store.lane->branches == 0) return std::nullopt;
  for (std::size_t index = 0; index < recent_loads && notes.load_sites[index] != call_chain::empty; ++index) {
    const load_note& note = notes.loads[index];
    if (note.address == store.address && note.size == store.size && note.branches == store.lane->branches &&
        note.when == when) {
      notes.update_load = notes.load_sites[index];
      return note.value;
    }
  }
  return std::nullopt;
}

bool update_watch::has_made(unsigned thread, const access_event& store, call_chain site) const {
  return std::ranges::any_of(threads_[thread].stores, [&](const store_note& note) {
    return note.site == site && note.step == store.step && note.address < store.address + store.size &&
           store.address < note.address + note.size;
  });
}

}  // namespace lanewise::sim::detail::race
