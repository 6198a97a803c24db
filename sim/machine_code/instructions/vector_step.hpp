#pragma once

// How an operation's operands come from a wave's registers, and how its result goes back.

#include <array>
#include <optional>

#include "machine_code/instructions/operation.hpp"
#include "machine_code/state/wave.hpp"

namespace lanewise::sim::machine_code {

/// Some bits of a register.
struct register_field {
  unsigned shift = 0;
  unsigned width = 32;
};

inline constexpr register_field low_half{0, 16};
inline constexpr register_field high_half{16, 16};

struct vector_source {
  operand place{};  ///< A constant has its bits in `integer`.
  value_type type{};
  register_field field{};
  bool is_half_for_float = false;  ///< In the mixed-precision instructions.
};

/// What happens to the bits of a destination that lie outside its field.
enum class other_bits : u8 { zeroed, sign_extended, kept };

/// DPP: the first source comes from other lanes.
struct lane_movement {
  static constexpr u8 no_lane = 0xff;

  std::array<u8, 64> sources{};
  u64 written_lanes = ~u64{0};
  bool gives_zero = false;  ///< To a lane that has no source, which otherwise keeps its destination.
  bool reads_inactive = false;
};

struct step_result {
  lane_words low;
  lane_words high;
  u64 flags;
  u64 written_lanes;
};

/// One operation on all lanes. A packed or a dual instruction has two.
struct vector_step {
  const operation* function = nullptr;
  u32 immediate = 0;
  std::array<vector_source, 3> sources{};
  std::optional<lane_movement> movement{};
  register_indexing indexing{};
  unsigned flags_source = scalar::vcc;

  unsigned destination = 0;
  register_field field{};
  other_bits rest = other_bits::zeroed;
  unsigned flags_destination = scalar::null;
  bool sets_exec = false;
  bool clamps = false;
  f64 factor = 1;

  void compute(const wave& self, step_result& result) const;
  void commit(wave& self, const step_result& result) const;
};

}  // namespace lanewise::sim::machine_code
