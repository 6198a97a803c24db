#include "checks/race/grid_history.hpp"

#include <utility>

namespace lanewise::sim::detail::race {

void grid_history::add_launch(launch_summary launch, bool is_dependent, moment awaited) {
  const std::size_t own = launches.size();
  const operation next = launch.operation;
  launch.first_unfinished = own;
  launches.push_back(std::move(launch));
  if (!is_dependent || next.position == awaited) return;

  std::size_t past = own;
  while (past > 0 && launches[past - 1].operation.stream != next.stream) --past;
  if (past == 0 || launches[past - 1].operation.position + 1 != next.position) return;
  const launch_summary& previous = launches[past - 1];
  std::size_t first =
      triggers.any_waits_first(previous.first_block, launches[past].first_block) ? past - 1 : previous.first_unfinished;
  while (first < own &&
         (launches[first].operation.stream != next.stream || launches[first].operation.position < awaited))
    ++first;
  launches.back().first_unfinished = first;
}

// A store may stay unseen until its launch has ended, but a load is over once it has been made.
bool grid_history::needs_launch_wait(const access_record& record) const {
  return is_overlapped(launch_of(record)) && (record.writes || may_follow_trigger(record));
}

}  // namespace lanewise::sim::detail::race
