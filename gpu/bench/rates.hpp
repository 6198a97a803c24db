#pragma once

// Benchmarks that keep a chosen share of their input.

#include "contest.hpp"
#include "inputs.hpp"

namespace lanewise::bench {

/// Half kept at every size, and other rates at the largest.
inline void add_rates(const std::string& name,
                      void (*body)(benchmark::State& state, std::size_t size, unsigned shares)) {
  const auto keeping = [body](unsigned shares) {
    return [=](benchmark::State& state, std::size_t size) { body(state, size, shares); };
  };
  add(name + "/half", keeping(all_shares / 2));
  add(name + "/none", keeping(0), largest_power);
  add(name + "/1%", keeping(3), largest_power);
  add(name + "/99%", keeping(all_shares - 3), largest_power);
  add(name + "/all", keeping(all_shares), largest_power);
}

}  // namespace lanewise::bench
