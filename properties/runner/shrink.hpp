#pragma once

#include "properties/runner/attempt.hpp"

namespace lanewise::properties {

/// The simplest failing case that a bounded search finds near `failed`. It prefers a fixed schedule, then fewer
/// resident blocks and lower answers, and then a short list of the schedule's choices to a seed.
attempt shrink(const property& checked, attempt failed, const recipe_observer& observe);

}  // namespace lanewise::properties
