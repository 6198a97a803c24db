#include <algorithm>
#include <cstring>
#include <set>
#include <vector>

#include "checks/memory/observers.hpp"
#include "debuginfo/describe.hpp"
#include "debuginfo/variables.hpp"
#include "engine/address_space.hpp"

namespace lanewise::sim::detail {
namespace {

bool is_device_only(const place& where) {
  return where.allocation != nullptr && where.allocation->kind == allocation_kind::device;
}

const variable* static_variable_at(std::uintptr_t address) {
  const place where = classify(address);
  return where.region == region::static_storage ? variable_at(address, where) : nullptr;
}

/// Host and device variables look alike in the program. But device code cannot name a host variable, and the host
/// cannot take a device variable's address except from HIP: so one that arrives in a kernel's arguments is the host's.
class pointer_observer final : public observer {
 public:
  explicit pointer_observer(finding_sink& sink) : sink_(sink) {}

  void on_symbol(std::uintptr_t address, std::size_t /*size*/) override {
    device_variables_.insert(static_variable_at(address));
  }

  void on_launch_begin(const launch_info& launch) override {
    host_variables_.clear();
    std::uintptr_t word = 0;
    for (std::size_t at = 0; at + sizeof word <= launch.arguments.size(); at += sizeof word) {
      std::memcpy(&word, &launch.arguments[at], sizeof word);
      const variable* const passed = static_variable_at(word);
      if (passed && passed->kind == variable_kind::ordinary && !device_variables_.contains(passed))
        host_variables_.push_back(passed);
    }
  }

  bool ignores_accesses(const access_event& first, address_range& /*range*/) override {
    return first.place.region != region::static_storage || host_variables_.empty();
  }

  void on_access(const access_event& access) override {
    if (!access.lane) {
      if (is_device_only(access.place))
        refuse(finding_kind::device_pointer, touch_of(access), "the host must copy device memory with hipMemcpy");
    } else if (access.place.region == region::other) {
      refuse(finding_kind::host_pointer, touch_of(access),
             "a kernel needs memory from hipMalloc, hipHostMalloc or hipMallocManaged");
    } else if (access.place.region == region::static_storage && is_host_variable(access)) {
      refuse(finding_kind::host_pointer, touch_of(access),
             "the host passed this variable's own address; a __device__ variable's comes from hipGetSymbolAddress");
    }
  }

  void on_transfer(const transfer_event& transfer) override {
    if (transfer.size == 0) return;
    if (!transfer.is_memset) check_side(source_of(transfer), transfer.source_on_device);
    check_side(destination_of(transfer), transfer.destination_on_device);
  }

  void on_free(const free_event& freed) override {
    if (freed.address != 0 && freed.place.region != region::allocation && freed.place.region != region::unallocated)
      refuse(finding_kind::host_pointer, touch_of(freed), "HIP did not allocate this memory");
  }

 private:
  bool is_host_variable(const access_event& access) const {
    return std::ranges::any_of(host_variables_, [&](const variable* each) {
      return access.address - variable_origin(access.place) - each->offset < each->size;
    });
  }

  void check_side(const touch& side, bool claims_device) {
    if (claims_device && side.place.region == region::other) {
      refuse(finding_kind::host_pointer, side, "the call takes this side for device memory");
    } else if (!claims_device && is_device_only(side.place)) {
      refuse(finding_kind::device_pointer, side, "the call takes this side for host memory");
    }
  }

  [[gnu::cold]] void refuse(finding_kind kind, const touch& touched, const char* cause) {
    sink_.report(finding_about(kind, touched, cause));
    sink_.refuse();
  }

  finding_sink& sink_;
  std::set<const variable*> device_variables_;
  std::vector<const variable*> host_variables_;  ///< Those in the arguments of the running launch.
};

}  // namespace

std::unique_ptr<observer> make_pointer_observer(finding_sink& sink) { return std::make_unique<pointer_observer>(sink); }

}  // namespace lanewise::sim::detail
