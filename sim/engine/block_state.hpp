#pragma once

#include <lanewise/sim/hip/split_barriers.hpp>

#include <array>
#include <cstdint>
#include <utility>

#include "engine/lane.hpp"
#include "engine/progress.hpp"
#include "schedules/scheduler.hpp"

namespace lanewise::sim::detail {

/// Who has come to a block's barrier, and how they have voted.
class barrier_arrivals {
 public:
  void note_arrival(const lane& self) {
    if (first_arrival_ == nullptr) {
      first_arrival_ = &self;
    } else if (self.site != first_arrival_->site || self.barrier.line() != first_arrival_->barrier.line()) {
      sites_differ_ = true;
    }
  }
  void note_missing_fence() { has_fences_ = false; }
  [[nodiscard]] bool has_fences() const { return has_fences_; }
  void note_vote(bool vote) {
    ballot_.ayes += vote ? 1 : 0;
    ++ballot_.voters;
  }
  [[nodiscard]] barrier_votes votes() const { return votes_; }

  [[nodiscard]] const lane& first_arrival() const { return *first_arrival_; }

  /// Whether some arrived from another call than the first did. They may still be at one barrier of the source.
  [[nodiscard]] bool sites_differ() const { return sites_differ_; }

  /// Counts the votes, and makes ready for the next barrier.
  void release_arrivals() {
    votes_ = std::exchange(ballot_, {});
    first_arrival_ = nullptr;
    sites_differ_ = false;
    has_fences_ = true;
  }

 private:
  const lane* first_arrival_ = nullptr;
  bool sites_differ_ = false;
  bool has_fences_ = true;
  barrier_votes ballot_{};
  barrier_votes votes_{};
};

struct alignas(std::uint64_t) named_barrier_state {
  std::uint16_t phase;
  std::uint16_t arrived;  ///< Threads, in this phase.
  std::uint16_t ayes;
  std::uint16_t last_ayes;  ///< Those of the phase before.
};

/// The part of a block that its waves and lanes use.
class block_state : public scheduled_block, public barrier_arrivals {
 public:
  [[nodiscard]] std::uint32_t live_waves() const { return live_; }

  /// Null unless the address is that of a named barrier.
  [[nodiscard]] const named_barrier_state* named_barrier_at(std::uintptr_t address) const {
    const std::uintptr_t offset = address - reinterpret_cast<std::uintptr_t>(named_barrier_states.data());
    return offset < sizeof named_barrier_states ? &named_barrier_states[offset / sizeof(named_barrier_state)] : nullptr;
  }

  memory_reach reach;
  std::array<named_barrier_state, named_barriers> named_barrier_states{};

 protected:
  std::uint32_t live_ = 0;
};

}  // namespace lanewise::sim::detail
