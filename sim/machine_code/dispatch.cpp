#include "machine_code/dispatch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>
#include <optional>

#include "engine/diagnosis.hpp"
#include "machine_code/counts_file.hpp"
#include "machine_code/resident_block.hpp"
#include "machine_code/start_state.hpp"
#include "machine_code/state/fault.hpp"

namespace lanewise::sim::machine_code {
namespace {

constinit u64 all_instructions = 0;

/// They are kept between launches, since making a wave's registers costs more than a small kernel.
std::deque<resident_block>& all_slots() {
  static auto* const slots = new std::deque<resident_block>;
  return *slots;
}

/// One launch: starts its blocks, runs the waves that the schedule picks, and sees that it ends.
class dispatch final : public detail::launch_state {
 public:
  dispatch(const detail::launch_request& request, const detail::launch_info& info,
           const detail::launch_environment& environment)
      : launch_state(request, info, environment),
        call_(static_cast<const kernel_call*>(request.body.closure)),
        start_(*call_->kernel, call_->program->object().gpu(), request, call_->arguments),
        step_budget_(environment.step_budget) {
    context_.counts_accesses = is_counting();
    context_.memory.allow(start_.memory());
    for (const std::span<const std::byte> range : call_->other_memory) context_.memory.allow(range);
  }

  hipError_t run() {
    if (std::optional<finding> refused = refusal()) {
      findings().report(std::move(*refused));
      return hipErrorInvalidConfiguration;
    }
    make_plan();
    events().publish(&detail::observer::on_launch_begin, info());
    detail::scheduling_point point;
    while (!resident_.empty() || unstarted() > 0) {
      point.blocks = resident_;
      point.can_start = unstarted() > 0 && resident_.size() < resident_limit();
      if (!point.can_start && std::ranges::none_of(resident_, [](const auto* each) { return each->ready != 0; }))
        end_round();
      if (failed()) break;
      take_step(scheduler().decide(point), point);
      if (failed()) break;
    }
    while (!resident_.empty()) end_block(block_of(resident_.front()));
    events().publish(&detail::observer::on_launch_end, info());
    for (const u64 count : context_.counts.instructions) all_instructions += count;
    if (!failed() && is_counting()) write_counts(*call_->kernel, info(), start_.lds_bytes(), context_.counts);
    return error();
  }

 private:
  /// Rounds without progress before their states are compared, and how often one must then recur.
  static constexpr unsigned patience = 8;
  static constexpr std::size_t most_waves_shown = 4;

  static resident_block& block_of(const detail::scheduled_block* scheduled) { return all_slots()[scheduled->slot]; }

  [[nodiscard]] std::optional<finding> refusal() const {
    const auto refuse = [&](std::string what, std::string why) {
      return detail::diagnose_launch(info().site, std::move(what), std::move(why));
    };
    constexpr u32 usual_float_mode = 0xf0;
    const lanewise::detail::target_description& gpu = lanewise::detail::describe(info().target);
    if (stepwise()) return refuse("an exhaustive search", "the interpreter of machine code takes every other schedule");
    if ((call_->kernel->descriptor.resources1 >> 12U & 0xffU) != usual_float_mode)
      return refuse("a kernel that flushes subnormal floats", "the interpreter knows only HIP's default mode");
    if (start_.lds_bytes() <= gpu.shared_bytes) return std::nullopt;
    return refuse(fmt::format("{} bytes of static and {} of dynamic shared memory", call_->kernel->descriptor.lds_bytes,
                              info().dynamic_shared_bytes),
                  fmt::format("{} allows {} in all", gpu.name, gpu.shared_bytes));
  }

  /// Tells `point` where the step has stopped.
  void take_step(detail::decision chosen, detail::scheduling_point& point) {
    resident_block& block = chosen.block == nullptr ? begin_block() : block_of(chosen.block);
    point.reason = pause_reason::in_block;
    if (chosen.block != nullptr) {
      wave& running = block.waves()[chosen.wave];
      try {
        idle_steps_ += call_->program->run(running);
      } catch (const fault& found) {
        fail(finding_of(found, block, running));
      }
      point.reason = running.pause;
      block.update_ready();
    }
    point.paused_wave = chosen.wave;
    point.paused = block.finished() ? nullptr : &block;
    if (block.finished()) end_block(block);
  }

