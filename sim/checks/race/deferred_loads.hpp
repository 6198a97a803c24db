#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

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
      runs_.push_back({run.address_of(first), run.stride, past - first, order.serial(), when, site,
                       static_cast<std::uint16_t>(run.thread_of(first)), run.thread_stride, run.size});
    }
  }

  /// Gives the checker the loads of this block and all later ones. Those of earlier launches all come before them.
  void record(access_checker& checker, block_serial from = 0) {
    std::size_t kept = runs_.size();
    while (kept > 0 && runs_[kept - 1].block >= from) --kept;
    for (const stored_run& run : std::span(runs_).subspan(kept)) run.record(checker, nullptr);
    runs_.resize(kept);
  }

  /// The same for a block's shared memory.
  void record(access_checker& checker, const block_order& order) {
    for (const stored_run& run : runs_) run.record(checker, &order);
    runs_.clear();
  }

  void clear() { runs_.clear(); }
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

    void record(access_checker& checker, const block_order* order) const {
      access_record load{};
      load.block = block;
      load.when = when;
      load.site = site;
      for (std::uint32_t index = 0; index < count; ++index) {
        const unsigned reader = thread + index * thread_stride;
        load.threads = column_of(reader);
        load.row = reader / row_width & 0x3fU;
        checker.add_load(load, address + static_cast<std::uintptr_t>(std::intptr_t{stride} * index), size, order);
      }
    }
  };

  std::vector<stored_run> runs_;
};

}  // namespace lanewise::sim::detail::race
