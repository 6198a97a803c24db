#include "execution/grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "execution/baton.hpp"
#include "execution/diagnosis.hpp"
#include "execution/sanitizer.hpp"
#include "execution/signals.hpp"
#include "execution/worker.hpp"

namespace lanewise::sim::detail {

constinit lane_coordinates coordinates;
constinit thread_local thread_state this_thread;

namespace {

baton& host_baton() {
  static auto* const instance = new baton;
  return *instance;
}

/// AddressSanitizer would give each lane a fake stack of several megabytes, and move its variables there.
class real_stacks_only {
 public:
  real_stacks_only() : saved_(under_asan() ? std::exchange(__asan_option_detect_stack_use_after_return, 0) : 0) {}
  real_stacks_only(const real_stacks_only&) = delete;
  real_stacks_only(real_stacks_only&&) = delete;
  real_stacks_only& operator=(const real_stacks_only&) = delete;
  real_stacks_only& operator=(real_stacks_only&&) = delete;
  ~real_stacks_only() {
    if (saved_ != 0) __asan_option_detect_stack_use_after_return = saved_;
  }

 private:
  int saved_;
};

/// While other waves are at work, those that poll in vain get one round in this many.
constexpr std::uint64_t rounds_per_poll = 8;

}  // namespace

grid::grid(const launch_request& request, const launch_info& info, const launch_environment& environment)
    : request_(&request), info_(&info), environment_(environment), progress_(environment.step_budget) {}

hipError_t grid::run() {
  plan_ = environment_.scheduler->plan(
      {info_->blocks, (info_->threads + info_->wave_size - 1) / info_->wave_size, environment_.resident});
  plan_.resident =
      static_cast<unsigned>(std::min<std::uint64_t>(environment_.resident.value_or(plan_.resident), info_->blocks));
  if (plan_.resident * info_->threads > max_resident_lanes) {
    findings().report(diagnose_launch(
        info_->site, fmt::format("{} resident blocks of {} threads", plan_.resident, info_->threads),
        fmt::format("the simulator holds at most {} threads at once; lower --resident", max_resident_lanes)));
    return hipErrorLaunchOutOfResources;
  }
  make_room_for_lanes(plan_.resident, info_->threads);
  coordinates.grid_size = request_->grid;
  coordinates.block_size = request_->block;

  const real_stacks_only real_stacks;
  events().publish(&observer::on_launch_begin, *info_);
  if (worker* const first = assign_start()) {
    note_baton_holder(first);
    first->hand_baton();
    host_baton().wait();
  }
  events().publish(&observer::on_launch_end, *info_);
  note_baton_holder(nullptr);
  return error_;
}

void grid::return_to_host() { host_baton().hand_over(); }

std::uint64_t grid::block_at(std::uint64_t ordinal) const {
  if (!plan_.order.empty()) return plan_.order[ordinal];
  return static_cast<std::uint64_t>((plan_.first + __uint128_t{ordinal} * plan_.stride) % info_->blocks);
}

void grid::begin_block(block& fresh) {
  fresh.ordinal = started_++;
  fresh.begin(*this, block_at(fresh.ordinal));
  resident_.push_back(&fresh);
  environment_.scheduler->block_started(fresh);
  events().publish(&observer::on_block_begin, fresh.info());
}

void grid::end_block(block& done) {
  events().publish(&observer::on_block_end, done.info());
  std::erase(resident_, &done);
  idle_.push_back(workers_[done.slot]);
}

worker* grid::choose_next(worker& current, unsigned wave, pause_reason reason) {
  const bool finished = current.resident().finished();
  if (finished) end_block(current.resident());
  if (resident_.empty() && unstarted() == 0) return nullptr;
  const bool turn_ended = stepwise() && wake_all();
  if (!failed()) keep_moving();
  if (failed()) return end_launch();

  const decision chosen = environment_.scheduler->decide({.blocks = resident_,
                                                          .can_start = can_start(),
                                                          .paused = finished ? nullptr : &current.resident(),
                                                          .paused_wave = wave,
                                                          .reason = reason,
                                                          .turn_ended = turn_ended});
  worker* const next = chosen.block == nullptr ? assign_start() : workers_[chosen.block->slot];
  if (chosen.block != nullptr) next->assign(*this, chosen.wave);
  if (next != &current && next != nullptr) note_baton_holder(next);
  return next;
}

/// The worker that finished last starts the next block, which mostly saves a change of thread.
worker* grid::assign_start() {
  if (idle_.empty()) {
    try {
      idle_.push_back(workers_.emplace_back(&prepare_worker(static_cast<unsigned>(workers_.size()), info_->threads)));
    } catch (const std::system_error& error) {
      findings().report(diagnose_launch(info_->site, "the host has run out of threads or address space", error.what()));
      fail(hipErrorLaunchOutOfResources);
      return end_launch();
    }
  }
  worker* const starter = idle_.back();
  idle_.pop_back();
  starter->assign(*this, std::nullopt);
  return starter;
}

worker* grid::end_launch() {
  while (!resident_.empty()) {
    block& stopped = workers_[resident_.front()->slot]->resident();
    end_block(stopped);
    stopped.abandon();
  }
  return nullptr;
}

void grid::fail(finding found) {
  fail(found.kind == finding_kind::no_progress ? hipErrorLaunchTimeOut : hipErrorLaunchFailure);
  findings().report(std::move(found));
}

/// Sees to it that a wave is ready or a block can start, or else fails the launch.
void grid::keep_moving() {
  if (interrupted()) die_of_interrupt(*this);
  if (progress_.over_budget()) {
    fail(diagnose_hang(*this, fmt::format("no thread finished in {} steps (--step-budget)", progress_.budget())));
    return;
  }
  if (std::exchange(signalled_, false)) {
    for (const resident_block* each : resident_) {
      if (workers_[each->slot]->resident().wake_for_news()) progress_.note_news();
    }
  }
  if (!can_start() && std::ranges::all_of(resident_, [](const resident_block* each) { return each->ready == 0; }))
    end_round();
}

void grid::end_round() {
  const std::vector<const block*> blocks = resident_blocks();
  const bool at_work = std::ranges::any_of(blocks, [](const block* each) { return each->resting() != 0; });
  const bool polling = std::ranges::any_of(blocks, [](const block* each) { return each->polling() != 0; });
  const bool everyone = !at_work || !polling || ++rounds_ % rounds_per_poll == 0;
  if (everyone && progress_.end_round()) {
    fail(diagnose_hang(*this, "every thread keeps returning to the same state"));
    return;
  }
  for (const resident_block* each : resident_) {
    block& waking = workers_[each->slot]->resident();
    waking.wake(waking.resting() | (everyone ? waking.polling() : 0));
  }
}

/// Returns whether any wave was polling or resting.
bool grid::wake_all() {
  bool any = false;
  for (const resident_block* each : resident_) {
    block& waking = workers_[each->slot]->resident();
    any = any || (waking.resting() | waking.polling()) != 0;
    waking.wake(waking.resting() | waking.polling());
  }
  return any;
}

bool grid::shared_memory_fits(const access_event& access) {
  const std::size_t fixed = shared_tally_.add(access);
  const lanewise::detail::target_description& gpu = lanewise::detail::describe(info_->target);
  if (fixed + info_->dynamic_shared_bytes <= gpu.shared_bytes) return true;
  findings().report(diagnose_launch(
      info_->site,
      fmt::format("{} bytes of static and {} of dynamic shared memory", fixed, info_->dynamic_shared_bytes),
      fmt::format("{} allows {} in all", gpu.name, gpu.shared_bytes)));
  return false;
}

long long grid::read_clock() {
  constexpr long long cycles_per_reading = 1000;
  clock_ += cycles_per_reading;
  if (progress_.idle()) progress_.note_memory(reinterpret_cast<std::uintptr_t>(&clock_), sizeof clock_);
  return clock_;
}

std::vector<const block*> grid::resident_blocks() const {
  std::vector<const block*> blocks;
  blocks.reserve(resident_.size());
  for (const resident_block* each : resident_) blocks.push_back(&workers_[each->slot]->resident());
  return blocks;
}

}  // namespace lanewise::sim::detail
