#include "machine_code/state/wait_counts.hpp"

#include <fmt/core.h>

#include <string>

#include "machine_code/state/fault.hpp"

namespace lanewise::sim::machine_code {
namespace {

std::string register_name(unsigned index) {
  if (index < scalar::count) return fmt::format("s{}", index);
  const unsigned vector = index - scalar::count;
  return fmt::format("{}{}", vector < first_accumulator ? 'v' : 'a', vector % first_accumulator);
}

}  // namespace

// The numbers go on, so that no register's record has to be cleared.
void wait_counts::reset() {
  for (queue& each : queues_) {
    each.finished = each.issued;
    each.first_of_trip = each.issued + 1;
  }
  awaited_kinds_ = 0;
  round_trips_ = 0;
}

u64 wait_counts::issue(counter kind, u64 address, register_range destination) {
  queue& joined = queues_[static_cast<std::size_t>(kind)];
  const u64 number = ++joined.issued;
  if (destination.count != 0) {
    joined.last_with_result = number;
    awaited_kinds_ |= 1U << static_cast<unsigned>(kind);
  }
  for (unsigned index = destination.first; index < destination.first + destination.count; ++index) {
    const bool stays_in_order = loads_[index].kind == kind && kind != counter::scalar;
    if (is_pending(index) && !stays_in_order) refuse(index);
    loads_[index] = {number, address, kind};
  }
  return number;
}

void wait_counts::wait(counter kind, u64 left) {
  queue& waited = queues_[static_cast<std::size_t>(kind)];
  if (waited.issued - waited.finished <= left || (kind == counter::scalar && left != 0)) return;
  waited.finished = waited.issued - left;
  if (waited.finished >= waited.last_with_result) awaited_kinds_ &= ~(1U << static_cast<unsigned>(kind));
  if (kind > counter::store || waited.finished < waited.first_of_trip) return;
  ++round_trips_;
  for (queue& each : queues_) each.first_of_trip = each.issued + 1;
}

void wait_counts::refuse(unsigned index) const {
  throw fault(finding_kind::missing_wait, "use", register_name(index),
              "no wait for the load lies between them, so the register may not have its value yet")
      .after({"load", loads_[index].address});
}

}  // namespace lanewise::sim::machine_code
