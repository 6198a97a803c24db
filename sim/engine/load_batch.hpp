#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "engine/progress.hpp"
#include "events/event_stream.hpp"
#include "events/events.hpp"

namespace lanewise::sim::detail {

/// Most loads are of memory that is written, in bounds and not being stored to. Once every observer has agreed that a
/// range is such, loads from it are only noted, in runs of evenly spaced addresses, and told after the wave's pass.
class load_batch {
 public:
  void begin_launch(event_stream& events);
  void begin_pass(const block_info& block, memory_reach& reach) {
    if (&block != block_) drop_shared_windows();
    block_ = &block;
    reach_ = &reach;
  }
  /// Returns whether the block has reached new memory.
  bool end_pass() {
    if (noting_ != 0) flush();
    return std::exchange(has_reached_, false);
  }

  /// Notes a plain load, if it is from the window that the same instruction used last.
  [[gnu::always_inline]] bool note(std::uintptr_t pc, std::uintptr_t address, unsigned thread) {
    site& at = sites_[pc / 4 % sites_.size()];
    if (at.run.pc != pc || address - at.first > at.span) return false;
    if (address == at.next_address && thread == at.next_thread && at.run.count >= 2) {
      ++at.run.count;
      at.next_address += static_cast<std::uintptr_t>(at.run.stride);
      at.next_thread += at.run.thread_stride;
    } else {
      turn(at, address, thread);
    }
    return true;
  }

  /// Unless it is noted, a load must be announced. If undecided, `consider` should then see it.
  enum class answer : std::uint8_t { noted, refused, undecided };
  /// The same for any window.
  answer note_anywhere(std::uintptr_t pc, std::uintptr_t address, std::size_t size, unsigned thread);
  /// Asks the observers for a window round a load that they have just seen.
  void consider(const access_event& load);

  /// Closes the window of some bytes that are about to change, once the loads so far have been told.
  void before_store(std::uintptr_t address, std::size_t size) {
    for (window& each : windows_) {
      if (each.is_open && address < each.range.end && address + size > each.range.begin) close(each);
    }
  }

  /// At a barrier, and when another block runs.
  void drop_shared_windows();

 private:
  struct window {
    address_range range;
    const detail::allocation* allocation = nullptr;
    bool is_open = false;
    std::size_t loads_to_wait = 0;  ///< Asking about a large allocation takes time, which a few loads would not repay.
    bool is_refused = false;
  };

  struct site {
    load_run run;
    std::uintptr_t first = 0;  ///< The lowest address in its window,
    std::uintptr_t span = 0;   ///< and how far above that one may start.
    std::uintptr_t next_address = 0;
    unsigned next_thread = 0;
  };

  window* window_at(std::uintptr_t address);
  void turn(site& at, std::uintptr_t address, unsigned thread);
  void end_run(site& at);
  void flush();
  void close(window& changing);

  std::array<site, 64> sites_{};
  std::uint64_t noting_ = 0;  ///< The sites that have a run under way.
  std::vector<load_run> runs_;
  std::vector<window> windows_;
  event_stream* events_ = nullptr;
  const block_info* block_ = nullptr;
  memory_reach* reach_ = nullptr;
  bool has_reached_ = false;
};

/// One launch runs at a time, so one batch serves them all. It is never destroyed.
union lasting_load_batch {
  constexpr lasting_load_batch() : batch() {}
  lasting_load_batch(const lasting_load_batch&) = delete;
  lasting_load_batch(lasting_load_batch&&) = delete;
  lasting_load_batch& operator=(const lasting_load_batch&) = delete;
  lasting_load_batch& operator=(lasting_load_batch&&) = delete;
  ~lasting_load_batch() {}  // NOLINT(modernize-use-equals-default): that would delete it.

  load_batch* operator->() { return &batch; }

  load_batch batch;
};
extern constinit lasting_load_batch batched_loads;

}  // namespace lanewise::sim::detail
