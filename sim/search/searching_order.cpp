#include "search/searching_order.hpp"

#include <algorithm>
#include <bit>

#include "base/lane_set.hpp"

namespace lanewise::sim::detail {
namespace {

/// A wave that has spun this often, and never come back to the same state, is not followed further.
constexpr unsigned most_spin_steps = 16;

}  // namespace

void searching_order::on_launch_begin(const launch_info& launch) {
  streams_.begin(launch);
  graph_.clear();
  steps_.clear();
  by_first_step_.clear();
  asleep_ = 0;
  rereader_ = 0;
}

void searching_order::on_access(const access_event& access) {
  if (access.mode == access_mode::plain) return;
  // Which store a flag's reader saw is evidence of whether a race on volatile data is an error or a warning.
  if (access.mode == access_mode::volatile_) path_->want_repeats();
  if (!streams_.add(access)) reach(search_limit::unordered_work);
  if (access.lane != nullptr && stepwise() && !graph_.add_access(access)) reach(search_limit::mixed_sizes);
}

void searching_order::on_block_barrier(const block_barrier_event& /*barrier*/) {
  if (stepwise()) graph_.add_barrier(first_wave_of_block(running()), waves_in_block());
}

const branch* searching_order::branch_among(unsigned count, std::uint64_t wanted, unsigned first,
                                            std::uint64_t repeats) {
  if (abandoned_) return nullptr;
  const branch* next = path_->follow(count);
  if (next == nullptr && wanted != 0) next = path_->extend({wanted, 0, count, first, repeats});
  abandoned_ = next == nullptr;
  return next;
}

unsigned searching_order::pick(unsigned count) {
  const branch* const chosen = count > 1 ? branch_among(count, first_lanes(count), 0) : nullptr;
  return chosen != nullptr ? chosen->taken : 0;
}

unsigned searching_order::pick_wave(wave_set waiting) {
  // Loads show nothing to other waves. So those have done all that they can after the step's first choice of values.
  if (const wave_set wave = waiting & std::exchange(rereader_, 0);
      wave != 0 && pending_step_of(first_of(wave)).has_returned)
    abandoned_ = true;
  const wave_set awake = awake_among(waiting);
  const unsigned first = likeliest(awake);
  // When blocks wait for others to end, one step can enable another that it seems not to touch.
  const bool races_suffice = path_->reduces() && all_blocks_resident();
  const branch* const chosen = branch_among(wave_count() + 1, races_suffice ? awake & only(first) : awake, first);
  if (chosen == nullptr) return 0;
  if ((waiting & only(chosen->taken)) == 0) {
    path_->break_off();
    abandoned_ = true;
    return 0;
  }
  take(*chosen, waiting, awake);
  return chosen->taken;
}

/// A wave that has come back to an earlier state stops for good: the execution that skips its loop covers the rest.
wave_set searching_order::awake_among(wave_set waiting) {
  wave_set awake = 0;
  for (const unsigned wave : each_of{waiting}) {
    const pending_step& next = pending_step_of(wave);
    if (next.has_returned) continue;
    if (next.spin_steps > most_spin_steps) {
      reach(search_limit::restless_loop);
    } else if ((asleep_ & only(wave)) == 0 || std::ranges::any_of(next.signals, [&](const access_event& signal) {
                 return has_newer_store(signal, asleep_since_.at(wave));
               })) {
      awake |= only(wave);
    }
  }
  return awake;
}

bool searching_order::has_newer_store(const access_event& signal, std::size_t since) const {
  return signal.kind == access_kind::read && graph_.stores_since(signal.address, since) > 0;
}

/// Stores go first, since a later load can read all that an earlier one could. Of loads, the oldest wave's goes
/// first, since waves mostly wait for older ones. Any order is sound; this one leaves few races to reverse.
unsigned searching_order::likeliest(wave_set awake) const {
  const auto rank = [&](unsigned wave) {
    const bool loads = pending_step_of(wave).signals.front().kind == access_kind::read;
    return std::pair{loads, loads ? std::ranges::find(by_first_step_, wave) - by_first_step_.begin()
                                  : pending_step_of(wave).spin_steps};
  };
  unsigned best = 0;
  for (const unsigned wave : each_of{awake})
    if (best == 0 || rank(wave) < rank(best)) best = wave;
  return best;
}

void searching_order::take(const branch& chosen, wave_set waiting, wave_set awake) {
  const unsigned wave = chosen.taken;
  const footprint touched(pending_step_of(wave).signals);
  needs_store_since_ = (asleep_ & only(wave)) != 0 ? std::optional{asleep_since_.at(wave)} : std::nullopt;
  if (path_->reduces()) {
    for (const unsigned tried : each_of{chosen.done}) asleep_since_.at(tried) = graph_.size();
    asleep_ = (asleep_ | chosen.done) & waiting & ~only(wave);
    for (const unsigned sleeper : each_of{asleep_})
      if (touched.writes_with(footprint(pending_step_of(sleeper).signals))) asleep_ &= ~only(sleeper);
  }
  if (std::ranges::count(by_first_step_, wave) == 0) by_first_step_.push_back(wave);
  steps_.push_back({path_->followed() - 1, waiting, awake, touched.writes.empty()});
  for (const step_race& race : graph_.add_step(wave, touched)) reverse(race);
}

void searching_order::reverse(const step_race& race) {
  const taken_step& earlier = steps_[race.earlier];
  branch& choice = path_->at(earlier.branch);
  const wave_set openers = race.openers & earlier.waiting;
  if (openers == 0) {
    choice.wanted |= earlier.awake;
  } else if ((openers & (choice.wanted | ~earlier.awake)) == 0) {
    choice.wanted |= only(first_of(openers));
  }
}

unsigned searching_order::pick_age(const access_event& load, age_range ages) {
  if (ages.oldest == max_age && graph_.stores_since(load.address, 0) > max_age) reach(search_limit::many_stores);
  const unsigned newer_stores = needs_store_since_ ? graph_.stores_since(load.address, *needs_store_since_) : 0;
  const bool is_last_chance =
      newer_stores > 0 && std::ranges::none_of(pending_step_of(running()).signals, [&](const access_event& signal) {
        return signal.lane->id.lane > load.lane->id.lane &&
               (signal.address != load.address || signal.site != load.site) &&
               has_newer_store(signal, *needs_store_since_);
      });
  const std::uint64_t possible =
      first_lanes(is_last_chance ? std::min(newer_stores, ages.oldest + 1) : ages.oldest + 1);
  // Of stores that look alike, the oldest leaves the most to see later, and hides the fewest races.
  const std::uint64_t repeats = path_->reduces() ? ages.repeats & (possible >> 1U) : 0;
  const std::uint64_t wanted = possible & ~repeats;
  const branch* const chosen =
      ages.oldest > 0 ? branch_among(ages.oldest + 1, wanted, first_of(wanted), repeats) : nullptr;
  const unsigned age = chosen != nullptr ? chosen->taken : 0;
  if (path_->reduces() && chosen != nullptr && chosen->done != 0 && steps_.back().only_loads)
    rereader_ = only(running());
  if (age < newer_stores) needs_store_since_.reset();
  return age;
}

}  // namespace lanewise::sim::detail
