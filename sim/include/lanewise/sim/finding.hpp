#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lanewise::sim {

enum class finding_kind : std::uint8_t {
  barrier_divergence,
  collective_mismatch,
  shared_race,
  global_race,
  stream_race,
  uninitialized_read,
  out_of_bounds,
  use_after_free,
  misaligned,
  host_pointer,
  device_pointer,
  no_progress,
  bad_launch,
  lockstep_race,
  volatile_race,
  same_value_race,
  inactive_lane,
  early_exit,
  uninitialized_copy,
  memory_leak,
  missing_wait,
};

/// The spelling in reports, such as "shared-race".
std::string_view name(finding_kind kind);
std::optional<finding_kind> parse_finding_kind(std::string_view text);

enum class severity : std::uint8_t { warning, error };

/// A thread of a launch. `block` and `thread` are linear indices, with x running fastest.
struct thread_id {
  std::uint64_t block = 0;
  unsigned thread = 0;
  unsigned wave = 0;
  unsigned lane = 0;

  friend bool operator==(const thread_id&, const thread_id&) = default;
};

struct source_frame {
  std::string function{};
  std::string file{};
  unsigned line = 0;
  unsigned column = 0;

  friend bool operator==(const source_frame&, const source_frame&) = default;
};

/// Sizes or indices in x, y and z.
using xyz = std::array<unsigned, 3>;

/// The launch that a thread belongs to.
struct finding_launch {
  xyz grid{1, 1, 1};
  xyz block{1, 1, 1};
  std::vector<std::uintptr_t> stack{};  ///< The host's, at the launch.
  std::vector<source_frame> frames{};
};

/// One party to a finding.
struct finding_side {
  std::string action{};                    ///< Such as "write" or "waits".
  std::optional<thread_id> thread{};       ///< Unset for the host.
  std::vector<std::uintptr_t> stack{};     ///< Return addresses, innermost first.
  std::vector<source_frame> frames{};      ///< `stack` as source lines, from the user's innermost frame outwards.
  std::optional<finding_launch> launch{};  ///< Unset for the host.
};

/// The allocation that a finding is about.
struct finding_memory {
  std::string kind{};  ///< "device", "pinned" or "managed".
  std::uintptr_t base = 0;
  std::size_t size = 0;
  std::ptrdiff_t offset = 0;  ///< Of the first byte at fault.
  std::size_t bytes = 0;      ///< How many are at fault.
  std::string type{};         ///< Such as "float[256]", if the debug information tells.
  finding_side allocated{};
};

struct finding {
  finding_kind kind{};
  sim::severity severity = sim::severity::error;
  std::string message{};  ///< What it is about, such as "items[64]".
  std::string kernel{};   ///< Empty outside a launch.
  std::vector<finding_side> sides{};
  std::string cause{};      ///< The likely cause, such as "no barrier lies between them".
  std::uint64_t count = 1;  ///< How often it happened at these source lines.
  std::string replay{};     ///< The token of the run.
  std::optional<finding_memory> memory{};
};

}  // namespace lanewise::sim
