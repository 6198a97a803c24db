#pragma once

#include <lanewise/core/target.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lanewise::properties {

using number_list = std::vector<std::uint64_t>;

inline constexpr std::array<std::string_view, 5> usual_schedules{"in-order", "reverse", "random", "pct", "stall"};

/// Runs a case many times, so it is used only on request.
inline constexpr std::string_view exhaustive_schedule = "exhaustive";

/// These make no choices. The simplest comes first.
inline constexpr std::array<std::string_view, 2> fixed_schedules{"in-order", "reverse"};

inline constexpr unsigned max_resident_blocks = 80;

bool is_fixed_schedule(std::string_view name);

/// How the machine runs a case. A GPU ignores all but the target.
struct conditions {
  lanewise::target target{};
  std::string schedule;
  std::uint64_t seed = 0;  ///< For a search, the most executions instead.
  unsigned resident_blocks = 1;
  std::optional<number_list> choices{};  ///< Replaces the seed. The schedule follows these, and then chooses zeros.

  bool searches() const { return schedule == exhaustive_schedule && !choices; }

  bool operator==(const conditions&) const = default;
};

/// All that it takes to run a case again.
struct recipe {
  std::string property;
  conditions run_under;
  number_list answers;  ///< To the property's questions, in the order it asks them.

  bool operator==(const recipe&) const = default;
};

std::string to_token(const recipe& wanted);

/// Whether a token with these choices is short enough to paste.
bool fits_a_command(const number_list& choices);

/// Throws `std::invalid_argument`, naming what is wrong with the token.
recipe from_token(std::string_view token);

}  // namespace lanewise::properties
