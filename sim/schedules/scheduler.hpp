#pragma once

#include <lanewise/sim/options.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "events/events.hpp"
#include "schedules/chooser.hpp"

namespace lanewise::sim::detail {

/// How many blocks are resident at least, unless the options say otherwise.
inline constexpr unsigned default_resident = 8;
inline constexpr unsigned max_resident = 256;
inline constexpr unsigned max_waves = 32;

/// Why a wave has stopped at a point where another may run, from the least to the most that others can see of it.
enum class pause_reason : std::uint8_t {
  none,
  in_block,    ///< A barrier, an access to shared memory, or the wave's start or end.
  in_grid,     ///< A load of global memory, a fence or a sleep.
  publishing,  ///< Just before or after an atomic or volatile write to global memory.
};

/// What a wave will do next. It is kept for a stepwise schedule only.
struct pending_step {
  /// The atomic and volatile accesses of its next step. A sequentially consistent fence is one of no bytes.
  std::vector<access_event> signals;
  bool has_returned = false;  ///< It has been in this very state before, and has had no effect since.
  unsigned spin_steps = 0;    ///< How many of its steps have slept, or spun.
};

/// What a schedule sees of a resident block.
struct scheduled_block {
  std::uint64_t ordinal = 0;  ///< How many blocks of the launch started before it.
  unsigned slot = 0;
  std::uint32_t ready = 0;  ///< One bit for each wave that can run.
  std::array<pending_step, max_waves> pending_steps{};
};

struct scheduling_point {
  std::span<scheduled_block* const> blocks;  ///< Oldest first.
  bool can_start = false;
  const scheduled_block* paused = nullptr;  ///< The block that ran last, unless it has finished.
  unsigned paused_wave = 0;
  pause_reason reason = pause_reason::none;
  bool turn_ended = false;  ///< For a stepwise schedule: the last wave spun, or ran for long.
};

/// A wave to run, or with no block, the start of the next block.
struct decision {
  scheduled_block* block = nullptr;
  unsigned wave = 0;
};

struct launch_shape {
  std::uint64_t blocks = 0;
  unsigned waves_in_block = 0;
  std::optional<unsigned> resident;  ///< If it is set, it overrides the plan's.
};

struct launch_plan {
  unsigned resident = default_resident;
  // The block that starts n-th is (first + n * stride) mod blocks, so that no order takes memory.
  std::uint64_t first = 0;
  std::uint64_t stride = 1;
  std::vector<std::uint64_t> order{};  ///< If it is not empty, it lists the blocks instead.
};

/// How many stores a load may miss.
struct age_range {
  unsigned oldest = 0;
  /// Bit n says that the store of age n has the value of the one before it, and that neither releases anything.
  std::uint32_t repeats = 0;
};

/// A schedule. It need not be fair: a wave that spins or runs for long is not ready until others have run.
class scheduler {
 public:
  scheduler() = default;
  scheduler(const scheduler&) = delete;
  scheduler(scheduler&&) = delete;
  scheduler& operator=(const scheduler&) = delete;
  scheduler& operator=(scheduler&&) = delete;
  virtual ~scheduler() = default;

  virtual launch_plan plan(const launch_shape& shape) = 0;
  virtual void block_started(const scheduled_block& /*block*/) {}
  /// Called only when a wave is ready or a block can start.
  virtual decision decide(const scheduling_point& point) = 0;

  /// How many stores a load misses. Only schedules that run on weak memory are asked.
  virtual unsigned choose_age(const access_event& /*load*/, age_range /*ages*/) { return 0; }

  /// A stepwise schedule has a say before every atomic and volatile access, and deals with polling itself.
  [[nodiscard]] bool stepwise() const { return stepwise_; }

 protected:
  void set_stepwise(bool stepwise) { stepwise_ = stepwise; }

 private:
  bool stepwise_ = false;
};

constexpr bool has_stale_loads(schedule kind) { return kind != schedule::in_order && kind != schedule::reverse; }

}  // namespace lanewise::sim::detail
