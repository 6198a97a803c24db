// No litmus test shows an outcome that the simulator's model lacks, but for those that the docs name as its limits.

#include <lanewise/properties/device_array.hpp>
#include <lanewise/properties/suite.hpp>

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "properties/litmus/programs.hpp"

namespace lanewise::properties {
namespace {

/// Returns how often each outcome came, in the form " 00:5 11:3".
std::string tally(const trial& current, const litmus::test& test, memory_scope scope) {
  // On hardware, a weak outcome needs many copies in each other's way.
  const unsigned copies = current.simulated() ? 2 : 1U << 17;
  const device_array<unsigned> memory(std::vector<unsigned>(std::size_t{2} * litmus::word_stride * copies));
  const device_array<unsigned> loaded(std::size_t{test.roles()} * copies);
  test.launch(scope, copies, current.wave_size(), memory.data(), loaded.data());

  const std::vector<unsigned> digits = loaded.read();
  std::map<std::string, unsigned> counts;
  for (std::size_t copy = 0; copy < copies; ++copy) ++counts[test.outcome(&digits[copy * test.roles()])];
  std::string text;
  for (const auto& [outcome, count] : counts) {
    if (!test.allowed.contains(outcome) && !test.beyond_simulator.contains(outcome))
      throw failure(std::string(test.name) + " gave the forbidden outcome " + outcome);
    text += " " + outcome + ":" + std::to_string(count);
  }
  return text;
}

template <memory_scope Scope>
void shows_only_allowed_outcomes(trial& current) {
  for (const litmus::test& test : litmus::all_tests()) {
    const std::string counts = tally(current, test, Scope);
    if (!current.simulated()) current.note(std::string(test.name) + counts);
  }
}

const suite registered{
    {"litmus/block", shows_only_allowed_outcomes<memory_scope::block>, sampling::once_per_target},
    {"litmus/device", shows_only_allowed_outcomes<memory_scope::device>, sampling::once_per_target},
};

}  // namespace
}  // namespace lanewise::properties
