#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <map>
#include <vector>

#include "machine_code/code/statement.hpp"
#include "machine_code/state/cache.hpp"
#include "machine_code/state/counts.hpp"
#include "machine_code/state/global_memory.hpp"
#include "machine_code/state/local_data_share.hpp"
#include "machine_code/state/printing.hpp"
#include "machine_code/state/wait_counts.hpp"
#include "schedules/scheduler.hpp"

namespace lanewise::sim::machine_code {

using detail::pause_reason;

// The high halves of flat addresses in LDS and in private memory. No host address has them.
inline constexpr u32 shared_aperture = 0x10000;
inline constexpr u32 private_aperture = 0x20000;

/// One vector register.
using lane_words = std::array<u32, 64>;

constexpr bool has_lane(u64 mask, unsigned lane) { return (mask >> lane & 1U) != 0; }
constexpr unsigned lowest_lane(u64 mask) { return mask == 0 ? 0 : static_cast<unsigned>(std::countr_zero(mask)); }

/// What all waves of a launch share.
struct launch_context {
  global_memory memory;
  machine_code::counts counts;
  bool counts_accesses = false;  ///< Transactions and bank conflicts take time to count.
  bool has_progressed = false;   ///< Memory has changed, or a wave has ended, since the flag was cleared.
  u64 clock = 0;
};

/// What the waves of a block share.
struct block_context {
  local_data_share lds;
  unsigned live_waves = 0;
  unsigned arrived_waves = 0;
  u64 barrier_rounds = 0;
  unsigned compute_unit = 0;

  void release_if_all_arrived() {
    if (arrived_waves == 0 || arrived_waves < live_waves) return;
    arrived_waves = 0;
    ++barrier_rounds;
  }
};

enum class wave_status : u8 { running, at_barrier, set_aside, ended };

/// Which operands s_set_gpr_idx_on has made relative to M0.
struct register_indexing {
  bool source = false;
  bool destination = false;
};

struct wave {
  launch_context* launch = nullptr;
  block_context* block = nullptr;
  unsigned index = 0;
  unsigned lanes = 64;

  u64 current = 0;  ///< The address of the instruction that runs.
  u64 next = 0;
  std::array<u32, scalar::count> scalars{};
  std::vector<lane_words> vectors = std::vector<lane_words>(vector_count);
  register_indexing indexing;
  std::vector<u32> private_words;  ///< Each lane's in turn.
  std::size_t private_bytes = 0;   ///< Of one lane.

  cache_path caches;
  wait_counts waits;
  std::vector<unfinished_access> lds_accesses;
  std::map<unsigned, printed_message> messages;  ///< By lane.

  wave_status status = wave_status::running;
  pause_reason pause = pause_reason::none;  ///< An instruction sets it to let another wave run.
  u64 barrier_arrivals = 0;
  unsigned loop_credit = 0;  ///< How often it may still branch back before others get a turn.
  bool has_spun = false;
  u64 stale_load = 0;  ///< In a wave that has spun: a load of this turn that got an old value from a cache.

  [[nodiscard]] u64 all_lanes() const { return ~u64{0} >> (64 - lanes); }
  [[nodiscard]] u64 scalar_pair(unsigned first) const { return scalars[first] | u64{scalars[first + 1]} << 32U; }
  [[nodiscard]] u64 lane_mask(unsigned first) const { return scalar_pair(first) & all_lanes(); }
  [[nodiscard]] u64 exec() const { return lane_mask(scalar::exec); }

  /// Of a scalar register, a pair of them or an integer. An operand that is `off` gives zero.
  [[nodiscard]] u64 scalar_value(const operand& source) const {
    if (source.is != operand::kind::scalar) return source.integer;
    return source.count == 1 ? scalars[source.index] : scalar_pair(source.index);
  }

  /// The same, or of one or two vector registers.
  [[nodiscard]] u64 lane_value(const operand& source, unsigned lane) const {
    if (source.is != operand::kind::vector) return scalar_value(source);
    return vectors[source.index][lane] | (source.count == 1 ? 0 : u64{vectors[source.index + 1][lane]} << 32U);
  }

  void set_scalar(const operand& destination, u64 value) {
    if (destination.index == scalar::null) return;
    scalars[destination.index] = static_cast<u32>(value);
    if (destination.count > 1) scalars[destination.index + 1] = static_cast<u32>(value >> 32U);
  }

  void set_lane_mask(unsigned first, u64 mask) { set_scalar(scalar_operand(first, lanes / 32), mask); }

  void set_aside() {
    status = wave_status::set_aside;
    pause = pause_reason::in_grid;
    has_spun = true;
  }
};

}  // namespace lanewise::sim::machine_code
