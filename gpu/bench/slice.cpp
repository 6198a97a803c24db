// Enters every LANEWISE_SLICES-th workload from the LANEWISE_SLICE-th on, so that several compilers can share the list.

#include "peer.hpp"
// The peer comes first, since it says what the workloads call.
#include "contest.hpp"
#include "gpu/workloads/list.hpp"

namespace lanewise::bench {
namespace {

template <class Workload>
contest prepare(std::size_t size, unsigned variant) {
  const auto arrays = std::make_shared<const Workload>(size, variant);
  contest entry{
      arrays,
      [arrays](void* scratch, std::size_t& bytes) { return arrays->template call<default_config>(scratch, bytes); },
      [arrays](void* scratch, std::size_t& bytes) { return arrays->peer(scratch, bytes); }};
  if constexpr (requires { arrays->double_buffer_scratch(); })
    entry.double_buffer_scratch = arrays->double_buffer_scratch();
  return entry;
}

struct enter {
  template <class Workload, std::size_t Index>
  void operator()() const {
    if constexpr (Index % LANEWISE_SLICES == LANEWISE_SLICE)
      contestants()[Index] = {Workload::cases(), prepare<Workload>};
  }
};

const bool entered = (for_each_workload<jobs::timed>(enter{}), true);

}  // namespace

#if LANEWISE_SLICE == 0
// Both libraries write 3.0.1 as 300001.
std::string peer_name() {
  constexpr int version = LANEWISE_PEER_VERSION;
  return LANEWISE_PEER_NAME " " + std::to_string(version / 100'000) + '.' + std::to_string(version / 100 % 1000) + '.' +
         std::to_string(version % 100);
}
#endif

}  // namespace lanewise::bench
