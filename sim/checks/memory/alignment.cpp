#include <fmt/core.h>

#include <algorithm>

#include "checks/memory/observers.hpp"
#include "debuginfo/describe.hpp"

namespace lanewise::sim::detail {
namespace {

class alignment_observer final : public observer {
 public:
  explicit alignment_observer(finding_sink& sink) : sink_(sink) {}

  bool ignores_accesses(const access_event& /*first*/, address_range& /*range*/) override { return true; }

  void on_access(const access_event& access) override {
    const std::size_t alignment = std::max(access.mode == access_mode::atomic ? access.size : 1, access.alignment);
    if ((access.address & (alignment - 1)) != 0 && access.lane) refuse(access, alignment);
  }

 private:
  [[gnu::cold]] void refuse(const access_event& access, std::size_t alignment) {
    touch touched = touch_of(access);
    touched.action = "access";  // The compiler's check of a type does not say which way the data goes.
    touched.size = 1;
    sink_.report(
        finding_about(finding_kind::misaligned, touched,
                      fmt::format("the type needs an address that is a multiple of {}, and this is {} past one",
                                  alignment, byte_count(access.address % alignment))));
    sink_.refuse();
  }

  finding_sink& sink_;
};

}  // namespace

std::unique_ptr<observer> make_alignment_observer(finding_sink& sink) {
  return std::make_unique<alignment_observer>(sink);
}

}  // namespace lanewise::sim::detail
