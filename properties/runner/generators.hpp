#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "properties/runner/attempt.hpp"

// The only part of the runner that RapidCheck's headers reach.
namespace lanewise::properties {

struct generated_case {
  conditions run_under;
  answer_source source;
};

/// Case number `index` of a property: a pure function of the arguments.
generated_case generate(const std::string& property, std::uint64_t seed, std::uint64_t index, target on,
                        const std::vector<std::string>& schedules);

/// Lowers one number at a time for as long as `still_fails`, whose last true call therefore had the lowest list.
void lower_numbers(number_list numbers, const std::function<bool(const number_list&)>& still_fails);

}  // namespace lanewise::properties
