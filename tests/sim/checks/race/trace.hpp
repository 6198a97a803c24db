#pragma once

// One execution of a small kernel, as the steps that its threads took, in order.

#include <lanewise/core/memory_model.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace race_test {

using lanewise::memory_order;
using lanewise::memory_scope;

inline constexpr unsigned wave_size = 32;
inline constexpr unsigned block_threads = 64;
inline constexpr unsigned memory_bytes = 64;

enum class action : std::uint8_t { load, store, update, fence, wave_barrier, block_barrier, end_block };

struct step {
  race_test::action action = action::load;
  unsigned block = 0;
  unsigned thread = 0;  ///< For a wave barrier, any thread of the wave.
  bool shared = false;
  unsigned offset = 0;
  unsigned size = 4;
  std::uint8_t value = 0;  ///< What a store puts in each byte.
  bool atomic = false;
  memory_order order = memory_order::relaxed;
  memory_scope scope = memory_scope::device;
  std::uint32_t members = 0;  ///< Of a wave barrier.

  [[nodiscard]] bool accesses() const { return action <= action::update; }
  [[nodiscard]] bool writes() const { return action == action::store || action == action::update; }
  [[nodiscard]] bool reads() const { return action == action::load || action == action::update; }
};

using trace = std::vector<step>;

/// A random program under a random schedule. Most hand their data on properly, but for a mistake or two.
trace generate_trace(std::uint64_t seed);

std::string to_string(const trace& steps);

}  // namespace race_test
