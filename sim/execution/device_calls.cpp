// Barriers, wave operations and the other calls by which a lane enters the simulator, apart from memory accesses.

#include <lanewise/sim/hip/device_calls.hpp>

#include <fmt/format.h>

#include <cstdlib>
#include <utility>

#include "execution/block.hpp"
#include "execution/diagnosis.hpp"
#include "execution/dpp.hpp"
#include "execution/grid.hpp"
#include "execution/lane_call.hpp"

namespace lanewise::sim::detail {
namespace {

[[noreturn]] void reject(lane& self, finding_kind kind, std::string message, std::string cause, hipError_t error) {
  self.owner->launch().findings().report({.kind = kind,
                                          .message = std::exchange(message, {}),
                                          .sides = {side_of(self, "calls")},
                                          .cause = std::exchange(cause, {})});
  self.owner->stop_launch(self, error);
}

std::string_view target_name() { return lanewise::detail::describe(coordinates.target).name; }

[[noreturn]] void reject_width(lane& self, unsigned width) {
  reject(self, finding_kind::collective_mismatch, fmt::format("a group built for waves of {} lanes", width),
         fmt::format("{} has waves of {} lanes", target_name(), coordinates.wave_size), hipErrorLaunchFailure);
}

[[gnu::always_inline]] inline void arrive(lane& self, std::source_location where) {
  self.barrier = where;
  self.owner->parent().note_arrival(self);
  self.owner->wait_at_barrier(self);
}

[[gnu::always_inline]] inline void join(lane& self, const wave_request& request) {
  const wave_group& group = request.group;
  if (group.formed == wave_group::kind::library && group.width != static_cast<unsigned>(coordinates.wave_size)) {
    reject_width(self, group.width);
  }
  self.request = request;
  self.owner->join(self);
}

}  // namespace

void reject_host_caller() {
  fmt::print(stderr, "lanewise: host code called a device function, such as __syncthreads or a shuffle\n");
  std::abort();
}

void overflow_stack(lane& self) {
  reject(self, finding_kind::out_of_bounds, "stack overflow",
         fmt::format("a thread's stack holds {} KiB; look for endless recursion or a large local array",
                     lane_stack_bytes >> 10U),
         hipErrorIllegalAddress);
}

void wait_at_barrier(std::source_location where) {
  const lane_call call(__builtin_return_address(0));
  arrive(call.self(), where);
}

barrier_votes vote_at_barrier(bool vote, std::source_location where) {
  const lane_call call(__builtin_return_address(0));
  call.self().owner->parent().note_vote(vote);
  arrive(call.self(), where);
  return call.self().owner->parent().votes();
}

void wave_synchronise(wave_group group) {
  const lane_call call(__builtin_return_address(0));
  join(call.self(), {.operation = wave_operation::synchronise, .group = group});
}

wave_votes wave_vote(wave_group group, bool vote) {
  const lane_call call(__builtin_return_address(0));
  join(call.self(), {.operation = wave_operation::vote, .vote = vote, .group = group});
  return call.self().request.votes;
}

void wave_shuffle(wave_group group, const void* offered, void* received, std::size_t size, unsigned source_lane) {
  const lane_call call(__builtin_return_address(0));
  join(call.self(), {.operation = wave_operation::shuffle,
                     .source_lane = source_lane,
                     .group = group,
                     .offered = offered,
                     .received = received,
                     .size = size});
}

void wave_read_lane(wave_group group, const void* offered, void* received, std::size_t size, unsigned source_lane) {
  const lane_call call(__builtin_return_address(0));
  join(call.self(), {.operation = wave_operation::read_lane,
                     .source_lane = source_lane,
                     .group = group,
                     .offered = offered,
                     .received = received,
                     .size = size});
}

void wave_move_dpp(wave_group group, const void* offered, void* received, std::size_t size,
                   lanewise::detail::dpp_move move) {
  const lane_call call(__builtin_return_address(0));
  lane& self = call.self();
  if (!has_dpp_control(coordinates.target, move.control)) {
    reject(self, finding_kind::collective_mismatch, fmt::format("DPP control {:#x}", move.control),
           fmt::format("{} has no such move", target_name()), hipErrorLaunchFailure);
  }
  constexpr unsigned no_lane = ~0U;
  join(self, {.operation = wave_operation::dpp,
              .source_lane = dpp_source(move, self.id.lane).value_or(no_lane),
              .group = group,
              .offered = offered,
              .received = received,
              .size = size});
}

void reject_group_width(unsigned width) {
  const lane_call call(__builtin_return_address(0));
  reject_width(call.self(), width);
}

void sleep_briefly() {
  const lane_call call(__builtin_return_address(0));
  call.self().owner->note_vain_poll(call.self());
  call.self().owner->yield(call.self(), pause_reason::in_grid);
}

long long read_clock() {
  const lane_call call(__builtin_return_address(0));
  return call.self().owner->launch().read_clock();
}

void check_launch_bounds(unsigned max_threads) {
  const lane_call call(__builtin_return_address(0));
  lane& self = call.self();
  const launch_info& launch = *self.block->launch;
  if (launch.threads <= max_threads) return;
  self.owner->launch().findings().report(
      diagnose_launch(launch.site, fmt::format("a block of {} threads", launch.threads),
                      fmt::format("the kernel's __launch_bounds__ allow {}", max_threads)));
  self.owner->stop_launch(self, hipErrorInvalidConfiguration);
}

}  // namespace lanewise::sim::detail
