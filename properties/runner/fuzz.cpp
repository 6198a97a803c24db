#include "properties/runner/fuzz.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <utility>

#include "properties/runner/generators.hpp"
#include "properties/runner/machine.hpp"

namespace lanewise::properties {
namespace {

/// Keeps a failure in a slow case from holding up its report.
constexpr unsigned max_shrink_attempts = 1000;

std::string shell_word(std::string_view text) {
  if (text.find_first_of(" \t\n\"#$&'()*;<>?[\\]`{|}~!") == std::string_view::npos) return std::string(text);
  std::string quoted = "'";
  for (const char letter : text) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return quoted + '\'';
}

std::string describe(const attempt& made) {
  if (made.result == verdict::passed) return made.notes;
  if (made.result == verdict::skipped) return made.notes + made.reason + '\n';
  const conditions& under = made.used.run_under;
  std::string where(detail::describe(under.target).name);
  if (machine::simulated()) where += fmt::format(", {} schedule, {} resident", under.schedule, under.resident_blocks);
  return fmt::format("{}{}\ncase: {} ({})\n{}", made.notes, made.reason, made.answers, where,
                     replay_line(to_token(made.used)));
}

attempt shrunk(const property& checked, attempt smallest, const recipe_observer& observe) {
  const recipe first = smallest.used;
  unsigned attempts = 0;
  shrink(first.answers, [&](const std::vector<std::uint64_t>& answers) {
    if (++attempts > max_shrink_attempts || !machine::usable()) return false;
    attempt next = run_case(checked, first.run_under, recorded(answers), observe);
    if (next.result != verdict::failed) return false;
    smallest = std::move(next);
    return true;
  });
  return smallest;
}

}  // namespace

outcome fuzz(const property& checked, const fuzz_plan& plan, const recipe_observer& observe) {
  const auto start = std::chrono::steady_clock::now();
  const auto wants_case = [&](std::uint64_t index) {
    if (checked.cases == extent::once_per_target) return index < plan.targets.size();
    if (plan.time) return index < plan.targets.size() || std::chrono::steady_clock::now() - start < *plan.time;
    return index < plan.cases;
  };

  outcome sum;
  for (; sum.result == verdict::passed && wants_case(sum.cases); ++sum.cases) {
    const target on = plan.targets[sum.cases % plan.targets.size()];
    const generated_case next = generate(checked.name, plan.seed, sum.cases, on, plan.schedules);
    attempt made = run_case(checked, next.run_under, next.source, observe);
    if (made.result == verdict::failed) made = shrunk(checked, std::move(made), observe);
    sum.result = made.result;
    sum.details += describe(made);
  }
  return sum;
}

outcome replay(const property& checked, const recipe& wanted) {
  const attempt made = run_case(checked, wanted.run_under, recorded(wanted.answers), [](const recipe&) {});
  return {made.result, 1, describe(made)};
}

std::string replay_line(const std::string& token) {
  return fmt::format("replay: {} --replay {}\n", shell_word(program_invocation_name), shell_word(token));
}

}  // namespace lanewise::properties
