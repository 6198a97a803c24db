#pragma once

#include <lanewise/core/target.hpp>
#include <lanewise/sim/gpu_model.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace lanewise::sim {

/// How the simulator picks the next block to start, the next wave to run, and the store that a load sees.
enum class schedule : std::uint8_t { in_order, reverse, random, pct, stall, exhaustive };

struct options {
  /// Unset: the target that the program was compiled for, which is gfx90a unless lanewise-hipcc was told otherwise.
  std::optional<lanewise::target> target{};
  sim::schedule schedule = sim::schedule::in_order;
  std::uint64_t seed = 0;
  /// How many blocks may be resident at once. Unset: the schedule chooses for each launch, from 8 up.
  std::optional<unsigned> resident{};
  /// Whether to check memory accesses. Faults of execution, such as no-progress, are always found.
  bool checks = true;
  /// Makes every warning an error.
  bool strict = false;
  /// A regular expression, as `grep -E` takes. In other kernels, only faults that end the launch are reported.
  std::string kernel{};
  /// The path of a suppression file, or empty.
  std::string suppress{};
  /// The path of a JSON report to write, or empty.
  std::string json{};
  /// The path of a page to write, with the run's timeline and findings, or empty.
  std::string html{};
  /// A replay token. It overrides `target`, `schedule`, `seed` and `resident`.
  std::string replay{};
  /// Keeps every choice of the schedule, for `scope::choices_token`.
  bool record_choices = false;
  /// The size of the simulated device's memory, in bytes.
  std::size_t device_memory = std::size_t{4} << 30U;
  /// How many steps a launch may take with no thread finishing and no new memory reached, before that is no-progress.
  std::uint64_t step_budget = std::uint64_t{1} << 30U;
  /// Makes an error of each allocation that the run has made and not freed.
  bool leak_check = false;
  /// The path of a SARIF report to write, or empty.
  std::string sarif{};
  /// One GPU of the target's family, such as sm_80. Unset: the one that the program was compiled for.
  std::optional<gpu_model> gpu{};
  /// How many devices there are, up to `max_devices`. Each has `device_memory` of its own.
  unsigned devices = 1;
};

inline constexpr unsigned max_devices = 16;

/// The GPU that `chosen.target` and `chosen.gpu` name together.
gpu_model gpu_of(const options& chosen);

/// Reads flags such as `--wave 32 --schedule random --seed 7 --strict`. Throws std::invalid_argument.
options parse_options(std::string_view flags);

/// The flags in the environment variable LANEWISE_OPTIONS, which apply outside every scope.
options environment_options();

/// `chosen`, with the fields that its replay token overrides filled in. Throws std::invalid_argument.
options resolve_replay(options chosen);

/// The token that replays a run under `chosen`.
std::string replay_token(const options& chosen);

/// The spelling on the command line, such as "in-order".
std::string_view name(schedule kind);

/// These throw std::invalid_argument, with a message that lists the valid names.
schedule parse_schedule(std::string_view text);
target parse_target(std::string_view text);
gpu_model parse_gpu(std::string_view text);

/// What `--wave` means: gfx90a for 64 and gfx1030 for 32. Throws std::invalid_argument for any other width.
target default_target(unsigned wave_size);

}  // namespace lanewise::sim
