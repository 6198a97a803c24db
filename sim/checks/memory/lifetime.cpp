#include "checks/memory/observers.hpp"
#include "debuginfo/describe.hpp"

namespace lanewise::sim::detail {
namespace {

bool is_freed(const place& where) { return where.allocation != nullptr && where.allocation->freed; }

class lifetime_observer final : public observer {
 public:
  explicit lifetime_observer(finding_sink& sink) : sink_(sink) {}

  bool ignores_accesses(const access_event& /*first*/, address_range& /*range*/) override { return true; }

  void on_access(const access_event& access) override {
    if (is_freed(access.place)) refuse(touch_of(access));
  }

  void on_transfer(const transfer_event& transfer) override {
    if (is_freed(transfer.source_place)) refuse(source_of(transfer));
    if (is_freed(transfer.destination_place)) refuse(destination_of(transfer));
  }

  void on_free(const free_event& freed) override {
    if (is_freed(freed.place)) refuse(touch_of(freed), "it is freed twice");
  }

 private:
  [[gnu::cold]] void refuse(const touch& touched, const char* cause = "the pointer has outlived its allocation") {
    sink_.report(finding_about(finding_kind::use_after_free, touched, cause));
    sink_.refuse();
  }

  finding_sink& sink_;
};

}  // namespace

std::unique_ptr<observer> make_lifetime_observer(finding_sink& sink) {
  return std::make_unique<lifetime_observer>(sink);
}

}  // namespace lanewise::sim::detail
