#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "events/event_stream.hpp"
#include "events/events.hpp"

namespace lanewise::sim::detail {

/// An allocation or a variable that a lane of the running launch has been allowed to touch.
struct known_range {
  std::uintptr_t begin = 0;
  std::size_t size = 0;
  detail::place place{};
  observer_set audience = every_observer;

  [[nodiscard]] bool holds(std::uintptr_t address, std::size_t count) const {
    return address - begin < size && count <= size - (address - begin);
  }
};

/// Spares an access the search for what it touches, and the checks that would say the same as they did before.
class known_ranges {
 public:
  void begin_launch() { ranges_ = {}; }

  /// Null if the access is in none, or is not aligned.
  [[gnu::always_inline]] const known_range* find(std::uintptr_t pc, std::uintptr_t address, std::size_t size,
                                                 std::size_t alignment) {
    if ((address & (alignment - 1)) != 0) return nullptr;
    std::uint8_t& latest = by_site_[pc / 4 % by_site_.size()];
    return ranges_[latest].holds(address, size) ? &ranges_[latest] : search(latest, address, size);
  }

  /// Asks the observers about the range round an access that they have just allowed.
  void learn(const event_stream& events, const access_event& access);

 private:
  const known_range* search(std::uint8_t& latest, std::uintptr_t address, std::size_t size) const;

  std::array<known_range, 48> ranges_{};
  std::array<std::uint8_t, 1024> by_site_{};  ///< The range that each instruction used last.
  std::size_t learnt_ = 0;
};

/// One launch runs at a time, so one table serves them all.
extern constinit known_ranges launch_ranges;

}  // namespace lanewise::sim::detail
