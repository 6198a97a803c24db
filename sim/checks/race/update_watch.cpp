#include "checks/race/update_watch.hpp"

#include <algorithm>
#include <cstring>
#include <functional>
#include <string_view>
#include <utility>

namespace lanewise::sim::detail::race {
namespace {

/// After this many loads of one value, a thread whose variables have stopped changing is waiting.
constexpr unsigned repeats_of_a_wait = 4096;

std::uint64_t value_at(std::uintptr_t address, std::size_t size) {
  const auto* const bytes = reinterpret_cast<const void*>(address);
  // Most loads are of one word, and a call to memcpy would cost more than all the rest.
  if (std::uint32_t word = 0; size == sizeof word) {
    std::memcpy(&word, bytes, sizeof word);
    return word;
  }
  std::uint64_t value = 0;
  std::memcpy(&value, bytes, size);
  return value;
}

}  // namespace

bool update_sites::is_first_guess(call_chain load) const {
  return !waiting.contains(load) && (guessing.contains(load) || guessing_code.contains(innermost_address(load)));
}

bool update_sites::chooses_a_winner(call_chain store) const {
  const auto lost = abandoned.find(store);
  return read_back.contains(store) && (lost == abandoned.end() || lost->second == 0);
}

void update_watch::begin(unsigned threads) {
  if (threads_.size() < threads) threads_.resize(threads);
  landing_.reset();
  for (unsigned thread = 0; thread < threads; ++thread) {
    thread_notes& notes = threads_[thread];
    notes.load_sites = {};
    notes.next_load = 0;
    notes.volatile_store = call_chain::empty;
    notes.overwritten = call_chain::empty;
    notes.stores.clear();
    notes.later_stores.clear();
    notes.earlier_loads.clear();
  }
}

void update_watch::note_landed_update() {
  if (!landing_) return;
  thread_notes& notes = threads_[landing_->thread];
  notes.stored = value_at(notes.stored_at, landing_->size);
  landing_.reset();
}

void update_watch::note_read_back(thread_notes& notes, const access_event& load, call_chain store,
                                  update_sites& sites) {
  sites.read_back.insert(store);
  if (notes.update_load == call_chain::empty || value_at(load.address, load.size) == notes.stored) return;
  ++sites.abandoned[store];
  notes.overwritten = store;
  notes.overwritten_at = load.address;
}

void update_watch::on_load(const access_event& load, call_chain site, moment when, moment last_barrier,
                           update_sites& sites) {
  note_landed_update();
  thread_notes& notes = threads_[load.lane->id.thread];
  const call_chain store = std::exchange(notes.volatile_store, call_chain::empty);
  if (load.size > sizeof(std::uint64_t)) {
    ++notes.progress;
    return;
  }
  if (store != call_chain::empty && load.address == notes.stored_at && site != notes.update_load &&
      last_barrier == notes.last_barrier) {
    note_read_back(notes, load, store, sites);
  }
  const std::uint64_t value = value_at(load.address, load.size);

  auto index = static_cast<std::size_t>(std::ranges::find(notes.load_sites, site) - notes.load_sites.begin());
  const bool is_new = index == recent_loads;
  if (is_new) index = notes.next_load++ % recent_loads;
  load_note& note = notes.loads[index];
  if (const call_chain evicted = std::exchange(notes.load_sites[index], site); is_new && evicted != call_chain::empty)
    notes.earlier_loads.insert_or_assign(evicted, note);
  if (is_new || note.address != load.address || note.value != value) ++notes.progress;
  const bool repeats = note.progress == notes.progress && note.when == when;
  note = {.address = load.address,
          .value = value,
          .stretch = load.stretch,
          .progress = notes.progress,
          .site = load.site,
          .when = when,
          .repeats = static_cast<std::uint16_t>(repeats ? note.repeats + 1 : 0),
          .size = static_cast<std::uint8_t>(load.size),
          .is_stale = load.age != 0};
  // A loop that skips updates which would change nothing also keeps loading one value, but its counter moves on.
  if (note.repeats != repeats_of_a_wait - 1 && note.repeats != repeats_of_a_wait) return;
  const std::size_t locals = std::hash<std::string_view>{}(load.locals);
  if (note.repeats != repeats_of_a_wait) {
    notes.locals[index] = locals;
  } else if (notes.locals[index] == locals) {
    sites.waiting.insert(site);
  }
}

void update_watch::on_compare_and_swap(const access_event& swap, update_sites& sites) const {
  const thread_notes& notes = threads_[swap.lane->id.thread];
  bool has_guess = false;
  const auto consider = [&](call_chain site, const load_note& note) {
    if (note.address != swap.address || note.size != swap.size || (note.value != swap.expected && !note.is_stale))
      return;
    has_guess = true;
    sites.guessing.insert(site);
    if (note.site.callers == swap.site.callers) sites.guessing_code.insert(note.site.pc);
  };
  for (std::size_t index = 0; index < recent_loads && notes.load_sites[index] != call_chain::empty; ++index)
    consider(notes.load_sites[index], notes.loads[index]);
  if (has_guess) return;
  for (const auto& [site, note] : notes.earlier_loads) consider(site, note);
}

std::optional<std::uint64_t> update_watch::on_store(const access_event& store, call_chain site, moment when,
                                                    moment last_barrier, update_sites& sites) {
  note_landed_update();
  thread_notes& notes = threads_[store.lane->id.thread];
  ++notes.progress;
  if (std::exchange(notes.last_barrier, last_barrier) != last_barrier) {
    notes.stores.clear();
    notes.later_stores.clear();
  }
  std::vector<store_note>& kept = notes.stores.size() < most_stores ? notes.stores : notes.later_stores[site];
  if (kept.size() < most_stores)
    kept.push_back({store.address, store.step, site, static_cast<std::uint32_t>(store.size)});
  if (notes.overwritten == site && notes.overwritten_at == store.address)
    --sites.abandoned[std::exchange(notes.overwritten, call_chain::empty)];
  notes.volatile_store = store.mode == access_mode::volatile_ ? site : call_chain::empty;
  notes.stored_at = store.address;
  notes.update_load = call_chain::empty;

  // Code that was built without the basic-block hook never counts a branch, and so gives no evidence.
  if (store.lane->branches == 0) return std::nullopt;
  for (std::size_t index = 0; index < recent_loads && notes.load_sites[index] != call_chain::empty; ++index) {
    const load_note& note = notes.loads[index];
    if (note.address == store.address && note.size == store.size && note.stretch == store.stretch &&
        note.when == when) {
      notes.update_load = notes.load_sites[index];
      if (store.mode == access_mode::volatile_) landing_ = landing_update{store.lane->id.thread, store.size};
      return note.value;
    }
  }
  return std::nullopt;
}

bool update_watch::has_made(unsigned thread, const access_event& store, call_chain site) const {
  const auto matches = [&](const store_note& note) {
    return note.site == site && note.step == store.step && note.address < store.address + store.size &&
           store.address < note.address + note.size;
  };
  const thread_notes& notes = threads_[thread];
  if (std::ranges::any_of(notes.stores, matches)) return true;
  const auto later = notes.later_stores.find(site);
  return later != notes.later_stores.end() && std::ranges::any_of(later->second, matches);
}

}  // namespace lanewise::sim::detail::race
