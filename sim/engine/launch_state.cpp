#include "engine/launch_state.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/diagnosis.hpp"
#include "engine/dispatch_order.hpp"

namespace lanewise::sim::detail {

constinit lane_coordinates coordinates;

launch_state::launch_state(const launch_request& request, const launch_info& info,
                           const launch_environment& environment)
    : request_(&request), info_(&info), environment_(environment), progress_(environment.step_budget) {}

void launch_state::make_plan() {
  plan_ = environment_.scheduler->plan(
      {info_->blocks, (info_->threads + info_->wave_size - 1) / info_->wave_size, environment_.resident});
  if (always_starts_in_order(request_->body)) plan_ = {.resident = plan_.resident};
  plan_.resident =
      static_cast<unsigned>(std::min<std::uint64_t>(environment_.resident.value_or(plan_.resident), info_->blocks));
}

std::uint64_t launch_state::block_at(std::uint64_t ordinal) const {
  if (!plan_.order.empty()) return plan_.order[ordinal];
  return static_cast<std::uint64_t>((plan_.first + __uint128_t{ordinal} * plan_.stride) % info_->blocks);
}

void launch_state::fail(finding found) {
  fail(found.kind == finding_kind::no_progress ? hipErrorLaunchTimeOut : hipErrorLaunchFailure);
  findings().report(std::move(found));
}

bool launch_state::shared_memory_fits(const access_event& access) {
  const std::size_t fixed = shared_tally_.add(access);
  if (fixed + info_->dynamic_shared_bytes <= request_->shared_limit) return true;
  findings().report(diagnose_launch(
      info_->site,
      fmt::format("{} bytes of static and {} of dynamic shared memory", fixed, info_->dynamic_shared_bytes),
      environment_.explain_shared_limit(request_->shared_limit)));
  return false;
}

long long launch_state::read_clock() {
  // A prime, so that a wait for a round number of cycles overshoots it, as on a GPU.
  constexpr long long cycles_per_reading = 1009;
  clock_ += cycles_per_reading;
  if (progress_.idle()) progress_.note_memory(reinterpret_cast<std::uintptr_t>(&clock_), sizeof clock_);
  return clock_;
}

}  // namespace lanewise::sim::detail
