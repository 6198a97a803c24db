#include "engine/wave_diagnosis.hpp"

#include <fmt/format.h>

#include <string>
#include <utility>

#include "base/plain_text.hpp"
#include "engine/diagnosis.hpp"

namespace lanewise::sim::detail {
namespace {

using plain_text::counted;

std::string_view name(wave_operation operation) {
  switch (operation) {
    case wave_operation::synchronise:
      return "wave barrier";
    case wave_operation::vote:
      return "vote";
    case wave_operation::multiply:
      return "matrix operation";
    case wave_operation::reconverge:
      return "branch";
    case wave_operation::volatile_access:
      return "volatile access";
    default:
      return "shuffle";
  }
}

/// What a lane that some operation needs is doing instead.
std::string whereabouts(const wave_state& group, unsigned index) {
  if (index >= group.lanes().size()) return "does not exist";
  if (!contains(group.live(), index)) return "has exited";
  if (contains(group.at_barrier(), index)) return "waits at a barrier";
  if (!contains(group.in_operation(), index)) return "is elsewhere";
  const wave_request& request = group.lanes()[index].request;
  if (request.group.formed == wave_group::kind::converged)
    return fmt::format("is in another {}", name(request.operation));
  return fmt::format("is in a {} of lanes {:#x}", name(request.operation), request.group.members);
}

}  // namespace

finding_side side_in(const wave_state& group, unsigned index, std::string action) {
  if (contains(group.live(), index)) return side_of(group.lanes()[index], std::move(action));
  return {.action = "exited", .thread = group.lanes()[index].id};
}

finding diagnose_mismatch(const wave_state& group, const lane& caller, lane_set absent) {
  const lane_set members = caller.request.group.members;
  finding found{.kind = finding_kind::collective_mismatch,
                .message = fmt::format("a {} of lanes {:#x}", name(caller.request.operation), members),
                .sides = {side_of(caller, "waits")}};
  if (!contains(members, caller.id.lane)) {
    found.cause = fmt::format("the mask leaves out lane {}, which makes the call", caller.id.lane);
    if (caller.id.lane >= 32 && members >> 32U == 0) found.cause += "; it has 32 bits, and the wave has 64 lanes";
    return found;
  }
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

finding diagnose_inactive_lane(const wave_state& group, lane_set readers) {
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

}  // namespace lanewise::sim::detail
