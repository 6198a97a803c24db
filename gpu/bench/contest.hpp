#pragma once

#include <benchmark/benchmark.h>

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "measure.hpp"

namespace lanewise::bench {

/// One problem, solved by us and by the peer into the same outputs.
struct contest {
  scratch_call ours;
  scratch_call peer;
  std::vector<region> inputs;
  std::vector<region> outputs;  ///< Exactly what is written.
};

/// Checks that both give the same bytes, then times them and a device copy in turn. Reports our median time,
/// `bytes_moved`, `vs_peer`, `of_copy` (bytes moved a second, over the copy's) and `scratch_percent`.
void run(benchmark::State& state, const contest& entry);

inline constexpr int largest_power = 28;

/// Registers a benchmark at every power of two from 2^first_power to 2^last_power items.
void add(const std::string& name, const std::function<void(benchmark::State& state, std::size_t size)>& body,
         int first_power = 12, int last_power = largest_power);

/// Whether any benchmark gave a wrong output or an error.
bool any_failed();

/// With its version.
std::string peer_name();

void add_scans();
void add_reductions();
void add_selections();
void add_partitions();
void add_sorts();

}  // namespace lanewise::bench
