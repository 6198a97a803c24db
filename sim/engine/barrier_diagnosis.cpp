#include "engine/barrier_diagnosis.hpp"

#include <fmt/format.h>

#include "base/plain_text.hpp"
#include "engine/diagnosis.hpp"
#include "engine/wave_diagnosis.hpp"

namespace lanewise::sim::detail {
namespace {

using plain_text::counted;

unsigned count_at(std::span<const wave> waves, const lane& model) {
  unsigned count = 0;
  for (const wave& each : waves) {
    for (const unsigned index : each_of{each.live()}) {
      const lane& other = each.lanes()[index];
      count += other.site == model.site && other.barrier.line() == model.barrier.line() ? 1U : 0U;
    }
  }
  return count;
}

}  // namespace

finding diagnose_divergence(std::span<const wave> waves, const lane& first, const lane& stray) {
  return {
      .kind = finding_kind::barrier_divergence,
      .message = "threads wait at different barriers",
      .sides = {side_of(first, "waits"), side_of(stray, "waits")},
      .cause = fmt::format("{} at the first and {} at the second; a block's threads must all reach the same barrier",
                           counted(count_at(waves, first), "thread"), count_at(waves, stray))};
}

finding diagnose_early_exit(std::span<const wave> waves, const lane& waiter, unsigned arrived) {
  const unsigned threads = waiter.block->launch->threads;
  finding found{.kind = finding_kind::early_exit,
                .severity = severity::warning,
                .message = fmt::format("{} of {} threads exit before a barrier", threads - arrived, threads),
                .sides = {side_of(waiter, "waits")},
                .cause = "today's GPUs leave exited threads out of a barrier, but HIP does not promise it"};
  for (const wave& group : waves) {
    const unsigned exited = first_of(~group.live());
    if (exited >= group.lanes().size()) continue;
    found.sides.push_back(side_in(group, exited, {}));
    break;
  }
  return found;
}

}  // namespace lanewise::sim::detail
