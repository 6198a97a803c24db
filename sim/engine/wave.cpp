#include "engine/wave.hpp"

#include <cstdlib>
#include <utility>

#include "base/hook_presence.hpp"
#include "engine/collectives.hpp"
#include "engine/fingerprint.hpp"
#include "engine/known_ranges.hpp"
#include "engine/load_batch.hpp"
#include "engine/wave_diagnosis.hpp"

namespace lanewise::sim::detail {
namespace {

constexpr std::uint64_t steps_per_turn = std::uint64_t{1} << 18U;

std::weak_ordering order(const lane& a, const lane& b) { return position::order(a.path, a.site.pc, b.path, b.site.pc); }

}  // namespace

constinit bool lanewise_accesses_watched = false;
constinit std::int32_t lanewise_steps_left = 0;
constinit std::uint32_t* lanewise_kernel_stamps = nullptr;

void wave::begin(launch_state& launch, block_state& parent, std::span<lane> lanes) {
  for (const unsigned index : each_of{std::exchange(with_polls_, 0)}) lanes_[index].polls = {};
  launch_ = &launch;
  parent_ = &parent;
  lanes_ = lanes;

  live_ = runnable_ = first_lanes(static_cast<unsigned>(lanes.size()));
  at_barrier_ = yielded_ = masked_ = converging_ = polled_ = sampled_ = signalling_ = 0;
  has_spun_ = false;
  loops_ = {};
  barrier_site_ = {};
  begin_turn();
}

// Inlined, since each return after a switch is mispredicted.
[[gnu::always_inline]] inline void wave::run_pass() {
  reason_ = pause_reason::none;
  polled_ = 0;
  ++pass_;
  attended_ = launch_->stepwise() || launch_->progress().idle() || under_asan();
  // The first block's accesses tell how much shared memory the kernel has.
  lanewise_accesses_watched = attended_ || launch_->events().observed() || parent_->ordinal == 0;
  charge(count_of(runnable_));
  const lane_set live_before = live_;
  launch_ranges.begin_pass(lanes_.front().block->slot);
  batched_loads->begin_pass(*lanes_.front().block, parent_->reach, lanewise_accesses_watched);
  context::arrive(home.leave_for(take_next()));
  if (batched_loads->end_pass() || live_ != live_before) launch_->progress().note_progress();
}

wave::outcome wave::run() {
  for (;;) {
    run_pass();
    if (!launch_->failed()) runnable_ = settle();
    if (launch_->failed()) return outcome::failed;
    if (runnable_ == 0) return live_ == 0 ? outcome::finished : outcome::at_barrier;
    if (polled_ != 0 && ++spins_ >= launch_->progress().spin_limit() && !polled_value_changed())
      return outcome::polling;
    if (steps_ >= steps_per_turn) return spins_ > 0 && !polled_value_changed() ? outcome::polling : outcome::turn_over;
    if (reason_ != pause_reason::none) return outcome::paused;
  }
}

bool wave::polled_value_changed() const {
  bool changed = false;
  for (const unsigned index : each_of{polled_}) changed = changed || lanes_[index].polls.outdated();
  return changed;
}

void wave::look_ahead(pending_step& step) {
  step.signals.clear();
  for (const unsigned index : each_of{runnable_ & signalling_}) step.signals.push_back(*lanes_[index].next_signal);
  if (step.signals.empty()) return;
  if (std::exchange(has_spun_, false)) ++step.spin_steps;
  // Unseen without the hooks are plain stores, and in a lane's fingerprint, an answer that came later. A loop that
  // holds up lanes of its own wave is not idle: in time they go on.
  const bool is_known = program_has_hooks() && answered_ == 0 && held_by_pollers(runnable_, runnable_) == 0;
  step.has_returned = loops_.has_returned(is_known ? std::optional{mix(mix(0, live_), runnable_)} : std::nullopt);
}

void wave::stop_launch(lane& self, hipError_t error) {
  launch_->fail(error);
  runnable_ = 0;
  self.fiber.leave_for(hand_over(self));
  std::abort();
}

const context& wave::wait_at_barrier(lane& self) {
  barrier_site_ = self.site;
  barrier_line_ = self.barrier.line();
  parent_->note_arrival(self);
  at_barrier_ |= only(self.id.lane);
  return hand_over(self);
}

/// A load may be the first round of a loop, so its state is noted before the watch begins.
void wave::note_for_loops(const lane& self) {
  const bool signals = contains(signalling_, self.id.lane);
  const bool loads = signals && self.next_signal->kind == access_kind::read;
  if (!loops_.watching() && !loads) {
    loops_.note_lane(self.id.lane, 0);
    return;
  }
  std::optional<std::uint64_t> state = fingerprint_caller(self.site.pc, self.fiber.stack().top());
  // The arguments of the call are not among the registers that it preserves.
  if (state && signals) state = mix(mix(*state, self.next_signal->address), self.operands);
  loops_.note_lane(self.id.lane, state);
}

void wave::attend_pause(const lane& self) {
  launch_->events().publish_pause(self);
  if (launch_->stepwise() && !launch_->failed()) note_for_loops(self);
  progress_monitor& progress = launch_->progress();
  if (!progress.idle() || launch_->failed()) return;
  if (std::exchange(round_, progress.round()) != progress.round()) sampled_ = 0;
  if (contains(sampled_, self.id.lane)) return;
  sampled_ |= only(self.id.lane);
  progress.note_state(fingerprint_caller(self.site.pc, self.fiber.stack().top()));
}

lane_set wave::settle() {
  answered_ = settle_masked();
  const lane_set moving = std::exchange(yielded_, 0) | answered_;
  if (converging_ != 0 && launch_->progress().idle() && polled_ != 0) {
    if (const lane_set held = held_by_pollers(moving, polled_); held != 0) return moving | settle_converged(held);
  }
  if (moving != 0) return moving;
  if (converging_ != 0) return settle_converged(converging_);
  if (masked_ != 0) {
    const lane& caller = lanes_[first_of(masked_)];
    launch_->fail(diagnose_mismatch(*this, caller, absent_members(*this, caller)));
  }
  return 0;
}

lane_set wave::settle_masked() {
  lane_set complete = 0;
  for (lane_set unseen = masked_; unseen != 0;) {
    const lane& first = lanes_[first_of(unseen)];
    const lane_set members = expected_members(*this, first);
    const bool all_here =
        (members & ~unseen) == 0 && contains(members, first.id.lane) && absent_members(*this, first) == 0;
    if (all_here) complete |= members;
    unseen &= ~(all_here ? members : only(first.id.lane));
  }
  for (lane_set unanswered = complete; unanswered != 0;) {
    const lane_set members = expected_members(*this, lanes_[first_of(unanswered)]);
    answer(*this, members, complete);
    unanswered &= ~members;
  }
  masked_ &= ~complete;
  return complete;
}

lane_set wave::settle_converged(lane_set among) {
  lane_set members = least_advanced(among);
  const lane& first = lanes_[first_of(members)];
  if (first.request.operation != wave_operation::volatile_access) {
    answer(*this, members, members);
  } else if (!first.path.exact()) {
    // Addresses in optimised code do not say who is behind, so every lane takes its next access.
    for (const unsigned index : each_of{among}) {
      if (lanes_[index].request.operation == wave_operation::volatile_access) members |= only(index);
    }
  }
  if (launch_->stepwise() && (members & signalling_) != 0) offer_pause(pause_reason::in_block);
  converging_ &= ~members;
  return members;
}

/// Lanes that have long spun may be waiting for a lane of their own wave, so they stop holding it up.
lane_set wave::held_by_pollers(lane_set moving, lane_set pollers) const {
  const lane_set waiting = converging_ & ~pollers;
  if (waiting == 0) return 0;
  const lane& first = lanes_[first_of(least_advanced(waiting))];
  if (first.request.operation != wave_operation::volatile_access) {
    // A vote or shuffle must still wait for any lane that may come to it.
    for (const unsigned index : each_of{moving | pollers}) {
      if (!first.path.exact() || std::is_lteq(order(lanes_[index], first))) return 0;
    }
  }
  return waiting;
}

lane_set wave::least_advanced(lane_set among) const {
  lane_set least = only(first_of(among));
  const lane* model = &lanes_[first_of(among)];
  for (const unsigned index : each_of{among & ~least}) {
    const std::weak_ordering relative = order(lanes_[index], *model);
    if (std::is_lt(relative)) {
      least = 0;
      model = &lanes_[index];
    }
    if (std::is_lteq(relative)) least |= only(index);
  }
  return least;
}

}  // namespace lanewise::sim::detail
