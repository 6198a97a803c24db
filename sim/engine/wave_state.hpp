#pragma once

#include <span>

#include "base/lane_set.hpp"
#include "engine/lane.hpp"
#include "engine/launch_state.hpp"

namespace lanewise::sim::detail {

class wave;

/// A wave's lanes and what each is waiting in. Collectives and diagnoses read it, and only the wave changes it.
class wave_state {
 public:
  [[nodiscard]] launch_state& launch() const { return *launch_; }
  [[nodiscard]] std::span<lane> lanes() const { return lanes_; }
  [[nodiscard]] lane_set live() const { return live_; }
  [[nodiscard]] lane_set at_barrier() const { return at_barrier_; }
  [[nodiscard]] lane_set in_operation() const { return masked_ | converging_; }
  [[nodiscard]] lane_set polled() const { return polled_; }

 private:
  friend wave;

  launch_state* launch_ = nullptr;
  lane_set live_ = 0;
  lane_set masked_ = 0;      ///< Waiting for the members that they named.
  lane_set converging_ = 0;  ///< Waiting for the lanes that are behind them.
  lane_set polled_ = 0;      ///< Spun in the last pass.
  lane_set at_barrier_ = 0;
  std::span<lane> lanes_;
};

}  // namespace lanewise::sim::detail
