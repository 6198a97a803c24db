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
  std::size_t hidden_size = 0;  ///< Of shared memory, while another block runs. Its `size` is then 0.
  unsigned slot = 0;            ///< Of the block that found it.

  [[nodiscard]] bool holds(std::uintptr_t address, std::size_t count) const {
    return address - begin < size && count <= size - (address - begin);
  }
};

/// The last plain access or atomic update that one instruction made to a known range. Its next differs in only a few
/// fields.
struct alignas(256) known_site {
  std::uintptr_t pc = 0;
  std::uintptr_t first = 0;             ///< The lowest address in the range,
  std::uintptr_t span = 0;              ///< and how far above that an access may start.
  std::array<observer*, 5> audience{};  ///< It ends at the first null.
  access_event event;
};

/// Spares an access the search for what it touches, and the checks that would say the same as they did before.
class known_ranges {
 public:
  void begin_launch();

  /// No block may reach another's shared memory, so this hides what the others have found of theirs.
  void begin_pass(unsigned slot) {
    if (slot != slot_) [[unlikely]]
      switch_to(slot);
  }

  /// Null unless the instruction has made an access like this one.
  [[gnu::always_inline]] known_site* find_site(std::uintptr_t pc, std::uintptr_t address, std::size_t size,
                                               access_kind kind) {
    known_site& site = sites_[place_of(pc, kind)];
    return site.pc == pc && address - site.first <= site.span && site.event.size == size ? &site : nullptr;
  }
  void keep_site(const event_stream& events, const access_event& access, const known_range& range);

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
  static constexpr std::size_t site_count = 512;

  /// A copy reads and writes, and may update a barrier, all at one address in the code.
  static std::size_t place_of(std::uintptr_t pc, access_kind kind) {
    return (pc / 8 + static_cast<std::size_t>(kind)) % site_count;
  }

  void switch_to(unsigned slot);
  const known_range* search(std::uint8_t& latest, std::uintptr_t address, std::size_t size) const;

  std::array<known_range, 48> ranges_{};
  std::array<std::uint8_t, 1024> by_site_{};  ///< The range that each instruction used last.
  std::size_t learnt_ = 0;
  unsigned slot_ = 0;
  std::array<known_site, site_count> sites_{};
  std::array<std::uint64_t, site_count / 64> used_sites_{};  ///< One bit for each.
  std::array<std::uint64_t, site_count / 64> shared_sites_{};
};

/// One launch runs at a time, so one table serves them all.
extern constinit known_ranges launch_ranges;

}  // namespace lanewise::sim::detail
