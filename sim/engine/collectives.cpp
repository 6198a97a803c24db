#include "engine/collectives.hpp"

#include <cstring>

#include "engine/matrix_cores.hpp"
#include "engine/same_source.hpp"
#include "engine/wave_diagnosis.hpp"

namespace lanewise::sim::detail {
namespace {

/// HIP asserts that the mask of a `_sync` function is exactly the lanes that execute that call together.
bool follows_hip_rules(const wave_group& group) {
  return group.formed == wave_group::kind::masked && !group.is_cooperative && coordinates.target != target::sm_90;
}

bool same_call(const lane& a, const lane& b) {
  return a.site == b.site || (!a.path.exact() && may_be_same_source(a.site, b.site));
}

bool same_round(const lane& a, const lane& b) {
  return !a.path.exact() || std::is_eq(a.path.stamps.order(b.path.stamps));
}

bool same_operation(const lane& a, const lane& b) {
  if (a.request.operation != b.request.operation || a.request.group.formed != b.request.group.formed) return false;
  const bool moves_data =
      a.request.operation != wave_operation::synchronise && a.request.operation != wave_operation::vote;
  if (moves_data && a.request.size != b.request.size) return false;
  if (follows_hip_rules(a.request.group) || follows_hip_rules(b.request.group))
    return same_call(a, b) && same_round(a, b);
  if (a.request.operation == wave_operation::multiply) return same_call(a, b);
  // NVIDIA's `_sync` functions may meet across branches. A library group must work in lockstep too.
  return a.request.group.formed == wave_group::kind::masked || same_call(a, b);
}

void count_votes(std::span<lane> lanes, lane_set members) {
  wave_votes votes{.ayes = 0, .voters = members};
  for (const unsigned index : each_of{members}) votes.ayes |= lanes[index].request.vote ? only(index) : 0;
  for (const unsigned index : each_of{members}) lanes[index].request.votes = votes;
}

void receive(const wave_request& to, const wave_request& from) {
  // Most shuffles move one word, and a call to memcpy would cost more than the rest of the exchange.
  if (to.size == sizeof(std::uint32_t)) {
    std::memcpy(to.received, from.offered, sizeof(std::uint32_t));
  } else {
    std::memcpy(to.received, from.offered, to.size);
  }
}

void gather(std::span<lane> lanes, lane_set members) {
  for (const unsigned index : each_of{members}) {
    wave_request& request = lanes[index].request;
    request.votes.voters = members;
    for (const unsigned source : each_of{members})
      std::memcpy(static_cast<std::byte*>(request.received) + source * request.size, lanes[source].request.offered,
                  request.size);
  }
}

void multiply(wave_state& group, lane_set members) {
  const lane_set absent = first_lanes(static_cast<unsigned>(coordinates.wave_size)) & ~members;
  if (absent == 0) {
    multiply_matrices(group.lanes());
  } else {
    group.launch().fail(diagnose_mismatch(group, group.lanes()[first_of(members)], absent));
  }
}

void exchange(wave_state& group, lane_set members, lane_set active) {
  const std::span<lane> lanes = group.lanes();
  lane_set misreading = 0;
  for (const unsigned index : each_of{members}) {
    const wave_request& request = lanes[index].request;
    const unsigned source = request.source_lane;
    const bool tolerant = request.operation != wave_operation::shuffle;
    if (contains(members, source) ||
        (tolerant && contains(active, source) && same_operation(lanes[index], lanes[source]))) {
      receive(request, lanes[source].request);
    } else if (!tolerant) {
      misreading |= only(index);
      // NVIDIA leaves the value undefined; the lane keeps its own.
      if (coordinates.target != target::sm_90) std::memset(request.received, 0, request.size);
    }
  }
  if (misreading != 0) group.launch().findings().report(diagnose_inactive_lane(group, misreading));
}

}  // namespace

lane_set expected_members(const wave_state& group, const lane& caller) {
  const wave_group& named = caller.request.group;
  if (named.formed == wave_group::kind::library) return named.members;
  if (follows_hip_rules(named)) return named.members & first_lanes(static_cast<unsigned>(coordinates.wave_size));
  // A full mask is usual in a block's last, partial wave. NVIDIA also excuses lanes that have exited.
  return named.members &
         (coordinates.target == target::sm_90 ? group.live()
                                              : first_lanes(static_cast<unsigned>(group.lanes().size())));
}

lane_set absent_members(const wave_state& group, const lane& caller) {
  const lane_set members = expected_members(group, caller);
  lane_set absent = members & ~group.in_operation();
  for (const unsigned index : each_of{members & ~absent}) {
    const lane& member = group.lanes()[index];
    const bool same_members =
        member.request.group.members == caller.request.group.members || expected_members(group, member) == members;
    if (!same_members || !same_operation(caller, member)) absent |= only(index);
  }
  return absent;
}

void answer(wave_state& group, lane_set members, lane_set active) {
  const lane& first = group.lanes()[first_of(members)];
  if (first.request.operation == wave_operation::reconverge) return;
  const wave_event event{first.block, first.id.wave, members, first.site};
  if (first.request.operation == wave_operation::synchronise) {
    group.launch().events().publish(&observer::on_wave_barrier, event);
    return;
  }
  group.launch().events().publish(&observer::on_wave_collective, event);
  if (first.request.operation == wave_operation::vote) {
    count_votes(group.lanes(), members);
  } else if (first.request.operation == wave_operation::gather) {
    gather(group.lanes(), members);
  } else if (first.request.operation == wave_operation::multiply) {
    multiply(group, members);
  } else {
    exchange(group, members, active);
  }
}

}  // namespace lanewise::sim::detail
