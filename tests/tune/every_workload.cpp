// Each workload must compile. Running them all would take a GPU.

#include "gpu/tune/workloads.hpp"

namespace lanewise::tune {
namespace {

template <template <class> class... Workloads>
bool enter_each() {
  return (enter<Workloads<std::uint32_t>, tuning{.threads = 64, .items = 4}>(0) && ...);
}

}  // namespace

[[maybe_unused]] constexpr auto* instantiated =
    enter_each<scan, exclusive_scan, deterministic_scan, reduce, split, onesweep, onesweep_pairs, tile_sort,
               segment_sort, transform>;

}  // namespace lanewise::tune
