#include "checks/race/update_watch.hpp"

#include <algorithm>
#include <utility>

#include "debuginfo/symbols.hpp"
#include "engine/fingerprint.hpp"
#include "events/memory_model.hpp"

namespace lanewise::sim::detail::race {
namespace {

/// After this many loads of one value, a thread whose variables have stopped changing is waiting.
constexpr unsigned repeats_of_a_wait = 4096;

std::uint8_t tag_of(std::uintptr_t address) { return static_cast<std::uint8_t>(address * 0x9e3779b97f4a7c15 >> 56U); }

/// Whether a load is another inlined copy of one that a compare-and-swap in the same function has expected.
bool is_copy_of_guess(std::uintptr_t load, std::uintptr_t guess, std::uintptr_t swap) {
  const std::vector<source_frame> copy = resolve(load);
  const std::vector<source_frame> original = resolve(guess);
  const std::vector<source_frame>& swapping = resolve(swap);
  return !copy.empty() && !original.empty() && copy.front() == original.front() && original.size() <= swapping.size() &&
         std::equal(original.rbegin(), original.rend() - 1, swapping.rbegin());
}

}  // namespace

bool update_sites::is_first_guess(call_chain load) const {
  if (waiting.contains(load)) return false;
  return guessing.contains(load) || std::ranges::any_of(guessing_code, [load](const auto& guess) {
           return guess.first == innermost_address(load) ||
                  is_copy_of_guess(innermost_address(load), guess.first, guess.second);
         });
}

bool update_sites::chooses_a_winner(call_chain store) const {
  const auto lost = abandoned.find(store);
  return read_back.contains(store) && (lost == abandoned.end() || lost->second == 0);
}

void update_watch::begin(unsigned threads) {
  if (threads_.size() < threads) {
    threads_.resize(threads);
    details_.resize(threads);
  }
  landing_.reset();
  stores_kept_ = 0;
  stores_since_ = 0;
  for (unsigned thread = 0; thread < threads; ++thread) {
    if (threads_[thread].has_overflow) {
      details_[thread].later_stores.clear();
      details_[thread].earlier_loads.clear();
    }
    threads_[thread] = {};
  }
}

void update_watch::note_landed_update() {
  if (!landing_) return;
  thread_details& details = details_[landing_->thread];
  details.stored = peek(details.stored_at, landing_->size);
  landing_.reset();
}

void update_watch::note_read_back(const access_event& load, call_chain store, update_sites& sites) {
  thread_details& details = details_[load.lane->id.thread];
  sites.read_back.insert(store);
  if (details.update_load == call_chain::empty || peek(load.address, load.size) == details.stored) return;
  ++sites.abandoned[store];
  threads_[load.lane->id.thread].overwritten = store;
  details.overwritten_at = load.address;
}

void update_watch::on_load(const access_event& load, call_chain site, moment when, moment last_barrier,
                           update_sites& sites) {
  note_landed_update();
  thread_notes& notes = threads_[load.lane->id.thread];
  thread_details& details = details_[load.lane->id.thread];
  const call_chain store = std::exchange(notes.volatile_store, call_chain::empty);
  if (load.size > sizeof(std::uint64_t)) {
    ++notes.progress;
    return;
  }
  if (store != call_chain::empty && load.address == details.stored_at && site != details.update_load &&
      last_barrier == notes.last_barrier) {
    note_read_back(load, store, sites);
  }
  const std::uint64_t value = peek(load.address, load.size);

  auto index = static_cast<std::size_t>(std::ranges::find(notes.load_sites, site) - notes.load_sites.begin());
  const bool is_new = index == recent_loads;
  if (is_new) index = notes.next_load++ % recent_loads;
  load_note& note = details.loads[index];
  if (const call_chain evicted = std::exchange(notes.load_sites[index], site); is_new && evicted != call_chain::empty) {
    details.earlier_loads.insert_or_assign(evicted, note);
    notes.has_overflow = true;
  }
  const bool has_moved = std::exchange(notes.load_tags[index], tag_of(load.address)) != tag_of(load.address);
  const bool has_changed = is_new || has_moved || note.address != load.address || note.value != value;
  if (has_changed) ++notes.progress;
  const bool repeats = !has_changed && note.progress == notes.progress && note.when == when;
  const auto count = static_cast<std::uint16_t>(repeats ? note.repeats + 1 : 0);
  // One by one, since g++ would build a copy on the stack, and wait for each of its stores.
  note.address = load.address;
  note.value = value;
  note.stretch = load.stretch;
  note.site.callers = load.site.callers;
  note.site.pc = load.site.pc;
  note.progress = notes.progress;
  note.when = when;
  note.repeats = count;
  note.size = static_cast<std::uint8_t>(load.size);
  note.is_stale = load.age != 0;
  // A loop that skips updates which would change nothing also keeps loading one value, but its counter moves on.
  if (count != repeats_of_a_wait - 1 && count != repeats_of_a_wait) return;
  const std::uint64_t locals = fingerprint_caller(load.site.pc, load.stack_top).value_or(0);
  if (count != repeats_of_a_wait) {
    details.locals[index] = locals;
  } else if (details.locals[index] == locals) {
    sites.waiting.insert(site);
  }
}

void update_watch::on_compare_and_swap(const access_event& swap, update_sites& sites) const {
  const thread_notes& notes = threads_[swap.lane->id.thread];
  const thread_details& details = details_[swap.lane->id.thread];
  bool has_guess = false;
  const auto consider = [&](call_chain site, const load_note& note) {
    if (note.address != swap.address || note.size != swap.size || (note.value != swap.expected && !note.is_stale))
      return;
    has_guess = true;
    sites.guessing.insert(site);
    if (note.site.callers == swap.site.callers) sites.guessing_code.try_emplace(note.site.pc, swap.site.pc);
  };
  for (std::size_t index = 0; index < recent_loads && notes.load_sites[index] != call_chain::empty; ++index)
    consider(notes.load_sites[index], details.loads[index]);
  if (has_guess) return;
  for (const auto& [site, note] : details.earlier_loads) consider(site, note);
}

[[gnu::noinline]] void update_watch::keep_later_store(const access_event& store, call_chain site) {
  threads_[store.lane->id.thread].has_overflow = true;
  std::vector<store_note>& kept = details_[store.lane->id.thread].later_stores[site];
  if (kept.size() < most_stores)
    kept.emplace_back(store.address, store.step, site, static_cast<std::uint32_t>(store.size));
}

[[gnu::noinline]] void update_watch::forget_later_stores(unsigned thread) { details_[thread].later_stores.clear(); }

[[gnu::always_inline]] inline void update_watch::keep_store(const access_event& store, call_chain site,
                                                            moment last_barrier, thread_notes& notes) {
  if (std::exchange(stores_since_, last_barrier) != last_barrier) stores_kept_ = 0;
  if (std::exchange(notes.last_barrier, last_barrier) != last_barrier) {
    if (notes.store_count == most_stores) forget_later_stores(store.lane->id.thread);
    notes.last_store = notes.store_count = 0;
  }
  if (notes.store_count == most_stores) {
    keep_later_store(store, site);
    return;
  }
  if (stores_kept_ == stores_.size()) stores_.resize(2 * stores_.size() + 1);
  append_store(store, site, notes);
}

const std::uint64_t* update_watch::on_store(const access_event& store, call_chain site, moment when,
                                            moment last_barrier, update_sites& sites) {
  note_landed_update();
  thread_notes& notes = threads_[store.lane->id.thread];
  keep_store(store, site, last_barrier, notes);
  thread_details& details = details_[store.lane->id.thread];
  ++notes.progress;
  if (notes.overwritten == site && details.overwritten_at == store.address)
    --sites.abandoned[std::exchange(notes.overwritten, call_chain::empty)];
  const bool is_volatile = store.mode == access_mode::volatile_;
  notes.volatile_store = is_volatile ? site : call_chain::empty;
  if (is_volatile) {
    details.stored_at = store.address;
    details.update_load = call_chain::empty;
  }

  // A host compiler's code never counts a branch, and so gives no evidence.
  if (store.lane->branches == 0) return nullptr;
  for (std::size_t index = 0; index < recent_loads && notes.load_sites[index] != call_chain::empty; ++index) {
    const load_note& note = details.loads[index];
    if (notes.load_tags[index] != tag_of(store.address) || note.address != store.address || note.size != store.size ||
        note.stretch != store.stretch || note.when != when)
      continue;
    if (is_volatile) {
      details.update_load = notes.load_sites[index];
      landing_ = landing_update{store.lane->id.thread, store.size};
    }
    return &note.value;
  }
  return nullptr;
}

bool update_watch::has_made(unsigned thread, const access_event& store, call_chain site) const {
  const auto matches = [&](const store_note& note) {
    return note.site == site && note.step == store.step && note.address < store.address + store.size &&
           store.address < note.address + note.size;
  };
  if (threads_[thread].last_barrier != stores_since_) return false;
  for (std::uint32_t link = threads_[thread].last_store; link != 0; link = stores_[link - 1].previous) {
    if (matches(stores_[link - 1])) return true;
  }
  const auto later = details_[thread].later_stores.find(site);
  return later != details_[thread].later_stores.end() && std::ranges::any_of(later->second, matches);
}

}  // namespace lanewise::sim::detail::race
