#pragma once

#include <lanewise/sim/options.hpp>

#include <optional>
#include <string>
#include <string_view>

#include "schedules/chooser.hpp"

namespace lanewise::sim::detail {

/// All that decides a run, besides the program and its input.
struct token {
  gpu_model gpu{};
  sim::schedule schedule{};
  std::uint64_t seed = 0;
  std::optional<choice_list> choices{};  ///< Takes the place of the seed.
  std::optional<unsigned> resident{};
};

/// "1:TARGET:SCHEDULE:SEED[:rRESIDENT]". The seed is hexadecimal; a list of choices is written "x3.0.1f".
std::string format_token(const token& run);

/// Throws std::invalid_argument.
token parse_token(std::string_view text);

}  // namespace lanewise::sim::detail
