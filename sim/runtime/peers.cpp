#include "runtime/peers.hpp"

#include <fmt/core.h>

#include "debuginfo/describe.hpp"

namespace lanewise::sim::detail {
namespace {

class peer_observer final : public observer {
 public:
  peer_observer(const peer_access& peers, finding_sink& sink) : peers_(peers), sink_(sink) {}

  bool ignores_accesses(const access_event& /*first*/, address_range& /*range*/) override { return true; }

  void on_access(const access_event& access) override {
    const allocation* const owner = access.place.allocation;
    if (access.lane == nullptr || owner == nullptr || owner->kind != allocation_kind::device) return;
    const peer_access::pairs& allowed = owner->stream_ordered ? peers_.to_pools : peers_.enabled;
    if (owner->device == peers_.running || allowed.contains({peers_.running, owner->device})) return;
    sink_.report(finding_about(
        finding_kind::device_pointer, touch_of(access),
        fmt::format("the kernel runs on device {}, and the memory is device {}'s; copy it, or call {}", peers_.running,
                    owner->device, owner->stream_ordered ? "hipMemPoolSetAccess" : "hipDeviceEnablePeerAccess")));
    sink_.refuse();
  }

 private:
  const peer_access& peers_;
  finding_sink& sink_;
};

}  // namespace

std::unique_ptr<observer> make_peer_observer(const peer_access& peers, finding_sink& sink) {
  return std::make_unique<peer_observer>(peers, sink);
}

}  // namespace lanewise::sim::detail
