#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "gpu/workloads/measure.hpp"
#include "gpu/workloads/workload.hpp"

namespace lanewise::bench {

/// One problem, solved by us and by the peer into the same outputs.
struct contest {
  std::shared_ptr<const workload> arrays;
  scratch_call ours;
  scratch_call peer;
  std::size_t double_buffer_scratch = 0;  ///< For a sort.
};

struct contestant {
  std::vector<benchmark_case> cases;
  contest (*prepare)(std::size_t size, unsigned variant);
};

/// By their places in the list of jobs.
std::map<std::size_t, contestant>& contestants();

/// Registers each case with Google Benchmark. A run checks that both sides give the same bytes, then times them and a
/// device copy in turn. It reports our median time, `bytes_moved`, `vs_peer`, `of_copy` (bytes moved a second, over the
/// copy's) and `scratch_percent`.
void register_contests();

/// With its version.
std::string peer_name();

/// Whether any benchmark gave a wrong output or an error.
bool any_failed();

}  // namespace lanewise::bench
