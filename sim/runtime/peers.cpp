#include "runtime/peers.hpp"

#include <fmt/core.h>

#include "debuginfo/describe.hpp"
#include "runtime/device_variables.hpp"

namespace lanewise::sim::detail {
namespace {

void refuse(finding_sink& sink, finding_kind kind, const access_event& access, std::string cause) {
  sink.report(finding_about(kind, touch_of(access), std::move(cause)));
  sink.refuse();
}

class peer_observer final : public observer {
 public:
  peer_observer(const peer_access& peers, finding_sink& sink) : peers_(peers), sink_(sink) {}

  bool ignores_accesses(const access_event& /*first*/, address_range& /*range*/) override { return true; }

  void on_access(const access_event& access) override {
    if (access.lane == nullptr) return;
    if (access.place.region == region::static_storage) {
      if (const std::optional<int> owner = owner_of_variable(access.address)) check_owner(access, *owner, false);
    }
    const allocation* const block = access.place.allocation;
    if (block != nullptr && block->kind == allocation_kind::device)
      check_owner(access, block->device, block->stream_ordered);
  }

 private:
  void check_owner(const access_event& access, int owner, bool is_of_pool) {
    if (owner == peers_.running || (is_of_pool ? peers_.to_pools : peers_.enabled).contains({peers_.running, owner}))
      return;
    refuse(sink_, finding_kind::device_pointer, access,
           fmt::format("the kernel runs on device {}, and the memory is device {}'s; copy it, or call {}",
                       peers_.running, owner, is_of_pool ? "hipMemPoolSetAccess" : "hipDeviceEnablePeerAccess"));
  }

  const peer_access& peers_;
  finding_sink& sink_;
};

}  // namespace

std::unique_ptr<observer> make_peer_observer(const peer_access& peers, finding_sink& sink) {
  return std::make_unique<peer_observer>(peers, sink);
}

}  // namespace lanewise::sim::detail
