#include <lanewise/properties/trial.hpp>

#include <limits>

#include "properties/support/noise.hpp"

namespace lanewise::detail {

std::uint64_t generated_item(std::uint64_t seed, std::size_t index, std::uint64_t limit) {
  const std::uint64_t bits = seed == 0 ? index + 1 : properties::noise(seed, index);
  return limit == std::numeric_limits<std::uint64_t>::max() ? bits : bits % (limit + 1);
}

}  // namespace lanewise::detail
