#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string_view>

#include "properties/runner/recipe.hpp"

// What the cases run on. A program links either simulated_machine.cpp or gpu_machine.cpp.
namespace lanewise::properties::machine {

inline constexpr std::array<std::string_view, 5> schedules{"in-order", "reverse", "random", "pct", "stall"};

/// The GPU's target, or nothing on the simulator, which models them all. Throws if there is no GPU to run on.
std::optional<target> hardware();

bool simulated();

/// Runs one case, and throws `failure` if the machine itself saw a fault.
void run(const conditions& under, const std::function<void()>& body);

/// False once a fault has made every further call in this process fail.
bool usable();

}  // namespace lanewise::properties::machine