  resident_block& begin_block() {
    if (idle_.empty()) {
      const auto slot = static_cast<unsigned>(resident_.size());
      if (slot == all_slots().size()) all_slots().emplace_back().slot = slot;
      idle_.push_back(&all_slots()[slot]);
      idle_.back()->begin_launch(context_, info());
    }
    resident_block& fresh = *idle_.back();
    idle_.pop_back();
    fresh.ordinal = take_ordinal();
    fresh.begin(start_, block_at(fresh.ordinal));
    resident_.push_back(&fresh);
    scheduler().block_started(fresh);
    events().publish(&detail::observer::on_block_begin, fresh.info());
    return fresh;
  }

  void end_block(resident_block& done) {
    events().publish(&detail::observer::on_block_end, done.info());
    std::erase(resident_, &done);
    idle_.push_back(&done);
  }

  /// No wave can run. Those that were set aside get another turn, unless that can lead nowhere.
  void end_round() {
    if (std::exchange(context_.has_progressed, false)) {
      idle_rounds_ = idle_steps_ = 0;
      recurrences_.clear();
    }
    if (++idle_rounds_ > patience && ++recurrences_[fingerprint()] > patience) {
      fail(hang("every wave keeps returning to the same state"));
    } else if (idle_steps_ > step_budget_) {
      fail(hang(fmt::format("no wave finished or changed memory in {} instructions (--step-budget)", step_budget_)));
    } else {
      for (const detail::scheduled_block* each : resident_) block_of(each).wake();
      if (std::ranges::all_of(resident_, [](const auto* each) { return each->ready == 0; }))
        fail(hang("the waves wait at barriers that none of them has signalled"));
    }
  }

  [[nodiscard]] u64 fingerprint() const {
    u64 hash = 0;
    for (const auto* each : resident_) hash = hash * 31 + block_of(each).fingerprint(call_->kernel->vector_registers);
    return hash;
  }

  [[nodiscard]] finding_side side_of(const char* action, const resident_block& block, unsigned wave_index,
                                     unsigned lane, u64 address) const {
    return {.action = action,
            .thread = thread_id{block.info().index, wave_index * info().wave_size + lane, wave_index, lane},
            .frames = call_->program->object().frames(address)};
  }

  [[nodiscard]] finding finding_of(const fault& found, const resident_block& block, const wave& culprit) const {
    const unsigned lane = found.lane.value_or(lowest_lane(culprit.exec()));
    finding made{.kind = found.kind,
                 .message = found.message,
                 .sides = {side_of(found.action, block, culprit.index, lane, culprit.current)},
                 .cause = found.cause};
    if (const std::optional<earlier_step>& step = found.earlier)
      made.sides.push_back(
          side_of(step->action, block, step->wave.value_or(culprit.index), step->wave ? 0 : lane, step->address));
    if (const detail::allocation* const memory = found.allocation) {
      if (memory->freed) made.sides.push_back({.action = "freed", .stack = return_addresses(memory->freed_at)});
      made.sides.push_back({.action = "allocated", .stack = return_addresses(memory->allocated_at)});
    }
    return made;
  }

  [[nodiscard]] finding hang(std::string why) const {
    finding made{.kind = finding_kind::no_progress, .message = "the launch cannot end", .cause = std::move(why)};
    for (const detail::scheduled_block* scheduled : resident_) {
      resident_block& block = block_of(scheduled);
      for (const wave& each : block.waves()) {
        if (each.status != wave_status::set_aside) continue;
        const unsigned lane = lowest_lane(each.exec());
        if (each.stale_load != 0) {
          made.sides = {side_of("polls", block, each.index, lane, each.stale_load)};
          made.cause = "the load lacks the cache bits of an atomic, and keeps getting an old value from a cache";
          return made;
        }
        if (made.sides.size() < most_waves_shown)
          made.sides.push_back(side_of("spins", block, each.index, lane, each.current));
      }
    }
    return made;
  }

  const kernel_call* call_;
  start_state start_;
  launch_context context_;
  std::vector<detail::scheduled_block*> resident_;  ///< Oldest first.
  std::vector<resident_block*> idle_;

  u64 step_budget_;
  u64 idle_steps_ = 0;
  u64 idle_rounds_ = 0;
  std::map<u64, unsigned> recurrences_;  ///< By fingerprint, since the last progress.
};

}  // namespace

u64 instructions_so_far() { return all_instructions; }

hipError_t run_dispatch(const detail::launch_request& request, const detail::launch_info& info,
                        const detail::launch_environment& environment) {
  return dispatch(request, info, environment).run();
}

}  // namespace lanewise::sim::machine_code
