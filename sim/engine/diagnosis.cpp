#include "execution/diagnosis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "execution/block.hpp"
#include "execution/collectives.hpp"
#include "execution/grid.hpp"
#include "report/describe.hpp"

namespace lanewise::sim::detail {
namespace {

constexpr std::size_t max_sides = 6;

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string_view name(wave_operation operation) {
  switch (operation) {
    case wave_operation::synchronise:
      return "wave barrier";
    case wave_operation::vote:
      return "vote";
    case wave_operation::volatile_access:
      return "volatile access";
    default:
      return "shuffle";
  }
}

/// What a lane that some operation needs is doing instead.
std::string whereabouts(const wave& group, unsigned index) {
  if (index >= group.lanes().size()) return "does not exist";
  if (!contains(group.live(), index)) return "has exited";
  if (contains(group.at_barrier(), index)) return "waits at a barrier";
  if (!contains(group.in_operation(), index)) return "is elsewhere";
  const wave_request& request = group.lanes()[index].request;
  if (request.group.formed == wave_group::kind::converged)
    return fmt::format("is in another {}", name(request.operation));
  return fmt::format("is in a {} of lanes {:#x}", name(request.operation), request.group.members);
}

finding_side side_in(const wave& group, unsigned index, std::string action) {
  if (contains(group.live(), index)) return side_of(group.lanes()[index], std::move(action));
  return {.action = "exited", .thread = group.lanes()[index].id};
}

unsigned count_at(const block& among, const lane& model) {
  unsigned count = 0;
  for (const wave& each : among.waves()) {
    for (const unsigned index : each_of{each.live()}) {
      const lane& other = each.lanes()[index];
      count += other.site == model.site && other.barrier.line() == model.barrier.line() ? 1U : 0U;
    }
  }
  return count;
}

bool last_polled(const lane& party) { return party.polls.is_looping() && party.polls.last().site == party.site; }

std::string activity(const wave& group, unsigned index) {
  if (!group.lanes()[index].in_kernel) return "not begun";
  if (contains(group.polled(), index) || last_polled(group.lanes()[index])) return "polls";
  return contains(group.at_barrier() | group.in_operation(), index) ? "waits" : "runs";
}

/// A lane whose poll shows what the launch waits for.
const lane* find_poller(const grid& launch) {
  for (const block* each : launch.resident_blocks()) {
    for (const wave& group : each->waves()) {
      for (const unsigned index : each_of{group.live()}) {
        if (group.lanes()[index].polls.is_looping()) return &group.lanes()[index];
      }
    }
  }
  return nullptr;
}

std::string describe_unstarted(const grid& launch) {
  constexpr std::uint64_t named = 3;
  std::vector<std::uint64_t> next;
  const std::uint64_t started = launch.info().blocks - launch.unstarted();
  for (std::uint64_t more = 0; more < std::min(named, launch.unstarted()); ++more)
    next.push_back(launch.block_at(started + more));
  return fmt::format(
      "; {} never started ({}{}), since {} resident: a block must not wait for one that may not have started",
      counted(launch.unstarted(), "block"), fmt::join(next, ", "), launch.unstarted() > named ? ", ..." : "",
      launch.resident_blocks().size() == 1 ? "1 is" : fmt::format("{} are", launch.resident_blocks().size()));
}

}  // namespace

finding_side side_of(const lane& party, std::string action) {
  return {.action = std::move(action),
          .thread = party.id,
          .stack = party.site.pc == 0 ? std::vector<std::uintptr_t>{} : return_addresses(party.site)};
}

finding diagnose_divergence(const block& stuck, const lane& first, const lane& stray) {
  return {
      .kind = finding_kind::barrier_divergence,
      .message = "threads wait at different barriers",
      .sides = {side_of(first, "waits"), side_of(stray, "waits")},
      .cause = fmt::format("{} at the first and {} at the second; a block's threads must all reach the same barrier",
                           counted(count_at(stuck, first), "thread"), count_at(stuck, stray))};
}

finding diagnose_early_exit(const block& thinned, const lane& waiter, unsigned arrived) {
  const unsigned threads = thinned.info().launch->threads;
  finding found{.kind = finding_kind::early_exit,
                .severity = severity::warning,
                .message = fmt::format("{} of {} threads exit before a barrier", threads - arrived, threads),
                .sides = {side_of(waiter, "waits")},
                .cause = "today's GPUs leave exited threads out of a barrier, but HIP does not promise it"};
  for (const wave& group : thinned.waves()) {
    const unsigned exited = first_of(~group.live());
    if (exited >= group.lanes().size()) continue;
    found.sides.push_back(side_in(group, exited, {}));
    break;
  }
  return found;
}

finding diagnose_mismatch(const wave& group, const lane& caller) {
  const lane_set members = caller.request.group.members;
  finding found{.kind = finding_kind::collective_mismatch,
                .message = fmt::format("a {} of lanes {:#x}", name(caller.request.operation), members),
                .sides = {side_of(caller, "waits")}};
  if (!contains(members, caller.id.lane)) {
    found.cause = fmt::format("the mask leaves out lane {}, which makes the call", caller.id.lane);
    if (caller.id.lane >= 32 && members >> 32U == 0) found.cause += "; it has 32 bits, and the wave has 64 lanes";
    return found;
  }
  const lane_set absent = absent_members(group, caller);
  const unsigned first = first_of(absent);
  if (first < group.lanes().size()) found.sides.push_back(side_in(group, first, "waits"));
  found.cause =
      fmt::format("it lacks {}: lane {} {}", counted(count_of(absent), "lane"), first, whereabouts(group, first));
  if (caller.request.group.formed == wave_group::kind::masked && coordinates.target != target::sm_90 &&
      (first >= group.lanes().size() ||
       (contains(group.in_operation(), first) && group.lanes()[first].request.group.members == members))) {
    found.cause += "; on AMD GPUs a mask must name exactly the lanes that make this call together";
  }
  return found;
}

finding diagnose_inactive_lane(const wave& group, lane_set readers) {
  const lane& reader = group.lanes()[first_of(readers)];
  const unsigned source = reader.request.source_lane;
  const bool unnamed =
      reader.request.group.formed != wave_group::kind::converged && !contains(reader.request.group.members, source);
  return {.kind = finding_kind::inactive_lane,
          .severity = severity::warning,
          .message = fmt::format("a shuffle reads lane {}", source),
          .sides = {side_of(reader, "reads")},
          .cause = fmt::format("lane {} {}, so the value is {}", source,
                               unnamed ? "is not in the mask" : whereabouts(group, source),
                               coordinates.target == target::sm_90 ? "undefined" : "0"),
          .count = count_of(readers)};
}

finding diagnose_hang(const grid& launch, const std::string& evidence) {
  finding found{.kind = finding_kind::no_progress, .message = "the launch does not end", .cause = evidence};
  std::set<std::vector<std::uintptr_t>> shown;
  if (const lane* const poller = find_poller(launch)) {
    const poll& awaited = poller->polls.last();
    found.message = fmt::format("polling {}, which stays {}",
                                describe(awaited.address, awaited.size, classify(awaited.address)), awaited.value);
    found.sides.push_back({.action = "polls", .thread = poller->id, .stack = return_addresses(awaited.site)});
    shown.insert(found.sides.back().stack);
  }
  for (finding_side& side : locate_waves(launch)) {
    if (found.sides.size() < max_sides && shown.insert(side.stack).second) found.sides.push_back(std::move(side));
  }
  if (launch.unstarted() > 0) found.cause += describe_unstarted(launch);
  return found;
}

finding diagnose_launch(call_site site, std::string message, std::string cause) {
  return {.kind = finding_kind::bad_launch,
          .message = std::move(message),
          .sides = {{.action = "launch", .stack = return_addresses(site)}},
          .cause = std::move(cause)};
}

std::vector<finding_side> locate_waves(const grid& launch) {
  std::vector<finding_side> sides;
  for (const block* each : launch.resident_blocks()) {
    for (const wave& group : each->waves()) {
      std::vector<call_site> places;
      for (const unsigned index : each_of{group.live()}) {
        const lane& party = group.lanes()[index];
        if (std::ranges::count(places, party.site) != 0) continue;
        places.push_back(party.site);
        sides.push_back(side_of(party, activity(group, index)));
      }
    }
  }
  return sides;
}

}  // namespace lanewise::sim::detail
