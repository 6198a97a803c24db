#pragma once

#include <array>
#include <span>
#include <vector>

#include "events/events.hpp"
#include "machine_code/start_state.hpp"
#include "machine_code/state/wave.hpp"
#include "schedules/scheduler.hpp"

namespace lanewise::sim::machine_code {

/// A place for one block at a time. It has caches of its own, as if no two resident blocks shared any hardware.
class resident_block : public detail::scheduled_block {
 public:
  /// A launch starts with empty caches. They then outlive each block.
  void begin_launch(launch_context& launch, const detail::launch_info& about);
  void begin(const start_state& start, u64 index);

  /// Gives a turn to each wave that was set aside.
  void wake();
  /// Lets waves past a barrier that all have reached, and tells the schedule which can run.
  void update_ready();

  [[nodiscard]] bool finished() const { return shared_.live_waves == 0; }
  [[nodiscard]] const detail::block_info& info() const { return info_; }
  [[nodiscard]] std::span<wave> waves() { return std::span(waves_).first(wave_count_); }

  /// A hash of what decides the block's future, other than memory.
  [[nodiscard]] u64 fingerprint(unsigned vector_registers);

 private:
  launch_context* launch_ = nullptr;
  detail::block_info info_;
  block_context shared_;
  std::vector<wave> waves_;
  unsigned wave_count_ = 0;
  std::array<cache, 2> near_caches_;
  cache far_cache_;
};

}  // namespace lanewise::sim::machine_code
