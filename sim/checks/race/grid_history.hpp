#pragma once

#include <lanewise/sim/finding.hpp>

#include <bit>
#include <deque>
#include <string>
#include <vector>

#include "checks/race/launch_triggers.hpp"
#include "order/access_record.hpp"
#include "order/block_order.hpp"
#include "order/stream_order.hpp"

namespace lanewise::sim::detail::race {

struct launch_summary {
  race::operation operation{};
  std::string kernel;
  lanewise::target target{};
  unsigned wave_size = 0;
  block_serial first_block = 0;
  xyz grid{};
  xyz block{};
  call_site site{};
  std::uint64_t id = 0;
  /// The oldest launch in its stream that may still run as it starts, or else itself. By its index.
  std::size_t first_unfinished = 0;
};

/// The launches and blocks that access records refer to.
struct grid_history {
  std::vector<launch_summary> launches;
  std::deque<block_summary> blocks;  ///< By serial.
  launch_triggers triggers;

  /// Adds a launch. If it `is_dependent`, it overlaps those before it in its stream that nothing has yet waited for.
  /// The stream's first `awaited` operations have been.
  void add_launch(launch_summary launch, bool is_dependent, moment awaited);

  [[nodiscard]] const launch_summary& first_unfinished() const { return launches[launches.back().first_unfinished]; }

  /// Whether an earlier launch may still run until the last one's threads wait for it.
  [[nodiscard]] bool is_overlapped(const launch_summary& earlier) const {
    return &earlier >= &first_unfinished() && &earlier != &launches.back() &&
           earlier.operation.stream == launches.back().operation.stream;
  }

  [[nodiscard]] bool may_follow_trigger(const access_record& record) const {
    return !triggers.empty() && triggers.may_follow(record, thread_of(record).wave);
  }

  /// Whether only such a wait puts the access ahead of the last launch.
  [[nodiscard]] bool needs_launch_wait(const access_record& record) const;

  [[nodiscard]] const launch_summary& launch_of(const access_record& record) const {
    return launches[blocks[record.block].launch];
  }

  [[nodiscard]] bool in_last_launch(const access_record& record) const {
    return record.block >= launches.back().first_block;
  }

  /// The first of a record's threads.
  [[nodiscard]] thread_id thread_of(const access_record& record) const {
    const unsigned thread = record.row * row_width + static_cast<unsigned>(std::countr_zero(record.threads));
    const unsigned wave_size = launch_of(record).wave_size;
    return {blocks[record.block].index, thread, thread / wave_size, thread % wave_size};
  }

  /// The threads of `record` whose access does not happen before `clock`.
  [[nodiscard]] row_mask unordered_threads(const access_record& record, const vector_clock& clock) const {
    return launch_of(record).operation.known_to(clock) ? row_mask{0} : unknown_threads(clock, record);
  }
};

}  // namespace lanewise::sim::detail::race
