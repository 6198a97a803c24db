#pragma once

#include <array>
#include <vector>

#include "machine_code/code/statement.hpp"

namespace lanewise::sim::machine_code {

/// The kinds of memory operation that a wave counts. All but scalar loads finish in the order in which they were
/// issued.
enum class counter : u8 {
  load,   ///< On CDNA, stores too.
  store,  ///< RDNA's stores, and its atomics that return nothing.
  lds,
  scalar,
};

/// Registers of either kind. Vector registers are numbered after the scalar ones.
struct register_range {
  unsigned first = 0;
  unsigned count = 0;
};

constexpr register_range range_of(const operand& registers) {
  if (registers.is == operand::kind::vector) return {scalar::count + registers.index, registers.count};
  return {registers.index, registers.index == scalar::null ? 0 : registers.count};
}

/// A wave's unfinished memory operations. Each takes effect as it is issued, but counts as unfinished until the wave
/// has waited for it, which is the latest that hardware may finish it.
class wait_counts {
 public:
  void reset();

  /// The instruction at `address` will write `destination`. Returns its number among the operations of that counter.
  u64 issue(counter kind, u64 address, register_range destination = {});

  /// Finishes all but the newest `left` operations.
  void wait(counter kind, u64 left);

  [[nodiscard]] bool has_finished(counter kind, u64 number) const { return number <= queue_of(kind).finished; }

  /// Whether any register still waits for a load.
  [[nodiscard]] bool awaits_results() const { return awaited_kinds_ != 0; }

  /// Throws a `fault` if a load has yet to fill one of these registers.
  void require_ready(register_range used) const {
    for (unsigned index = used.first; index < used.first + used.count; ++index)
      if (is_pending(index)) refuse(index);
  }

  /// The length of the longest chain of vector memory operations, each issued after a wait for the one before.
  [[nodiscard]] u64 round_trips() const { return round_trips_; }

 private:
  struct queue {
    u64 issued = 0;
    u64 finished = 0;
    u64 last_with_result = 0;
    u64 first_of_trip = 0;  ///< Older operations overlap the last round trip.
  };

  struct last_load {
    u64 number = 0;
    u64 address = 0;
    counter kind = counter::load;
  };

  [[nodiscard]] const queue& queue_of(counter kind) const { return queues_[static_cast<std::size_t>(kind)]; }
  [[nodiscard]] bool is_pending(unsigned index) const {
    return !has_finished(loads_[index].kind, loads_[index].number);
  }
  [[noreturn]] void refuse(unsigned index) const;

  std::array<queue, 4> queues_{};
  std::array<last_load, scalar::count + vector_count> loads_{};
  unsigned awaited_kinds_ = 0;  ///< One bit for each counter.
  u64 round_trips_ = 0;
};

}  // namespace lanewise::sim::machine_code
