#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "machine_code/code/architecture.hpp"

namespace lanewise::sim::machine_code {

/// What runs an instruction. Branches, waits and scalar loads count as scalar.
enum class unit : u8 { scalar, vector, lds, memory };

/// What the waves of one launch did.
struct counts {
  u64 waves = 0;
  std::array<u64, 4> instructions{};  ///< By unit.
  u64 loads = 0;                      ///< In transactions, like the next two.
  u64 stores = 0;
  u64 atomics = 0;
  u64 round_trips = 0;
  u64 bank_conflicts = 0;
};

/// The bytes that one lane reads or writes.
struct lane_access {
  unsigned lane;
  u64 address;
};

/// How many 64-byte lines of global memory one instruction touches.
u64 count_transactions(std::span<const lane_access> accesses, unsigned size);

/// How many more cycles LDS takes than if no two lanes wanted different words of one bank. Loads and stores of one word
/// share a cycle, and atomics do not.
u64 count_bank_conflicts(std::span<const lane_access> accesses, unsigned size, bool is_atomic);

}  // namespace lanewise::sim::machine_code
