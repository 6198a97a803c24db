#pragma once

#include <boost/container/deque.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

#include "checks/race/access_checker.hpp"
#include "events/events.hpp"
#include "order/block_order.hpp"

namespace lanewise::sim::detail::race {

/// Loads that could race with no earlier access. They need records only if a store follows, and mostly none does.
class deferred_loads {
 public:
  void add(const load_run& run, const block_order& order) {
    const call_chain site = extend(call_chain::empty, run.pc);
    // Threads that have synchronised differently are at different moments.
    for (std::uint32_t first = 0, past = 1; first < run.count; first = past++) {
      const moment when = order.view(run.thread_of(first)).now;
      if (run.thread_stride == 0 || order.is_uniform()) past = run.count;
      while (past < run.count && order.view(run.thread_of(past)).now == when) ++past;
      add({run.address_of(first), run.stride, past - first, order.serial(), when, site,
           static_cast<std::uint16_t>(run.thread_of(first)), run.thread_stride, run.size});
    }
  }

  /// Gives the checker the loads of this block and all later ones. Those of earlier launches all come before them.
  void record(access_checker& checker, block_serial from = 0) {
    auto first = runs_.end();
    while (first != runs_.begin() && first[-1].block >= from) --first;
    for (auto run = first; run != runs_.end(); ++run) run->record(checker, nullptr);
    runs_.erase(first, runs_.end());
  }

  /// The same for a block's shared memory.
  void record(access_checker& checker, const block_order& order) {
    for (const stored_run& run : runs_) run.record(checker, &order);
    runs_.clear();
  }

  void clear() {
    if (!empty()) runs_.clear();
  }
  [[nodiscard]] bool empty() const { return runs_.empty(); }
  [[nodiscard]] std::size_t size() const { return runs_.size(); }

 private:
  struct stored_run {
    std::uintptr_t address;
    std::int32_t stride;
    std::uint32_t count;
    block_serial block;
    moment when;
    call_chain site;
    std::uint16_t thread;
    std::uint8_t thread_stride;
    std::uint8_t size;
    // The run repeats in evenly spaced rows, as when each row of a block loads a row of a matrix.
    std::int32_t row_stride = 0;
    std::uint16_t row_thread_stride = 0;
    std::uint16_t rows = 1;

    /// Takes in a single row if it is the next of these.
    bool extend_by(const stored_run& row) {
      if (row.site != site || row.when != when || row.block != block || row.count != count || row.stride != stride ||
          row.thread_stride != thread_stride || row.size != size || row.thread < thread || rows == UINT16_MAX)
        return false;
      const auto distance = static_cast<std::intptr_t>(row.address - address);
      if (rows == 1 && std::in_range<std::int32_t>(distance)) {
        row_stride = static_cast<std::int32_t>(distance);
        row_thread_stride = static_cast<std::uint16_t>(row.thread - thread);
      }
      if (distance != std::intptr_t{row_stride} * rows || row.thread != thread + row_thread_stride * rows) return false;
      ++rows;
      return true;
    }

    void record(access_checker& checker, const block_order* order) const {
      access_record load{};
      load.block = block;
      load.when = when;
      load.site = site;
      for (unsigned row = 0; row < rows; ++row) {
        for (std::uint32_t index = 0; index < count; ++index) {
          const unsigned reader = thread + row * row_thread_stride + index * thread_stride;
          load.threads = column_of(reader);
          load.row = reader / row_width & 0x3fU;
          const std::intptr_t offset = std::intptr_t{row_stride} * row + std::intptr_t{stride} * index;
          checker.add_load(load, address + static_cast<std::uintptr_t>(offset), size, order);
        }
      }
    }
  };

  /// The rows of a loop's few loads arrive in turns, so a row's run is among the latest.
  static constexpr std::size_t merging_reach = 12;

  void add(const stored_run& row) {
    auto run = runs_.rbegin();
    for (std::size_t back = 0; back < merging_reach && run != runs_.rend(); ++back, ++run) {
      if (run->extend_by(row)) return;
    }
    runs_.push_back(row);
  }

  boost::container::deque<stored_run> runs_;  ///< A vector would take up to three times the room as it grew.
};

}  // namespace lanewise::sim::detail::race
