#include "properties/runner/recipe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <functional>
#include <ranges>
#include <stdexcept>

#include "sim/text/plain_text.hpp"

namespace lanewise::properties {
namespace {

constexpr std::string_view token_version = "1";

template <class Number>
Number parse_number(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc{} || end != text.end()) {
    throw std::invalid_argument(fmt::format("the replay token has '{}' where a number belongs", text));
  }
  return number;
}

std::optional<target> target_named(std::string_view name) {
  const auto* found = std::ranges::find(detail::target_descriptions, name, &detail::target_description::name);
  return found == detail::target_descriptions.end() ? std::nullopt : std::optional(found->id);
}

/// As in "x3.z40.1", where "z40" is 40 zeros.
std::string choices_text(const number_list& choices) {
  std::vector<std::string> words;
  for (auto next = choices.begin(); next != choices.end();) {
    const auto zeros = std::find_if(next, choices.end(), std::identity()) - next;
    words.push_back(zeros > 1 ? fmt::format("z{}", zeros) : std::to_string(*next));
    next += std::max<std::ptrdiff_t>(zeros, 1);
  }
  return fmt::format("x{}", fmt::join(words, "."));
}

number_list parse_choices(std::string_view text) {
  constexpr std::size_t most = std::size_t{1} << 24U;
  number_list choices;
  for (const std::string_view word : plain_text::split(text.substr(1), '.')) {
    if (word.starts_with('z')) {
      choices.resize(choices.size() + std::min(parse_number<std::size_t>(word.substr(1)), most + 1));
    } else {
      choices.push_back(parse_number<std::uint64_t>(word));
    }
    if (choices.size() > most) throw std::invalid_argument(fmt::format("the replay token has over {} choices", most));
  }
  return choices;
}

}  // namespace

bool is_fixed_schedule(std::string_view name) { return std::ranges::count(fixed_schedules, name) > 0; }

bool fits_a_command(const number_list& choices) { return choices_text(choices).size() <= 120; }

std::string to_token(const recipe& wanted) {
  const conditions& under = wanted.run_under;
  return fmt::format("{}:{}:{}:{}:{}:{}:{}", token_version, wanted.property, detail::describe(under.target).name,
                     under.schedule, under.choices ? choices_text(*under.choices) : std::to_string(under.seed),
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

  recipe parsed{std::string(fields[1]), {*named, std::string(fields[3]), 0, parse_number<unsigned>(fields[5])}, {}};
  if (fields[4].starts_with('x')) {
    parsed.run_under.choices = parse_choices(fields[4]);
  } else {
    parsed.run_under.seed = parse_number<std::uint64_t>(fields[4]);
  }
  if (parsed.run_under.searches() && parsed.run_under.seed == 0) {
    throw std::invalid_argument("the replay token has a search of no executions");
  }
  if (parsed.run_under.resident_blocks == 0) throw std::invalid_argument("the replay token has no resident blocks");
  if (parsed.run_under.resident_blocks > max_resident_blocks) {
    throw std::invalid_argument(fmt::format("the replay token has over {} resident blocks", max_resident_blocks));
  }
  for (const std::string_view answer : plain_text::split(fields[6], ','))
    parsed.answers.push_back(parse_number<std::uint64_t>(answer));
  return parsed;
}

}  // namespace lanewise::properties
