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

  /// Whether `note_lane` needs a fingerprint each time that a lane stops. Until then, 0 will do.
  [[nodiscard]] bool watching() const { return watching_; }
  void note_lane(unsigned lane, std::optional<std::uint64_t> fingerprint);

  /// Called before each atomic or volatile access. `wave_state` is all else that decides how the wave goes on.
  bool has_returned(std::optional<std::uint64_t> wave_state);

 private:
  bool watching_ = false;
  std::vector<std::optional<std::uint64_t>> lanes_;  ///< A lane with 0 has not moved since the watch began.
  std::vector<std::uint64_t> states_;
};

}  // namespace lanewise::sim::detail
