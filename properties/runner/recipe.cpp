#include "properties/runner/recipe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <stdexcept>

#include "sim/base/plain_text.hpp"
#include "sim/base/token_codec.hpp"

namespace lanewise::properties {
namespace {

using plain_text::property_tokens;

constexpr std::string_view token_version = "1";

std::optional<target> target_named(std::string_view name) {
  const auto* found = std::ranges::find(detail::target_descriptions, name, &detail::target_description::name);
  return found == detail::target_descriptions.end() ? std::nullopt : std::optional(found->id);
}

}  // namespace

bool is_fixed_schedule(std::string_view name) { return std::ranges::count(fixed_schedules, name) > 0; }

bool fits_a_command(const number_list& choices) { return property_tokens.format_choices(choices).size() <= 120; }

std::string to_token(const recipe& wanted) {
  const conditions& under = wanted.run_under;
  return fmt::format("{}:{}:{}:{}:{}:{}:{}", token_version, wanted.property, detail::describe(under.target).name,
                     under.schedule,
                     under.choices ? property_tokens.format_choices(*under.choices) : std::to_string(under.seed),
                     under.resident_blocks, fmt::join(wanted.answers, ","));
}

recipe from_token(std::string_view token) {
  const std::vector<std::string_view> fields = plain_text::split(token, ':');
  if (fields.size() > 1 && fields[0] != token_version) {
    throw std::invalid_argument(
        fmt::format("the replay token has version '{}'; this program reads version {}", fields[0], token_version));
  }
  if (fields.size() != 7) {
    throw std::invalid_argument(fmt::format(
        "'{}' is not a replay token, which reads VERSION:PROPERTY:TARGET:SCHEDULE:SEED:RESIDENT:ANSWERS", token));
  }
  const std::optional<target> named = target_named(fields[2]);
  if (!named) throw std::invalid_argument(fmt::format("the replay token names an unknown target, '{}'", fields[2]));
  if (std::ranges::count(usual_schedules, fields[3]) == 0 && fields[3] != exhaustive_schedule) {
    throw std::invalid_argument(fmt::format("the replay token names an unknown schedule, '{}'", fields[3]));
  }

  recipe parsed{std::string(fields[1]),
                {*named, std::string(fields[3]), 0, property_tokens.parse_number<unsigned>(fields[5])},
                {}};
  if (fields[4].starts_with('x')) {
    parsed.run_under.choices = property_tokens.parse_choices(fields[4]);
  } else {
    parsed.run_under.seed = property_tokens.parse_number<std::uint64_t>(fields[4]);
  }
  if (parsed.run_under.searches() && parsed.run_under.seed == 0) {
    throw std::invalid_argument("the replay token has a search of no executions");
  }
  if (parsed.run_under.resident_blocks == 0) throw std::invalid_argument("the replay token has no resident blocks");
  if (parsed.run_under.resident_blocks > max_resident_blocks) {
    throw std::invalid_argument(fmt::format("the replay token has over {} resident blocks", max_resident_blocks));
  }
  for (const std::string_view answer : plain_text::split(fields[6], ','))
    parsed.answers.push_back(property_tokens.parse_number<std::uint64_t>(answer));
  return parsed;
}

}  // namespace lanewise::properties
