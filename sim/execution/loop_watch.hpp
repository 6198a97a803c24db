#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace lanewise::sim::detail {

/// Proves that a wave's polling has led nowhere: its lanes are in a state that they were in before, and it has changed
/// nothing since. A search may leave out such a loop, and lose no behaviour.
class loop_watch {
 public:
  /// The wave has had an effect: it has changed memory, passed a barrier or read the clock.
  void reset() { watching_ = false; }

  /// Whether `note_lane` must be called each time that a lane stops.
  [[nodiscard]] bool watching() const { return watching_; }
  void note_lane(unsigned lane, std::optional<std::uint64_t> fingerprint) { lanes_.at(lane) = fingerprint; }

  /// Called before each atomic or volatile access. `wave_state` is all else that decides how the wave goes on.
  bool has_returned(std::optional<std::uint64_t> wave_state);

 private:
  bool watching_ = false;
  std::vector<std::optional<std::uint64_t>> lanes_;  ///< 0 for a lane that has not moved since the watch began.
  std::vector<std::uint64_t> states_;
};

}  // namespace lanewise::sim::detail
