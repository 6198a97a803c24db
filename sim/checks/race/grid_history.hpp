#pragma once

#include <lanewise/sim/finding.hpp>

#include <bit>
#include <deque>
#include <string>
#include <vector>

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
  bool overlaps_previous = false;  ///< Until a thread waits, it may miss the stores of the launch before this one.
};

/// The launches and blocks that access records refer to.
struct grid_history {
  std::vector<launch_summary> launches;
  std::deque<block_summary> blocks;  ///< By serial.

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
