#pragma once

#include <lanewise/core/target.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lanewise::properties {

/// How the machine runs a case. A GPU ignores all but the target.
struct conditions {
  lanewise::target target{};
  std::string schedule;
  std::uint64_t seed = 0;
  unsigned resident_blocks = 1;
};

/// All that it takes to run a case again.
struct recipe {
  std::string property;
  conditions run_under;
  std::vector<std::uint64_t> answers;  ///< To the property's questions, in the order it asks them.
};

std::string to_token(const recipe& wanted);

/// Throws `std::invalid_argument`, naming what is wrong with the token.
recipe from_token(std::string_view token);

std::optional<target> target_named(std::string_view name);

}  // namespace lanewise::properties
