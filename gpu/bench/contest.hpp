#pragma once

#include <benchmark/benchmark.h>
#include <hip/hip_runtime.h>

#include <cstddef>
#include <functional>
#include <string>

namespace lanewise::bench {

/// A device-level call with everything bound but its scratch.
using scratch_call = std::function<hipError_t(void* scratch, std::size_t& scratch_bytes)>;

/// One problem, solved by us and by the peer into the same output.
struct contest {
  scratch_call ours;
  scratch_call peer;
  const void* input;
  std::size_t input_bytes;
  void* output;  ///< At least as large as the input, for the copy.
  std::size_t output_bytes;
};

/// Checks that both give the same bytes, then times them and a device copy in turn. Reports our median time, `vs_peer`,
/// `of_copy` (bytes moved a second, over the copy's) and `scratch_percent`.
void run(benchmark::State& state, const contest& entry);

/// Registers a benchmark at every power of two from 2^12 to 2^28 items.
void add(const std::string& name, void (*body)(benchmark::State& state, std::size_t size));

/// Whether any benchmark gave a wrong output or an error.
bool any_failed();

void add_scans();
void add_reductions();

}  // namespace lanewise::bench
